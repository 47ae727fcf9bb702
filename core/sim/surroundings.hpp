// An emitter's forces, colliders and turbulence, moved into the space of its particles.
#pragma once

#include "core/sim/spaces.hpp"

namespace hibana {

struct EmitterSurroundings {
    const InstanceState& instance;
    const EmitterProgram& emitter;
    const EmitterConstants& constants;
    const ParticleSpace& space;

    std::span<const Force> place_forces(Force* storage) const;
    std::span<const Collider> place_colliders(Collider* storage) const;

    // Where the turbulence is read for these particles.
    Points turbulence_points(const Pool& pool, Slice slots, Flicks clock) const;
};

} // namespace hibana
