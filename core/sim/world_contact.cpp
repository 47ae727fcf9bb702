#include "core/sim/world_contact.hpp"

#include "core/platform/assert.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>

namespace hibana {
namespace {

// Particles rest this far above what a ray hit, so that the next ray starts outside it.
constexpr float ray_skin = 0.002f;

// For what the acceleration, the wind and the drift add to a step.
constexpr float reach_margin = 1;

struct ParticleBounds {
    glm::vec3 min, max;

    bool touches(const glm::vec3& low, const glm::vec3& high) const {
        return glm::all(glm::lessThanEqual(low, max)) && glm::all(glm::lessThanEqual(min, high));
    }
};

// Of the living alone: holes depend on nothing that a hash covers.
ParticleBounds bounds_of_step(const InstanceState& instance, const Emitter& emitter, Slice slots) {
    ParticleBounds box{glm::vec3(FLT_MAX), glm::vec3(-FLT_MAX)};
    for (uint32_t slot = slots.begin; slot < slots.end; ++slot) {
        if (!emitter.pool.alive(slot, instance.shared.now)) continue;
        const glm::vec3 from = emitter.pool.vector(column::position, slot);
        const glm::vec3 to = from + emitter.pool.vector(column::velocity, slot) * seconds_per_tick;
        box = {glm::min(box.min, glm::min(from, to)), glm::max(box.max, glm::max(from, to))};
    }
    const float margin = reach_margin * std::max(instance.shared.scale, 1.0f);
    return {box.min - margin + instance.shared.anchor, box.max + margin + instance.shared.anchor};
}

} // namespace

Collider* add_world_colliders(const InstanceState& instance, const Emitter& emitter, const Collider& response,
                              Collider* next) {
    const std::vector<WorldCollider>& colliders = instance.world->colliders;
    // Testing a few costs less than finding out where the particles are.
    const bool few = colliders.size() <= 2;
    const ParticleBounds reach = few ? ParticleBounds{} : bounds_of_step(instance, emitter, {0, emitter.state.size});
    const Collider* const end = next + most_near_colliders;
    for (const WorldCollider& collider : colliders) {
        if (next == end) break;
        if (!few && !reach.touches(collider.min, collider.max)) continue;
        Collider& placed = *next++ = response;
        placed.shape = collider.shape;
        placed.position = collider.position - instance.shared.anchor;
        placed.normal = collider.direction;
        placed.radius = collider.radius;
        placed.solid = &collider;
    }
    return next;
}

Force* add_world_forces(const InstanceState& instance, const Emitter& emitter, Slice slots, Force* next) {
    const std::vector<Force>& forces = instance.world->forces;
    if (forces.empty()) return next;
    const ParticleBounds reach = bounds_of_step(instance, emitter, slots);
    const float share = emitter.program->world_forces;
    const Force* const end = next + most_near_forces;
    for (const Force& force : forces) {
        if (next == end) break;
        const float radius = force.inverse_reach > 0 ? 1 / force.inverse_reach : FLT_MAX;
        if (!reach.touches(force.position - radius, force.position + radius)) continue;
        *next++ = {force.position - instance.shared.anchor,
                   force.axis,
                   force.swirl * share,
                   force.pull * share,
                   force.inverse_reach,
                   0,
                   true,
                   force.push * share,
                   force.wind * share};
    }
    return next;
}

void cast_rays(const InstanceState& instance, const Emitter& emitter, Slice slots, const Surroundings& around,
               RayHits& hits) {
    HIBANA_ASSERT(slots.size() <= rays_per_cast);
    const World& world = *instance.world;
    const Pool& pool = emitter.pool;
    hibana_ray rays[rays_per_cast];
    glm::vec3 ways[rays_per_cast];
    uint32_t slot_of[rays_per_cast];
    uint32_t count = 0;
    for (uint32_t slot = slots.begin; slot < slots.end; ++slot) {
        if (!pool.alive(slot, instance.shared.now)) continue;
        glm::vec3 velocity = pool.vector(column::velocity, slot) + around.wind + around.gravity * seconds_per_tick;
        if (const uint32_t drift = emitter.program->layout.drift) velocity += pool.vector(drift, slot);
        // A little too long, for the forces that this leaves out.
        ways[count] = velocity * (1.25f * seconds_per_tick) + unit_vector(velocity, glm::vec3(0)) * (2 * ray_skin);
        const glm::vec3 from = world.to_game * (pool.vector(column::position, slot) + instance.shared.anchor);
        const glm::vec3 to = from + world.to_game * ways[count];
        rays[count] = {{from.x, from.y, from.z}, {to.x, to.y, to.z}, 2, {}};
        slot_of[count++] = slot;
    }
    if (count > 0) world.cast_rays(world.user, rays, count);

    hits = {};
    for (uint32_t i = 0; i < count; ++i) {
        const hibana_ray& ray = rays[i];
        const glm::vec3 given(ray.normal[0], ray.normal[1], ray.normal[2]);
        if (!(ray.fraction >= 0 && ray.fraction <= 1) || !(glm::dot(given, given) < 1e30f)) continue;
        const glm::vec3 normal = unit_vector(world.from_game * given, glm::vec3(0));
        const glm::vec3 point = pool.vector(column::position, slot_of[i]) + ways[i] * ray.fraction;
        const uint32_t at = slot_of[i] - slots.begin;
        for (int axis = 0; axis < 3; ++axis) hits.planes[axis][at] = normal[axis];
        hits.planes[3][at] = normal == glm::vec3(0) ? 0 : glm::dot(normal, point) + ray_skin;
    }
}

} // namespace hibana
