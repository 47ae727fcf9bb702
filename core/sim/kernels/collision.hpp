// Bouncing off planes and spheres, for steps and for looking ahead of them. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

// A particle at the end of a step.
struct Motion {
    V3 start; // where the step began
    V3 position;
    V3 velocity;
    V3 acceleration;
    V3 launch;
    Floats seconds; // of this step
    Mask alive;
    Mask killed;
};

struct Contact {
    V3 normal;
    Floats depth; // above 0 behind the surface
};

HWY_INLINE Contact contact_with(const Collider& collider, const Motion& motion) {
    const V3 offset = motion.position - splat(collider.position);
    if (!collider.is_sphere) return {splat(collider.normal), 0.0f - dot(offset, splat(collider.normal))};
    const Floats distance = length(offset);
    const Contact at_end{unit_or_up(offset, distance), collider.radius - distance};

    // A step that came from outside and went past the centre is measured from where it entered the sphere.
    const V3 from = motion.start - splat(collider.position);
    const V3 way = motion.position - motion.start;
    const Floats approach = 0.0f - dot(from, way);
    const Mask passed = hn::And(hn::Gt(approach, splat(0)), hn::Gt(dot(offset, way), splat(0)));
    if (!any(passed)) return at_end;
    const Floats inverse_way_squared = splat(1) / maximum(dot(way, way), splat(1e-30f));
    const V3 nearest = from + way * (approach * inverse_way_squared);
    const Floats half_chord_squared = collider.radius * collider.radius - dot(nearest, nearest);
    // Both margins leave out what is only sliding over the surface.
    const Mask deep = hn::Gt(half_chord_squared, splat(collider.radius * collider.radius * 0.002f));
    const Mask from_outside = hn::Gt(length(from), splat(collider.radius * 0.999f));
    const Mask crossed = hn::And(hn::And(passed, from_outside), deep);
    const V3 entry = nearest - way * hn::Sqrt(positive_part(half_chord_squared) * inverse_way_squared);
    const V3 normal = unit_or_up(entry, length(entry));
    return {select(crossed, normal, at_end.normal), select(crossed, dot(entry - offset, normal), at_end.depth)};
}

// Works back to the moment of impact and on from there, so bounces keep their height.
// Sets `impact` as Layout::impact says, in the lanes that hit.
HWY_INLINE void collide(Motion& motion, const Collider& collider, Floats& impact) {
    const Contact contact = contact_with(collider, motion);
    const Mask hit = hn::And(hn::AndNot(motion.killed, motion.alive), hn::Gt(contact.depth, splat(0)));
    if (!any(hit)) return;
    const V3& normal = contact.normal;

    const Floats leaving = dot(motion.velocity, normal);
    const Floats approach = positive_part(0.0f - leaving);
    const Floats pressing = positive_part(0.0f - dot(motion.acceleration, normal));
    const Floats impact_speed = hn::Sqrt(positive_part(approach * approach - pressing * contact.depth * 2.0f));
    const Floats since =
        minimum(contact.depth * 2.0f / maximum(approach + impact_speed, splat(1e-12f)), motion.seconds);
    const V3 sliding = motion.velocity - normal * leaving;
    const V3 touched = motion.position + normal * contact.depth - sliding * since;
    if (collider.kills) {
        motion.position = select(hit, touched, motion.position);
        motion.killed = hn::Or(motion.killed, hit);
        impact = select(hit, splat(1), impact);
        return;
    }

    const Floats rebound = impact_speed * collider.bounce;
    const Floats height = positive_part((rebound - pressing * since * 0.5f) * since);
    const Floats rising = select(hn::Gt(height, splat(0)), rebound - pressing * since, positive_part(leaving));
    const Floats grip = splat(1 - collider.friction);
    motion.position = select(hit, touched + sliding * (grip * since) + normal * height, motion.position);
    motion.velocity = select(hit, sliding * grip + normal * rising, motion.velocity);
    const Floats launch_leaving = dot(motion.launch, normal);
    motion.launch = select(
        hit, (motion.launch - normal * launch_leaving) * grip + normal * (hn::Abs(launch_leaving) * collider.bounce),
        motion.launch);

    // Resting on a surface is not hitting it.
    const Mask felt = hn::And(hit, hn::Gt(impact_speed, pressing * (2 * seconds_per_tick)));
    impact = select(felt, since * static_cast<float>(ticks_per_second) + 1.0f, impact);
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
