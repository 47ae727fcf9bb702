#include "core/sim/surroundings.hpp"

#include "core/base/math.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace hibana {
namespace {

// Where the anchor would be had the world never been shifted.
glm::dvec3 unshifted_anchor(const SharedState& state) { return glm::dvec3(state.anchor) - state.world_shift; }

// How a force or a collider gets into the particles' space.
struct Anchoring {
    const Transform* transform; // null when only `position` needs work
    glm::vec3 position;
    float scale;

    Anchoring(const EmitterSurroundings& around, Anchor anchor, glm::vec3 point) {
        // A 2D effect's forces and colliders lie in its particles' plane.
        if (around.emitter.flat) point.z = around.emitter.mount.position.z;
        const bool fixed = anchor == Anchor::world && is_in_world(around.emitter);
        transform = fixed ? nullptr : around.space.from_effect;
        position =
            fixed ? glm::vec3(glm::dvec3(point) - unshifted_anchor(around.instance.shared)) : around.space.point(point);
        scale = !transform ? 1 : around.emitter.mounted ? transform->scale(around.emitter.flat) : around.space.scale;
    }

    glm::vec3 direction(const glm::vec3& v) const { return unit_vector(transform ? transform->axes * v : v); }

    // By cofactors, so that it stays across the plane under an uneven scale.
    glm::vec3 normal(const glm::vec3& n) const {
        if (!transform) return n;
        const glm::mat3& m = transform->axes;
        const glm::vec3 across = glm::mat3(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])) * n;
        return unit_vector(glm::dot(across, m * n) < 0 ? -across : across);
    }
};

// How far the turbulence has scrolled, in the effect's units.
glm::dvec3 scroll_offset(const Program& program, const glm::vec3& scroll, Flicks clock) {
    const double time = program.noise_time(clock);
    if (program.repeat == 0) return glm::dvec3(scroll) * time;

    // To come back to where it began, it goes round a circle at the same speed.
    const double period = in_seconds(program.repeat);
    const glm::vec3 aside = unit_vector({-scroll.y, scroll.x, 0}) * glm::length(scroll);
    const SinCos angle = sin_cos_turns(time / period);
    return (glm::dvec3(scroll) * angle.sin + glm::dvec3(aside) * (1 - angle.cos)) * (period / (2 * pi));
}

} // namespace

std::span<const Force> EmitterSurroundings::place_forces(Slice slots, Force* storage) const {
    Force* next = storage;
    for (const ForceDesc& force : std::span(constants.forces).first(emitter.desc->forces.size())) {
        const Anchoring at(*this, force.anchor, force.position);
        const bool vortex = force.type == ForceType::vortex;
        const glm::vec3 axis = emitter.flat ? constants.motion.axis : unit_vector(force.axis);
        *next++ = {.position = at.position,
                   .axis = vortex ? at.direction(axis) : glm::vec3(0),
                   .swirl = vortex ? force.strength * at.scale : 0,
                   .pull = (vortex ? force.pull : force.strength) * at.scale,
                   .inverse_reach = force.radius > 0 ? 1 / std::max(force.radius * at.scale, 1e-9f) : 0,
                   .kill_radius = force.kill_radius * at.scale};
    }
    return {storage, feels_world(instance, emitter) ? add_world_forces(instance, playing, slots, next) : next};
}

std::span<const Collider> EmitterSurroundings::place_colliders(Collider* storage) const {
    const bool in_world = hits_world(instance, emitter);
    Collider* next = storage;
    for (const ColliderDesc& collider : std::span(constants.colliders).first(emitter.desc->colliders.size())) {
        if (in_world && collider.type == ColliderType::world) continue;
        const Anchoring at(*this, collider.anchor, collider.position);
        const glm::vec3& normal = collider.normal;
        *next++ = {.position = at.position,
                   .normal = at.normal(unit_vector({normal.x, normal.y, emitter.flat ? 0 : normal.z})),
                   .radius = collider.radius * at.scale,
                   .bounce = collider.bounce,
                   .friction = collider.friction,
                   .shape = collider.type == ColliderType::sphere ? ColliderShape::sphere : ColliderShape::plane,
                   .kills = collider.die};
    }
    return {storage, in_world ? add_world_colliders(instance, playing, world_response(), next) : next};
}

Collider EmitterSurroundings::world_response() const {
    const ColliderDesc& collider = constants.colliders[static_cast<size_t>(emitter.world_collider)];
    return {.bounce = collider.bounce, .friction = collider.friction, .kills = collider.die};
}

Points EmitterSurroundings::turbulence_points(const Pool& pool, Slice slots, Flicks clock) const {
    const float frequency = constants.motion.turbulence_frequency;
    const float cells_per_unit = frequency / std::max(space.scale, 1e-6f);
    glm::dvec3 offset =
        scroll_offset(*instance.program, emitter.desc->turbulence.scroll, clock) * -static_cast<double>(frequency);
    if (const glm::dvec3 anchor = unshifted_anchor(instance.shared); anchor != glm::dvec3(0) && is_in_world(emitter))
        offset += glm::dvec3(anchor.x, anchor.y, emitter.flat ? 0 : anchor.z) * static_cast<double>(cells_per_unit);
    const auto at = [&](uint32_t axis) { return pool[column::position + axis] + slots.begin; };
    return {at(0), at(1), emitter.flat ? nullptr : at(2), slots.size(), cells_per_unit, offset};
}

} // namespace hibana
