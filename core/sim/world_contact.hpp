// What one emitter's particles meet of the game's world.
#pragma once

#include "core/sim/instance_state.hpp"

namespace hibana {

inline bool hits_world(const InstanceState& instance, const EmitterProgram& emitter) {
    return emitter.world_collider >= 0 && instance.world && instance.world->has_surfaces();
}

inline bool feels_world(const InstanceState& instance, const EmitterProgram& emitter) {
    return instance.world && emitter.world_forces != 0;
}

// These append those that the particles can reach within a tick, and return the new end. `response` has the bounce.
Collider* add_world_colliders(const InstanceState& instance, const Emitter& emitter, const Collider& response,
                              Collider* next);
Force* add_world_forces(const InstanceState& instance, const Emitter& emitter, Slice slots, Force* next);

// For each particle, the plane that the game says it is about to hit: the normal's x, y and z, and its distance from 0.
struct RayHits {
    float planes[4][rays_per_cast + max_lanes];
};

// Asks the game about the coming step of at most rays_per_cast particles.
void cast_rays(const InstanceState& instance, const Emitter& emitter, Slice slots, const Surroundings& around,
               RayHits& hits);

} // namespace hibana
