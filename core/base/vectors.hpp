// The vectors of one instruction set, for noise and particles alike. Only for *.simd.cpp files.
#pragma once

#include "core/base/ramp.hpp"
#include "core/base/simd.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> df;
inline constexpr hn::ScalableTag<uint32_t> du;
inline constexpr hn::ScalableTag<int32_t> di;
inline constexpr uint32_t lanes = hn::MaxLanes(df);

using Floats = hn::Vec<hn::ScalableTag<float>>;
using Words = hn::Vec<hn::ScalableTag<uint32_t>>;
using Mask = hn::Mask<hn::ScalableTag<float>>;

HWY_INLINE Floats all(float value) { return hn::Set(df, value); }
HWY_INLINE Words words(uint32_t value) { return hn::Set(du, value); }
HWY_INLINE Words counting_from(uint32_t first) { return hn::Iota(du, 0) + words(first); }

HWY_INLINE Words bits_of(Floats value) { return hn::BitCast(du, value); }
HWY_INLINE Floats from_bits(Words bits) { return hn::BitCast(df, bits); }
HWY_INLINE Floats signed_to_float(Words value) { return hn::ConvertTo(df, hn::BitCast(di, value)); }
HWY_INLINE Words truncated(Floats value) { return hn::BitCast(du, hn::ConvertTo(di, value)); }

HWY_INLINE Floats choose(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Words choose(Mask mask, Words yes, Words no) { return hn::IfThenElse(hn::RebindMask(du, mask), yes, no); }

HWY_INLINE Floats operator+(Floats a, float b) { return hn::Add(a, all(b)); }
HWY_INLINE Floats operator-(Floats a, float b) { return hn::Sub(a, all(b)); }
HWY_INLINE Floats operator*(Floats a, float b) { return hn::Mul(a, all(b)); }
HWY_INLINE Floats operator-(float a, Floats b) { return hn::Sub(all(a), b); }

// Min and Max of +0 and -0 differ by target; these give x86's answer everywhere.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
HWY_INLINE Floats lesser(Floats a, Floats b) { return hn::Min(a, b); }
HWY_INLINE Floats greater(Floats a, Floats b) { return hn::Max(a, b); }
#else
HWY_INLINE Floats lesser(Floats a, Floats b) { return choose(hn::Lt(a, b), a, b); }
HWY_INLINE Floats greater(Floats a, Floats b) { return choose(hn::Gt(a, b), a, b); }
#endif

HWY_INLINE Floats positive_part(Floats value) { return greater(value, all(0)); }
HWY_INLINE Floats saturate(Floats value) { return lesser(positive_part(value), all(1)); }

HWY_INLINE Floats evaluate(const CurveRamp& ramp, Floats t) {
    Floats value = all(ramp.first);
    for (const CurveRamp::Step& step : ramp.steps) {
        const Floats u = saturate((t - step.start) * step.inverse_width);
        value = value + u * (ramp.smooth ? u * (u * step.cube + step.square) + step.linear : all(step.linear));
    }
    return value;
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
