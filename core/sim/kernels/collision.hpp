// Bouncing off colliders, for steps and for looking ahead of them. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/contacts.hpp"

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
    uint32_t slot; // of the first lane
};

// Works back to the moment of impact and on from there, so bounces keep their height.
// Sets `impact` and `impact_normal` as the columns of those names have them, in the lanes that hit.
HWY_NOINLINE inline void collide(Motion& motion, const Collider& collider, Floats& impact, V3& impact_normal) {
    const Contact contact = contact_with(collider, motion.start, motion.position, motion.slot);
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
        impact_normal = select(hit, normal, impact_normal);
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
    impact_normal = select(felt, normal, impact_normal);
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
