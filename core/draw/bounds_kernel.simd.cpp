#include "core/draw/bounds_kernel.hpp"

#include "core/sim/surroundings.hpp"

#include "core/sim/kernels/appearance.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

struct BoxLanes {
    V3 low, high;

    // Lanes that are not numbers are left out.
    HWY_INLINE void include(const V3& from, const V3& to) {
        low = {minimum(from.x, low.x), minimum(from.y, low.y), minimum(from.z, low.z)};
        high = {maximum(to.x, high.x), maximum(to.y, high.y), maximum(to.z, high.z)};
    }
};

HWY_INLINE BoxLanes empty_box() { return {splat(glm::vec3(FLT_MAX)), splat(glm::vec3(-FLT_MAX))}; }

// Of the living particles of one emitter, in their own space.
struct Extremes {
    BoxLanes box;
    Floats life_share; // negative when none is alive
    Floats speed_squared;
};

// What carries particles on from the last tick.
struct Motions {
    float since_tick;
    glm::vec3 gravity, wind;
    std::span<const Collider> colliders;
};

// With colliders, it follows extrapolate(). Without, it leaves out what wind and gravity add between ticks.
template <bool collides>
HWY_NOINLINE Extremes find_extremes(const InstanceState& instance, const Emitter& emitter, const PlainReach& reach,
                                    const Motions& motions) {
    const Layout& layout = emitter.program->layout;
    const uint32_t slots = emitter.state.size, drift = layout.drift;
    const Floats time = splat(instance.shared.now + motions.since_tick), since_tick = splat(motions.since_tick);
    const bool stretches = reach.per_speed > 0;
    Extremes found{empty_box(), splat(-1), splat(0)};
    for (uint32_t slot = 0; slot < slots; slot += lanes) {
        const Row row{emitter.pool, slot};
        const Floats signed_age = time - row.get(column::birth);
        const Mask alive = hn::And(before(slot, slots), hn::Lt(signed_age, row.get(column::life)));
        const Floats unwanted = hn::VecFromMask(df, hn::Not(alive)); // not a number, and so is all that it enters
        const Floats age = hn::Or(positive_part(signed_age), unwanted);
        const Floats ahead = minimum(since_tick, age) * seconds_per_tick;
        found.life_share = maximum(age / row.get(layout.lifetime), found.life_share);

        V3 velocity = drift ? row.get3(column::velocity) + row.get3(drift) : row.get3(column::velocity);
        V3 position = row.get3(column::position) + velocity * ahead;
        if constexpr (collides) {
            const V3 own = row.get3(column::velocity), gained = splat(motions.gravity) * ahead;
            const Kinematics free{position + (splat(motions.wind) + gained * splat(0.5f)) * ahead, own + gained};
            const Kinematics bounced = bounce_ahead(motions.colliders, motions.gravity, row, ahead, free);
            position = bounced.position;
            velocity = velocity + (bounced.velocity - own);
        }
        found.box.include(position, position);
        if (stretches) found.speed_squared = maximum(hn::Or(dot(velocity, velocity), unwanted), found.speed_squared);
        for (uint32_t n = 0; reach.trail && n < layout.trail_slots; ++n) {
            const V3 point = row.get3(layout.trail + 3 * n) + V3{unwanted, unwanted, unwanted};
            found.box.include(point, point);
        }
    }
    // All lanes get the same, so that the result does not depend on their number.
    const V3 &low = found.box.low, &high = found.box.high;
    return {{{hn::MinOfLanes(df, low.x), hn::MinOfLanes(df, low.y), hn::MinOfLanes(df, low.z)},
             {hn::MaxOfLanes(df, high.x), hn::MaxOfLanes(df, high.y), hn::MaxOfLanes(df, high.z)}},
            hn::MaxOfLanes(df, found.life_share),
            stretches ? hn::MaxOfLanes(df, found.speed_squared) : found.speed_squared};
}

