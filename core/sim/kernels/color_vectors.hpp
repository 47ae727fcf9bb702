// Colours, a vector at a time. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

struct Rgba {
    Floats r, g, b, a;
};

HWY_INLINE Rgba splat(const Color& c) { return {splat(c.r), splat(c.g), splat(c.b), splat(c.a)}; }
HWY_INLINE Rgba clamped(const Rgba& c) { return {saturate(c.r), saturate(c.g), saturate(c.b), saturate(c.a)}; }
HWY_INLINE Rgba operator*(const Rgba& a, const Rgba& b) { return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}; }

HWY_INLINE Rgba evaluate(const GradientRamp& ramp, Floats t) {
    Rgba color = splat(ramp.first);
    for (const GradientRamp::Step& step : ramp.steps) {
        const Floats u = saturate((t - step.start) * step.inverse_width);
        color = {color.r + u * step.change.r, color.g + u * step.change.g, color.b + u * step.change.b,
                 color.a + u * step.change.a};
    }
    return color;
}

// Keeps HSV's saturation and value, so greys stay as they are.
HWY_NOINLINE inline Rgba shift_hue(Rgba c, float turns) {
    const Floats value = maximum(maximum(c.r, c.g), c.b);
    const Floats chroma = value - minimum(minimum(c.r, c.g), c.b);
    const Mask red = hn::Eq(c.r, value), green = hn::Eq(c.g, value);
    const Floats sixths = select(red, c.g - c.b, select(green, c.b - c.r, c.r - c.g)) / maximum(chroma, splat(1e-12f)) +
                          select(red, splat(0), select(green, splat(2), splat(4))) + turns * 6;
    Floats channels[3];
    for (int i = 0; i < 3; ++i) {
        Floats k = sixths + static_cast<float>(5 - 2 * i);
        k = k - hn::Floor(k * (1.0f / 6)) * 6.0f;
        channels[i] = value - chroma * saturate(minimum(k, 4.0f - k));
    }
    return {channels[0], channels[1], channels[2], c.a};
}

template <int shift>
HWY_INLINE Floats unpack_channel(Uints packed) {
    return signed_to_float(hn::And(hn::ShiftRight<shift>(packed), splat_u32(255))) * (1.0f / 255);
}

HWY_INLINE Rgba unpack(Uints packed) {
    return {unpack_channel<0>(packed), unpack_channel<8>(packed), unpack_channel<16>(packed),
            unpack_channel<24>(packed)};
}

// Adding 2^23 rounds to a whole number and leaves it in the low bits.
HWY_INLINE Uints level_bits(Floats channel) { return bits_of(channel * 255.0f + 0x1p23f); }

// From the low byte of each.
HWY_INLINE Uints pack_levels(Uints r, Uints g, Uints b, Uints a) {
    return hn::Or(hn::Or(hn::And(r, splat_u32(255)), hn::ShiftLeft<8>(g)),
                  hn::Or(hn::ShiftLeft<16>(b), hn::ShiftLeft<24>(a)));
}

HWY_INLINE Uints pack(const Rgba& color) {
    return pack_levels(level_bits(color.r), level_bits(color.g), level_bits(color.b), level_bits(color.a));
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
