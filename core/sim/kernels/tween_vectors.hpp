// Tweens, a vector at a time. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

// Takes channels_per_tween random channels from `first` on.
HWY_INLINE Floats evaluate(const Tween& tween, const TweenValues& values, const Random& random, Channel first,
                           Floats life_share, Floats seconds) {
    const auto pick = [&](const Range& range, uint32_t n) HIBANA_VECTOR_LAMBDA {
        return tween.is_random >> n & 1 ? lerp(range.min, range.max, random.uniform(first + n)) : splat(range.min);
    };
    Floats value = pick(values.start, 0);
    if (tween.has_end) value = lerp(value, pick(values.end, 1), eased(tween.ease, life_share));
    if (tween.has_speed)
        value = value + (pick(values.speed, 2) + pick(values.acceleration, 3) * (seconds * 0.5f)) * seconds;
    if (tween.has_curve) {
        const Floats curve = evaluate(tween.over_life, life_share);
        value = tween.is_factor ? value * curve : value + curve;
    }
    return limit(value, axis_limit);
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