// No particle has been larger up to this share of its life.
HWY_INLINE Floats largest_size(const EmitterProgram& program, const EmitterConstants::Look& look, Floats life_share) {
    const CurveRamp& curve = program.size_over_life;
    Floats value = splat(curve.first), factor = value;
    for (const CurveRamp::Step& step : curve.steps) {
        value = value + change_in(step, curve.smooth, life_share);
        factor = maximum(factor, value);
    }
    // Keys can put a range's ends in either order.
    const float size = std::max({look.size.min, look.size.max, 0.0f});
    const float growth =
        program.options.has_size_end ? std::max({look.size_end.min, look.size_end.max, size}) - size : 0;
    return factor * (minimum(life_share, splat(1)) * growth + size);
}

HWY_INLINE BoxLanes placed(const Transform& transform, const BoxLanes& box) {
    const V3 half = (box.high - box.low) * splat(0.5f), centre = place(transform, box.low + half);
    const auto along = [&](int axis, Floats length) HIBANA_VECTOR_LAMBDA {
        const V3 way = splat(transform.axes[axis]);
        return V3{hn::Abs(way.x), hn::Abs(way.y), hn::Abs(way.z)} * length;
    };
    const V3 reach = along(0, half.x) + along(1, half.y) + along(2, half.z);
    return {centre - reach, centre + reach};
}

// At least the length.
HWY_INLINE float sum_of_sizes(const glm::vec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }

HWY_INLINE void bound_emitter(const InstanceState& instance, const Emitter& emitter, const PlainReach& reach,
                              float since_tick, BoxLanes& all) {
    const EmitterProgram& program = *emitter.program;
    const EmitterTime time = time_at(instance.shared, program, instance.shared.clock);
    const ConstantsAt constants(instance, program, time, LookInputs::parts);
    const ParticleSpace space(instance, program, time);
    Motions motions{since_tick};
    find_uniform_forces(instance, program, *constants, space.scale, emitter.state.wind_factor, motions.gravity,
                        motions.wind);
    Collider colliders[most_placed_colliders];
    if (program.layout.impact)
        motions.colliders =
            EmitterSurroundings{instance, emitter, program, *constants, space}.place_colliders(colliders);
    float per_size = program.options.size_in_pixels ? 0 : reach.per_size * space.size_scale;
    if (!program.controls.empty()) per_size *= control_at(instance, program, Control::size);
    const Extremes found =
        (motions.colliders.empty() ? find_extremes<false> : find_extremes<true>)(instance, emitter, reach, motions);
    if (hn::GetLane(found.life_share) < 0) return;

    const float seconds = since_tick * seconds_per_tick;
    const float more_speed = sum_of_sizes(motions.wind) + sum_of_sizes(motions.gravity) * seconds;
    Floats travel = splat(more_speed * seconds);
    if (reach.per_speed > 0) travel = travel + (hn::Sqrt(found.speed_squared) + more_speed) * reach.per_speed;
    BoxLanes box{found.box.low - V3{travel, travel, travel}, found.box.high + V3{travel, travel, travel}};
    if (space.to_world) box = placed(*space.to_world, box);
    const Floats radius = largest_size(program, constants->look, found.life_share) * per_size;
    all.include(box.low - V3{radius, radius, radius}, box.high + V3{radius, radius, radius});
}

void bound_plain(const InstanceState& instance, std::span<const std::shared_ptr<const Batcher>> batchers,
                 BoundingBox& box) {
    const float since_tick = present(instance.shared).since_tick;
    for (const Emitter& emitter : instance.emitters) emitter.pool.prefetch(emitter.state.size);
    BoxLanes all = empty_box();
    for (const std::shared_ptr<const Batcher>& batcher : batchers) {
        const Emitter& emitter = instance.emitters[batcher->emitter];
        if (batcher->plain_reach && batcher->particles_in(emitter) > 0)
            bound_emitter(instance, emitter, *batcher->plain_reach, since_tick, all);
    }
    const glm::vec3 low(hn::GetLane(all.low.x), hn::GetLane(all.low.y), hn::GetLane(all.low.z));
    const glm::vec3 high(hn::GetLane(all.high.x), hn::GetLane(all.high.y), hn::GetLane(all.high.z));
    if (low.x <= high.x) box.include({low + instance.shared.anchor, high + instance.shared.anchor});
}

} // namespace

const BoundsKernels bounds_kernels{bound_plain};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
