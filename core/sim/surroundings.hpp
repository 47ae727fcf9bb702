// An emitter's forces and colliders, moved to where its particles are.
#pragma once

#include "core/sim/simulation.hpp"

namespace hibana {

// From the effect's space into that of an emitter's particles.
struct ParticleSpace {
    const Transform* transform; // null when they are the same
    float scale;

    ParticleSpace(const EmitterProgram& emitter, const Simulation::State& state, Anchor anchor = Anchor::effect) {
        const bool same = emitter.local || anchor == Anchor::world;
        transform = same ? nullptr : &state.transform;
        scale = same ? 1 : state.scale;
    }

    glm::vec3 point(const glm::vec3& p) const { return transform ? transform->point(p) : p; }
    glm::vec3 vector(const glm::vec3& v) const { return transform ? transform->axes * v : v; }
    glm::vec3 direction(const glm::vec3& v) const { return unit_vector(vector(v)); }
};

std::span<const Force> place_forces(const EmitterProgram& emitter, const Simulation::State& state, Force* storage);
std::span<const Collider> place_colliders(const EmitterProgram& emitter, const Simulation::State& state,
                                          Collider* storage);

// How far the turbulence has scrolled, in the effect's units.
glm::dvec3 scroll_offset(const Program& program, const EmitterProgram& emitter, Flicks clock);

} // namespace hibana
