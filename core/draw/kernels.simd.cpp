#include "core/draw/array_vectors.hpp"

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

} // namespace

const DrawKernels draw_kernels{turn_axes, scroll};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
