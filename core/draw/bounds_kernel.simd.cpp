#include "core/draw/bounds_kernel.hpp"

#include "core/sim/surroundings.hpp"

#include "core/sim/kernels/appearance.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

struct BoxLanes {
    V3 low, high;

    // Lanes that are not numbers are left out.
    HWY_INLINE void include(const V3& centre, Floats radius) {
        low = {minimum(centre.x - radius, low.x), minimum(centre.y - radius, low.y), minimum(centre.z - radius, low.z)};
        high = {maximum(centre.x + radius, high.x), maximum(centre.y + radius, high.y),
                maximum(centre.z + radius, high.z)};
    }
};

HWY_INLINE V3 in_world(const LookSettings& settings, const V3& point) {
    return settings.to_world ? place(*settings.to_world, point) : point;
}

HWY_INLINE Floats largest_size(const Particles& particles, Floats life_share) {
    const EmitterConstants::Look& look = particles.constants.look;
    Floats size = positive_part(splat(look.size.max));
    if (particles.program.options.has_size_end) size = lerp(size, positive_part(splat(look.size_end.max)), life_share);
    return positive_part(size * evaluate_inline(particles.program.size_over_life, life_share));
}

// Most emitters need no velocity, and their loop is much shorter without the code for it.
template <bool needs_velocity>
HWY_INLINE void bound_particles(const Particles& particles, const LookSettings& settings, uint32_t slots,
                                PlainReach reach, BoxLanes& box) {
    const Layout& layout = particles.program.layout;
    const Floats per_size =
        splat(particles.program.options.size_in_pixels ? 0 : reach.per_size * settings.scale * settings.size_factor);
    const Floats time = splat(particles.now + settings.since_tick), since_tick = splat(settings.since_tick);
    for (uint32_t slot = 0; slot < slots; slot += lanes) {
        const Row row{particles.pool, slot};
        const Floats signed_age = time - row.get(column::birth);
        const Mask alive = hn::And(before(slot, slots), hn::Lt(signed_age, row.get(column::life)));
        const Floats age = positive_part(signed_age);
        const Sample at{particles, settings, layout, row, {}, age, {}, minimum(age, since_tick) * seconds_per_tick};
        Floats radius = largest_size(particles, age / row.get(layout.lifetime)) * per_size;
        V3 position = position_ahead(at);
        if constexpr (needs_velocity) {
            const Kinematics motion = extrapolate(at, position);
            position = motion.position;
            radius = radius + length(settings.to_world ? settings.to_world->axes * motion.velocity : motion.velocity) *
                                  reach.per_speed;
        }
        radius = hn::Or(radius, hn::VecFromMask(df, hn::Not(alive)));
        box.include(in_world(settings, position), radius);
        for (uint32_t n = 0; reach.trail && n < layout.trail_slots; ++n)
            box.include(in_world(settings, row.get3(layout.trail + 3 * n)), radius);
    }
}

// Sets up only the part of LookInputs that decides places and sizes, which takes a fraction of the time.
HWY_INLINE void bound_emitter(const InstanceState& instance, const Emitter& emitter, const PlainReach& reach,
                              float since_tick, BoxLanes& box) {
    const EmitterProgram& program = *emitter.program;
    const EmitterTime time = time_at(instance.shared, program, instance.shared.clock);
    const ConstantsAt constants(instance, program, time, LookInputs::parts);
    const ParticleSpace space(instance, program, time);
    LookSettings settings{.since_tick = since_tick, .scale = space.size_scale, .to_world = space.to_world};
    find_uniform_forces(instance, program, *constants, space.scale, emitter.state.wind_factor, settings.gravity,
                        settings.wind);
    if (!program.controls.empty()) settings.size_factor = control_at(instance, program, Control::size);
    Collider colliders[most_placed_colliders];
    if (program.layout.impact)
        settings.colliders = EmitterSurroundings{instance, emitter, program, *constants, space}.place_colliders(colliders);

    const Particles particles = instance.particles(emitter, *constants);
    if (reach.per_speed > 0 || program.layout.impact) bound_particles<true>(particles, settings, emitter.state.size, reach, box);
    else bound_particles<false>(particles, settings, emitter.state.size, reach, box);
}

void bound_plain(const InstanceState& instance, std::span<const std::shared_ptr<const Batcher>> batchers,
                 BoundingBox& box) {
    for (const Emitter& emitter : instance.emitters) emitter.pool.prefetch(emitter.state.size);
    const float since_tick = present(instance.shared).since_tick;
    BoxLanes all{splat(glm::vec3(FLT_MAX)), splat(glm::vec3(-FLT_MAX))};
    for (const std::shared_ptr<const Batcher>& batcher : batchers) {
        const Emitter& emitter = instance.emitters[batcher->emitter];
        if (batcher->plain_reach && batcher->particles_in(emitter) > 0)
            bound_emitter(instance, emitter, *batcher->plain_reach, since_tick, all);
    }
    const glm::vec3 low(hn::GetLane(hn::MinOfLanes(df, all.low.x)), hn::GetLane(hn::MinOfLanes(df, all.low.y)),
                        hn::GetLane(hn::MinOfLanes(df, all.low.z)));
    const glm::vec3 high(hn::GetLane(hn::MaxOfLanes(df, all.high.x)), hn::GetLane(hn::MaxOfLanes(df, all.high.y)),
                         hn::GetLane(hn::MaxOfLanes(df, all.high.z)));
    if (low.x <= high.x) box.include({low + instance.shared.anchor, high + instance.shared.anchor});
}

} // namespace

const BoundsKernels bounds_kernels{bound_plain};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
