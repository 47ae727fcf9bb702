// Tweens, a vector at a time. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

// Takes channels_per_tween random channels from `first` on.
HWY_INLINE Floats evaluate_inline(const Tween& tween, const TweenValues& values, const Random& random, Channel first,
                                  Floats life_share, Floats seconds) {
    Floats value = random.pick(values.start, first);
    if (tween.has_end) value = lerp(value, random.pick(values.end, first + 1), evaluate(tween.ease, life_share));
    if (values.speed != Range(0) || values.acceleration != Range(0))
        value = value + (random.pick(values.speed, first + 2) +
                         random.pick(values.acceleration, first + 3) * (seconds * 0.5f)) *
                            seconds;
    if (tween.has_curve) {
        const Floats curve = evaluate(tween.over_life, life_share);
        value = tween.is_factor ? value * curve : value + curve;
    }
    return limit(value, axis_limit);
}

HWY_NOINLINE inline Floats evaluate(const Tween& tween, const TweenValues& values, Random random, Channel first,
                                    Floats life_share, Floats seconds) {
    return evaluate_inline(tween, values, random, first, life_share, seconds);
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
