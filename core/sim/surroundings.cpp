#include "core/sim/surroundings.hpp"

#include "core/base/math.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace hibana {
namespace {

// A 2D effect's forces and colliders lie in its particles' plane.
glm::vec3 in_plane(const EmitterProgram& emitter, const glm::vec3& point) {
    return {point.x, point.y, emitter.flat ? emitter.desc->position.z : point.z};
}

} // namespace

std::span<const Force> place_forces(const EmitterProgram& emitter, const Simulation::State& state, Force* storage) {
    Force* next = storage;
    for (const ForceDesc& desc : emitter.desc->forces) {
        const ParticleSpace space(emitter, state, desc.anchor);
        const bool vortex = desc.type == ForceType::vortex;
        *next++ = {.position = space.point(in_plane(emitter, desc.position)),
                   .axis =
                       vortex ? space.direction(emitter.flat ? emitter.axis : unit_vector(desc.axis)) : glm::vec3(0),
                   .swirl = vortex ? desc.strength * space.scale : 0,
                   .pull = (vortex ? desc.pull : desc.strength) * space.scale,
                   .inverse_reach = desc.radius > 0 ? 1 / std::max(desc.radius * space.scale, 1e-9f) : 0,
                   .kill_radius = desc.kill_radius * space.scale};
    }
    return {storage, next};
}

std::span<const Collider> place_colliders(const EmitterProgram& emitter, const Simulation::State& state,
                                          Collider* storage) {
    Collider* next = storage;
    for (const ColliderDesc& desc : emitter.desc->colliders) {
        const ParticleSpace space(emitter, state, desc.anchor);
        glm::vec3 normal = unit_vector({desc.normal.x, desc.normal.y, emitter.flat ? 0 : desc.normal.z});
        if (space.transform) {
            // By cofactors, so that it stays across the plane under an uneven scale.
            const glm::mat3& m = space.transform->axes;
            const glm::vec3 across =
                glm::mat3(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])) * normal;
            normal = unit_vector(glm::dot(across, m * normal) < 0 ? -across : across);
        }
        *next++ = {space.point(in_plane(emitter, desc.position)), normal, desc.radius * space.scale, &desc};
    }
    return {storage, next};
}

glm::dvec3 scroll_offset(const Program& program, const EmitterProgram& emitter, Flicks clock) {
    const glm::vec3& scroll = emitter.desc->turbulence.scroll;
    const double time = program.noise_time(clock);
    if (program.repeat == 0) return glm::dvec3(scroll) * time;

    // To come back to where it began, it goes round a circle at the same speed.
    const double period = in_seconds(program.repeat);
    const glm::vec3 aside = unit_vector({-scroll.y, scroll.x, 0}) * glm::length(scroll);
    const SinCos angle = sin_cos_turns(time / period);
    return (glm::dvec3(scroll) * angle.sin + glm::dvec3(aside) * (1 - angle.cos)) * (period / (2 * pi));
}

} // namespace hibana
