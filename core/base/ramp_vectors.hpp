// Curves, a vector at a time. Only for *.simd.cpp files.
#pragma once

#include "core/base/ramp.hpp"
#include "core/platform/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

HWY_INLINE Floats evaluate_inline(const CurveRamp& ramp, Floats t) {
    Floats value = splat(ramp.first);
    for (const CurveRamp::Step& step : ramp.steps) {
        const Floats u = saturate((t - step.start) * step.inverse_width);
        value = value + u * (ramp.smooth ? u * (u * step.cube + step.square) + step.linear : splat(step.linear));
    }
    return value;
}

// For all but the busiest loops.
HWY_NOINLINE inline Floats evaluate(const CurveRamp& ramp, Floats t) { return evaluate_inline(ramp, t); }

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
