#include "core/draw/array_vectors.hpp"
#include "core/sim/kernels/appearance.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

// Axes that keep only their lengths. A mirrored particle has a negative width.
HWY_INLINE M3 lengths_alone(const M3& axes, const Angle& roll) {
    const Floats width = hn::CopySign(length(axes.x), dot(cross(axes.x, axes.y), axes.z) + 1e-30f);
    const Floats height = length(axes.y), zero = splat(0);
    return {{roll.cos * width, roll.sin * width, zero},
            {zero - roll.sin * height, roll.cos * height, zero},
            {zero, zero, length(axes.z)}};
}

HWY_INLINE Angle roll_against_up(const M3& axes) {
    const Floats across = unit(axes.x).y, up = unit(axes.y).y;
    const Floats size = hn::Sqrt(across * across + up * up);
    const Mask level = hn::Lt(size, splat(1e-4f));
    const Floats inverse = splat(1) / maximum(size, splat(1e-4f));
    return {select(level, splat(0), across * inverse), select(level, splat(1), up * inverse)};
}

HWY_INLINE M3 in_frame(const M3& axes, const ExtraLooks& looks, const Lanes& at, const AxesRule& rule,
                       const float* size) {
    using Frame = AxesRule::Frame;
    const Angle level{splat(0), splat(1)};
    if (rule.frame == Frame::as_they_are) return axes;
    if (rule.frame == Frame::ground) return {axes.x, splat(glm::vec3(0)) - axes.z, axes.y};
    if (rule.frame == Frame::rolled) return lengths_alone(axes, roll_against_up(axes));
    if (rule.frame == Frame::upright)
        return lengths_alone(axes,
                             looks.rotation ? angle_of(at.get(looks.rotation) * static_cast<float>(0.5 / pi)) : level);

    M3 turning = lengths_alone(axes, level);
    if (rule.frame == Frame::round_y) return {turning.x, axes.y, turning.z};
    const V3 velocity = at.get3(looks.velocity);
    const Floats speed = length(velocity);
    const Floats added = minimum(speed * rule.stretch / maximum(at.get(size), splat(1e-12f)), splat(axis_limit));
    return {turning.x, unit_or_up(velocity, speed) * (turning.y.y + added), turning.z};
}

void turn_axes(const Entries& entries, const AxesRule& rule, const float* size) {
    const ExtraLooks& looks = entries.looks;
    for (Lanes at{entries.range.begin}; at.first < entries.range.end; at.first += lanes) {
        const M3 given{at.get3(looks.axes[0]), at.get3(looks.axes[1]),
                       looks.axes[2][0] ? at.get3(looks.axes[2]) : splat(glm::vec3(0, 0, 1))};
        M3 axes = in_frame(given, looks, at, rule, size);
        if (rule.unit_length) axes = {unit(axes.x), unit(axes.y), unit(axes.z)};
        if (rule.flip != glm::vec2(0)) {
            const Random random{at.get(looks.seed)};
            const Floats across =
                select(hn::Lt(random.uniform(draw_channel::flip), splat(rule.flip.x)), splat(-1), splat(1));
            const Floats up =
                select(hn::Lt(random.uniform(draw_channel::flip + 1), splat(rule.flip.y)), splat(-1), splat(1));
            // Where X follows from Y, turning Y round turns X round too.
            axes.x = axes.x * (rule.frame >= AxesRule::Frame::round_y ? across * up : across);
            axes.y = axes.y * up;
        }
        at.set3(looks.axes[0], axes.x);
        at.set3(looks.axes[1], axes.y);
        if (looks.axes[2][0]) at.set3(looks.axes[2], axes.z);
    }
}

void scroll(const Entries& entries, const ScrollDesc& desc, Channel channel, const float* const (&offsets)[2]) {
    for (Lanes at{entries.range.begin}; at.first < entries.range.end; at.first += lanes) {
        const Random random{at.get(entries.looks.seed)};
        for (int k = 0; k < 2; ++k) {
            const auto spread = [&](const glm::vec2& middle, const glm::vec2& reach) {
                return Range(middle[k] - reach[k], middle[k] + reach[k]);
            };
            const Floats speed =
                random.pick(spread(desc.scroll, desc.scroll_spread), channel + 2 + static_cast<uint32_t>(k));
            at.set(offsets[k],
                   random.pick(spread(desc.offset, desc.offset_spread), channel + static_cast<uint32_t>(k)) +
                       speed * at.get(entries.looks.age));
        }
    }
}

struct BoxLanes {
    V3 low, high;

    HWY_INLINE void include(const V3& from, const V3& to) {
        low = {minimum(from.x, low.x), minimum(from.y, low.y), minimum(from.z, low.z)};
        high = {maximum(to.x, high.x), maximum(to.y, high.y), maximum(to.z, high.z)};
    }
};

HWY_INLINE V3 in_world(const LookSettings& settings, const V3& point) {
    return settings.to_world ? place(*settings.to_world, point) : point;
}

// Works out only places and sizes, and writes nothing.
void bound_plain(const LookInputs& inputs, uint32_t slots, const PlainReach& reach, BoundingBox& box) {
    const Particles& particles = inputs.particles;
    const LookSettings& settings = inputs.settings;
    const Layout& layout = particles.program.layout;
    const float per_size =
        particles.program.options.size_in_pixels ? 0 : reach.per_size * settings.scale * settings.size_factor;
    BoxLanes all{splat(glm::vec3(FLT_MAX)), splat(glm::vec3(-FLT_MAX))};
    for (uint32_t slot = 0; slot < slots; slot += lanes) {
        const Row row{particles.pool, slot};
        const Floats signed_age = particles.now + settings.since_tick - row.get(column::birth);
        const Mask alive = hn::And(before(slot, slots), hn::Lt(signed_age, row.get(column::life)));
        const Floats age = positive_part(signed_age);
        const Sample at{particles,
                        settings,
                        layout,
                        row,
                        random_for(row, particles.key),
                        age,
                        age / row.get(layout.lifetime),
                        minimum(age, splat(settings.since_tick)) * seconds_per_tick};
        Floats radius = size_of(particles, at.random, at.life_share) * per_size;
        V3 position = position_ahead(at);
        if (reach.per_speed > 0 || !settings.colliders.empty()) {
            const Kinematics motion = extrapolate(at, position);
            position = motion.position;
            radius = radius + length(settings.to_world ? settings.to_world->axes * motion.velocity : motion.velocity) *
                                  reach.per_speed;
        }

        position = in_world(settings, position);
        BoxLanes own{position, position};
        for (uint32_t n = 0; reach.trail && n < layout.trail_slots; ++n) {
            const V3 point = in_world(settings, row.get3(layout.trail + 3 * n));
            own.include(point, point);
        }
        const V3 margin{radius, radius, radius};
        all.include(select(alive, own.low - margin, all.low), select(alive, own.high + margin, all.high));
    }
    const glm::vec3 low(hn::GetLane(hn::MinOfLanes(df, all.low.x)), hn::GetLane(hn::MinOfLanes(df, all.low.y)),
                        hn::GetLane(hn::MinOfLanes(df, all.low.z)));
    const glm::vec3 high(hn::GetLane(hn::MaxOfLanes(df, all.high.x)), hn::GetLane(hn::MaxOfLanes(df, all.high.y)),
                         hn::GetLane(hn::MaxOfLanes(df, all.high.z)));
    if (low.x > high.x) return;
    box.include(low + settings.anchor, glm::vec3(0));
    box.include(high + settings.anchor, glm::vec3(0));
}

} // namespace

const DrawKernels draw_kernels{turn_axes, scroll, bound_plain};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
