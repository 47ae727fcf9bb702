// The transforms between an effect, its groups, an emitter and the world. "World" is measured from the anchor.
#pragma once

#include "core/sim/animation.hpp"

namespace hibana {

// Where the instance is at a moment of the update under way, or up to one such update beyond it.
Transform instance_at(const InstanceState& instance, Flicks clock);

// An emitter's mount, and those of the groups above it, as transforms.
struct Mounts {
    Transform outer; // the groups above the whole hierarchy
    Transform inner; // the groups below its parent particle, and then its own turn, scale and movement by keys
    float hue_shift = 0;
    std::optional<glm::mat3> unstretched; // for a beam: the axes that `inner` would have without it
};

Mounts mounts_at(const InstanceState& instance, const EmitterProgram& emitter, const EmitterTime& time);

// The space in which an emitter's particles are stored and stepped.
class ParticleSpace {
public:
    ParticleSpace(const InstanceState& instance, const EmitterProgram& emitter, const EmitterTime& time)
        : ParticleSpace(instance, emitter, time, instance.shared.transform) {}
    ParticleSpace(const InstanceState& instance, const EmitterProgram& emitter, const EmitterTime& time,
                  const Transform& placed) {
        if (!emitter.mounted && emitter.follow == Follow::frame && emitter.outer_groups.empty()) {
            if (emitter.local) frame_to_world = &placed;
            hue_shift = emitter.hue_shift + emitter.mount.hue_shift;
            return;
        }
        if (emitter.mounted || emitter.has_parent()) {
            mount(instance, emitter, time, placed);
            return;
        }
        (emitter.local ? to_world : from_effect) = &placed;
        size_scale = instance.shared.scale;
        scale = emitter.local ? 1 : size_scale;
        hue_shift = emitter.mount.hue_shift;
    }
    ParticleSpace(const ParticleSpace&) = delete;
    ParticleSpace& operator=(const ParticleSpace&) = delete;

    // From the space in which forces and colliders are given.
    glm::vec3 point(const glm::vec3& p) const { return from_effect ? from_effect->point(p) : p; }
    glm::vec3 vector(const glm::vec3& v) const { return from_effect ? from_effect->axes * v : v; }
    glm::vec3 direction(const glm::vec3& v) const { return unit_vector(vector(v)); }

    // Each is null where it would change nothing.
    const Transform* from_effect = nullptr;
    const Transform* to_world = nullptr;       // to the parent's frame, for a child that follows one
    const Transform* frame_to_world = nullptr; // for the frames that a local child stores

    float scale = 1;      // of gravity, wind and forces
    float size_scale = 1; // of sizes; a child takes that from its parent's axes instead
    float hue_shift = 0;  // degrees

private:
    void mount(const InstanceState& instance, const EmitterProgram& emitter, const EmitterTime& time,
               const Transform& placed);

    std::optional<std::array<Transform, 2>> storage_;
};

// Whether the emitter's stored positions are in the world, and so move when the anchor does.
inline bool is_in_world(const EmitterProgram& emitter) { return !emitter.local && emitter.follow == Follow::nothing; }

// A child's trail is in the world, however the child follows its parent.
inline bool trail_is_local(const EmitterProgram& emitter) { return emitter.local && !emitter.has_parent(); }

} // namespace hibana
