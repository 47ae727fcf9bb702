// builtin_paint.hpp's arithmetic for a row of texels at a time, with the same bits. Only for *.simd.cpp files.
#pragma once

#include "core/assets/builtin_paint.hpp"
#include "core/base/ramp.hpp"
#include "core/platform/vectors.hpp"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::painting {

// A vector that mixes with plain numbers, so that formulas read as they would for one texel.
struct Real {
    Floats v;

    Real() = default;
    HWY_INLINE Real(Floats value) : v(value) {}       // NOLINT(google-explicit-constructor)
    HWY_INLINE Real(float value) : v(splat(value)) {} // NOLINT(google-explicit-constructor)
};

HWY_INLINE Real operator+(Real a, Real b) { return hn::Add(a.v, b.v); }
HWY_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.v, b.v); }
HWY_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.v, b.v); }
HWY_INLINE Real operator/(Real a, Real b) { return hn::Div(a.v, b.v); }
HWY_INLINE Real operator-(Real a) { return hn::Neg(a.v); }
HWY_INLINE Mask operator<(Real a, Real b) { return hn::Lt(a.v, b.v); }

HWY_INLINE Real choose(Mask mask, Real yes, Real no) { return select(mask, yes.v, no.v); }
HWY_INLINE Real absolute(Real a) { return hn::Abs(a.v); }
HWY_INLINE Real root(Real a) { return hn::Sqrt(a.v); }
HWY_INLINE Real lesser(Real a, Real b) { return minimum(a.v, b.v); }
HWY_INLINE Real greater(Real a, Real b) { return maximum(a.v, b.v); }
HWY_INLINE Real saturate(Real a) { return lesser(greater(a, 0), 1); }
HWY_INLINE Real square(Real a) { return a * a; }
HWY_INLINE Real mix(Real a, Real b, Real t) { return a + (b - a) * t; }
HWY_INLINE Real length(Real x, Real y) { return root(x * x + y * y); }

HWY_INLINE Real smoothstep(Real from, Real to, Real v) {
    const Real t = saturate((v - from) / (to - from));
    return t * t * (3 - 2 * t);
}

HWY_INLINE Real bell(Real distance, Real reach) {
    const Real t = saturate(1 - square(distance / reach));
    return t * t * t;
}

struct Texel {
    Real x, y;
    Real radius;
    Real life;
};

struct Rgba {
    Real r, g, b, a;
};

HWY_INLINE Rgba white(Real alpha) { return {1, 1, 1, alpha}; }
HWY_INLINE Rgba grey(Real level, Real alpha) { return {level, level, level, alpha}; }

HWY_INLINE Rgba choose(Mask mask, const Rgba& yes, const Rgba& no) {
    return {choose(mask, yes.r, no.r), choose(mask, yes.g, no.g), choose(mask, yes.b, no.b), choose(mask, yes.a, no.a)};
}

// Without the gradient's alpha.
HWY_INLINE Rgba color_on(const GradientRamp& ramp, Real t) {
    Rgba color{ramp.first.r, ramp.first.g, ramp.first.b, 1};
    for (const GradientRamp::Step& step : ramp.steps) {
        const Real u = saturate((t - step.start) * step.inverse_width);
        color = {color.r + u * step.change.r, color.g + u * step.change.g, color.b + u * step.change.b, 1};
    }
    return color;
}

HWY_INLINE Uints to_byte(Real v) { return truncated((saturate(v) * 255 + 0.5f).v); }

// The canvas's cells are a whole number of vectors wide.
template <class Shade>
void fill_wide(const paint::Canvas& canvas, const Shade& shade) {
    const float step = 2 / float(canvas.cell);
    const float last_frame = float(std::max(canvas.grid * canvas.grid - 1, 1u));
    uint8_t* out = canvas.rgba;
    for (uint32_t row = 0; row < canvas.cell * canvas.grid; ++row) {
        const float y = 1 - (float(row % canvas.cell) + 0.5f) * step;
        for (uint32_t frame_column = 0; frame_column < canvas.grid; ++frame_column) {
            const uint32_t frame = row / canvas.cell * canvas.grid + frame_column;
            for (uint32_t column = 0; column < canvas.cell; column += lanes) {
                const Real x = (Real(signed_to_float(iota(column))) + 0.5f) * step - 1;
                const Rgba color = shade(Texel{x, y, length(x, y), float(frame) / last_frame});
                const Uints low = hn::Or(to_byte(color.r), hn::ShiftLeft<8>(to_byte(color.g)));
                const Uints high = hn::Or(hn::ShiftLeft<16>(to_byte(color.b)), hn::ShiftLeft<24>(to_byte(color.a)));
                uint32_t texels[lanes];
                hn::StoreU(hn::Or(low, high), du, texels);
                std::memcpy(out, texels, sizeof texels);
                out += sizeof texels;
            }
        }
    }
}

} // namespace hibana::HIBANA_TARGET::painting
HWY_AFTER_NAMESPACE();
