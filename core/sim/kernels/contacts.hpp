// Where a step meets each shape of collider. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

// The plane that the end of the step lies behind.
struct Contact {
    V3 normal;
    Floats depth; // 0 or less for no contact
};

HWY_INLINE Contact select(Mask mask, const Contact& yes, const Contact& no) {
    return {select(mask, yes.normal, no.normal), select(mask, yes.depth, no.depth)};
}

HWY_INLINE Contact contact_inside_sphere(const V3& offset, float radius) {
    const Floats distance = length(offset);
    return {unit_or_up(offset, distance), radius - distance};
}

// A step that came from outside and went past the centre is measured from where it entered. The others get `at_end`.
HWY_INLINE Contact contact_through_sphere(const V3& from, const V3& to, float radius, const Contact& at_end) {
    const V3 way = to - from;
    const Floats approach = 0.0f - dot(from, way);
    const Mask passed = hn::And(hn::Gt(approach, splat(0)), hn::Gt(dot(to, way), splat(0)));
    if (!any(passed)) return at_end;
    const Floats inverse_way_squared = splat(1) / maximum(dot(way, way), splat(1e-30f));
    const V3 nearest = from + way * (approach * inverse_way_squared);
    const Floats half_chord_squared = radius * radius - dot(nearest, nearest);
    // Both margins leave out what is only sliding over the surface.
    const Mask deep = hn::Gt(half_chord_squared, splat(radius * radius * 0.002f));
    const Mask from_outside = hn::Gt(length(from), splat(radius * 0.999f));
    const V3 entry = nearest - way * hn::Sqrt(positive_part(half_chord_squared) * inverse_way_squared);
    const V3 normal = unit_or_up(entry, length(entry));
    return select(hn::And(hn::And(passed, from_outside), deep), {normal, dot(entry - to, normal)}, at_end);
}

// As the sphere on its line that the step comes nearest to.
inline Contact contact_with_capsule(const Collider& capsule, const V3& from, const V3& to) {
    const V3 half = splat(capsule.normal);
    const Floats inverse = splat(1) / maximum(dot(half, half), splat(1e-30f));
    const V3 way = to - from;
    const V3 way_across = way - half * (dot(way, half) * inverse);
    const Floats share = saturate((0.0f - dot(from, way_across)) / maximum(dot(way_across, way_across), splat(1e-30f)));
    const V3 centre = half * limit(dot(from + way * share, half) * inverse, 1);
    const Contact at_end = contact_inside_sphere(to - half * limit(dot(to, half) * inverse, 1), capsule.radius);
    return contact_through_sphere(from - centre, to - centre, capsule.radius, at_end);
}

// The face that the step entered by; or for one that began inside, the nearest face.
inline Contact contact_with_box(const glm::mat3& to_local, const V3& from, const V3& to) {
    Floats enters = splat(-FLT_MAX), leaves = splat(FLT_MAX);
    Contact entered{splat(glm::vec3(0)), splat(0)}, nearest{splat(glm::vec3(0)), splat(FLT_MAX)};
    for (int axis = 0; axis < 3; ++axis) {
        const V3 row = splat(glm::vec3(to_local[0][axis], to_local[1][axis], to_local[2][axis]));
        const Floats width = splat(1) / length(row);
        const Floats start = dot(row, from), end = dot(row, to);
        const Floats heading = hn::CopySign(splat(1), end - start);
        const Floats inverse_way = splat(1) / maximum(hn::Abs(end - start), splat(1e-20f));
        const Floats enters_slab = (-0.5f - start * heading) * inverse_way;
        entered = select(hn::Gt(enters_slab, enters), {row * (0.0f - heading * width), (end * heading + 0.5f) * width},
                         entered);
        enters = maximum(enters, enters_slab);
        leaves = minimum(leaves, (0.5f - start * heading) * inverse_way);

        const Floats depth = (0.5f - hn::Abs(end)) * width;
        nearest = select(hn::Lt(depth, nearest.depth), {row * hn::CopySign(width, end), depth}, nearest);
    }
    return select(hn::And(hn::Ge(enters, splat(0)), hn::Le(enters, minimum(leaves, splat(1)))), entered, nearest);
}

// The slope of the ground straight above or below, blended between four heights.
inline Contact contact_with_heights(const WorldCollider& ground, const V3& to) {
    const HeightField& field = *ground.heights;
    const V3 at = ground.to_local * to;
    const auto last_column = static_cast<float>(field.columns - 1), last_row = static_cast<float>(field.rows - 1);
    const Mask over = hn::And(hn::And(hn::Ge(at.x, splat(0)), hn::Le(at.x, splat(last_column))),
                              hn::And(hn::Ge(at.z, splat(0)), hn::Le(at.z, splat(last_row))));
    const Floats column = minimum(hn::Floor(select(over, at.x, splat(0))), splat(last_column - 1));
    const Floats row = minimum(hn::Floor(select(over, at.z, splat(0))), splat(last_row - 1));
    const auto index = hn::BitCast(di, hn::Add(hn::Mul(truncated(row), splat_u32(field.columns)), truncated(column)));
    const float* heights = field.heights.data();
    const Floats a = hn::GatherIndex(df, heights, index), b = hn::GatherIndex(df, heights + 1, index);
    const Floats c = hn::GatherIndex(df, heights + field.columns, index),
                 d = hn::GatherIndex(df, heights + field.columns + 1, index);

    const Floats u = at.x - column, v = at.z - row;
    const Floats before_row = lerp(a, b, u), after_row = lerp(c, d, u);
    const V3 uphill{lerp(b - a, d - c, v), splat(-1), after_row - before_row};
    const glm::mat3& m = ground.to_local;
    const V3 inward{dot(splat(m[0]), uphill), dot(splat(m[1]), uphill), dot(splat(m[2]), uphill)};
    const Floats inverse_slope = splat(1) / maximum(length(inward), splat(shortest_length));
    return {inward * (0.0f - inverse_slope),
            select(over, (lerp(before_row, after_row, v) - at.y) * inverse_slope, splat(0))};
}

// `slot` is that of the vector's first particle.
HWY_INLINE Contact contact_with(const Collider& collider, const V3& start, const V3& end, uint32_t slot) {
    const V3 to = end - splat(collider.position);
    if (collider.shape == ColliderShape::plane) return {splat(collider.normal), 0.0f - dot(to, splat(collider.normal))};
    const V3 from = start - splat(collider.position);
    switch (collider.shape) {
    case ColliderShape::sphere:
        return contact_through_sphere(from, to, collider.radius, contact_inside_sphere(to, collider.radius));
    case ColliderShape::capsule: return contact_with_capsule(collider, from, to);
    case ColliderShape::box: return contact_with_box(collider.solid->to_local, from, to);
    case ColliderShape::height_field: return contact_with_heights(*collider.solid, to);
    default: break;
    }
    const Row planes{{collider.planes, rays_per_cast + max_lanes}, slot - collider.first_slot};
    return {planes.get3(0), planes.get(3) - dot(end, planes.get3(0))};
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
