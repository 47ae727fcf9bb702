// Curves, a vector at a time. Only for *.simd.cpp files.
#pragma once

#include "core/base/ramp.hpp"
#include "core/platform/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

HWY_INLINE Floats change_in(const CurveRamp::Step& step, bool smooth, Floats t) {
    const Floats u = saturate((t - step.start) * step.inverse_width);
    return u * (smooth ? u * (u * step.cube + step.square) + step.linear : splat(step.linear));
}

HWY_INLINE Floats evaluate_inline(const CurveRamp& ramp, Floats t) {
    Floats value = splat(ramp.first);
    for (const CurveRamp::Step& step : ramp.steps) value = value + change_in(step, ramp.smooth, t);
    return value;
}

// For all but the busiest loops, and for long curves, as it stops at the first step that no lane has reached.
HWY_NOINLINE inline Floats evaluate(const CurveRamp& ramp, Floats t) {
    Floats value = splat(ramp.first + 0.0f); // never -0, which a step that changes nothing would turn into 0
    for (const CurveRamp::Step& step : ramp.steps) {
        if (hn::AllFalse(df, hn::Gt(t, splat(step.start)))) break;
        value = value + change_in(step, ramp.smooth, t);
    }
    return value;
}

// An ease without steps is linear.
HWY_INLINE Floats eased(const CurveRamp& ease, Floats t) { return ease.steps.empty() ? t : evaluate(ease, t); }

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
