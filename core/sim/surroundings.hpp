// An emitter's forces, colliders and turbulence, moved into the space of its particles.
#pragma once

#include "core/sim/spaces.hpp"
#include "core/sim/world_contact.hpp"

namespace hibana {

// What is the same for every particle. Returning the two together would cost a stalled load for each emitter.
HIBANA_INLINE void find_uniform_forces(const InstanceState& instance, const EmitterProgram& emitter,
                                       const EmitterConstants& constants, float scale, float wind_factor,
                                       glm::vec3& gravity, glm::vec3& wind) {
    gravity = constants.motion.gravity * scale;
    wind = constants.motion.wind * (scale * wind_factor);
    if (!feels_world(instance, emitter) ||
        (instance.world->push == glm::vec3(0) && instance.world->wind == glm::vec3(0)))
        return;
    const glm::vec3 share = glm::vec3(1, 1, emitter.flat ? 0 : 1) * emitter.world_forces;
    gravity += instance.world->push * share;
    wind += instance.world->wind * share;
}

inline glm::vec3 uniform_wind(const InstanceState& instance, const EmitterProgram& emitter,
                              const EmitterConstants& constants, float scale, float wind_factor) {
    glm::vec3 gravity, wind;
    find_uniform_forces(instance, emitter, constants, scale, wind_factor, gravity, wind);
    return wind;
}

struct EmitterSurroundings {
    const InstanceState& instance;
    const Emitter& playing;
    const EmitterProgram& emitter;
    const EmitterConstants& constants;
    const ParticleSpace& space;

    // These take in those of the game's world, so storage must have room for most_near_forces more, and for
    // most_placed_colliders.
    std::span<const Force> place_forces(Slice slots, Force* storage) const;
    std::span<const Collider> place_colliders(Collider* storage) const;

    // The bounce and friction against the world, which the emitter must hit.
    Collider world_response() const;

    // Where the turbulence is read for these particles.
    Points turbulence_points(const Pool& pool, Slice slots, Flicks clock) const;
};

} // namespace hibana
