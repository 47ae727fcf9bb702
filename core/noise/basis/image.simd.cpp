// An image's brightness times its alpha, from -1 to 1, filtered linearly. Beyond the picture its edges go on, or it
// repeats when the field tiles. Without pixels it is 0.
#include "core/noise/basis/pattern.hpp"

#include <bit>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

struct ImagePattern : Pattern {
    // The two nearest pixels along one axis, and the weight of the second.
    struct Taps {
        Uints first, second;
        Floats weight;
    };

    HWY_INLINE Taps taps(const LatticePoint& point, int axis, uint32_t size) const {
        const bool repeats = on.period[axis] != 0;
        const auto length = static_cast<float>(size);
        const Floats u = signed_to_float(point.cell[axis]) + point.t[axis];
        const Floats at = repeats ? fraction_of(u) * length : minimum(positive_part(u * length), splat(length - 1));
        const Floats whole = hn::Floor(at);
        const Uints first = wrap_once(truncated(whole), size);
        return {first, wrap_once(first + splat_u32(1), size), at - whole};
    }

    HWY_INLINE Floats brightness(Uints x, Uints y) const {
        const Pixels& image = *settings.pixels;
        alignas(64) uint32_t words[lanes];
        hn::Store(y * splat_u32(image.width) + x, du, words);
        for (uint32_t& word : words) std::memcpy(&word, image.rgba.data() + size_t{4} * word, 4);
        static_assert(std::endian::native == std::endian::little);
        const Uints rgba = hn::Load(du, words);
        const Uints byte = splat_u32(255);
        const Floats luma = signed_to_float(hn::And(rgba, byte)) * 0.2126f +
                            signed_to_float(hn::And(hn::ShiftRight<8>(rgba), byte)) * 0.7152f +
                            signed_to_float(hn::And(hn::ShiftRight<16>(rgba), byte)) * 0.0722f;
        return luma * signed_to_float(hn::ShiftRight<24>(rgba));
    }

    HWY_INLINE Floats along_row(const Taps& x, Uints y) const {
        const Floats left = brightness(x.first, y);
        return left + (brightness(x.second, y) - left) * x.weight;
    }

    HWY_INLINE Floats value(const LatticePoint& point) const {
        if (!settings.pixels) return splat(0);
        const Taps x = taps(point, 0, settings.pixels->width);
        const Taps y = taps(point, 1, settings.pixels->height);
        const Floats top = along_row(x, y.first);
        return (top + (along_row(x, y.second) - top) * y.weight) * (2.0f / (255 * 255)) - 1.0f;
    }
};

constexpr std::string_view image_glsl = R"glsl(
// Bind the image of the field "<name>" here: 8-bit RGBA that is not sRGB, with straight alpha and its top row first.
uniform highp sampler2D @_image;

float @_brightness(ivec2 pixel) {
    vec4 color = texelFetch(@_image, pixel % textureSize(@_image, 0), 0);
    return dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)) * color.a;
}

float @_basis($_Point point, uint key) {
    vec2 size = vec2(textureSize(@_image, 0));
    vec2 at = clamp((vec2(ivec2(point.cell)) + point.t) * size, vec2(0.0), size - 1.0);
[periodic]    at = mix(at, fract(point.t) * size, bvec2(point.period));
    ivec2 pixel = ivec2(at);
    vec2 weight = fract(at);
    return 2.0 * mix(mix(@_brightness(pixel), @_brightness(pixel + ivec2(1, 0)), weight.x),
                     mix(@_brightness(pixel + ivec2(0, 1)), @_brightness(pixel + 1), weight.x), weight.y) - 1.0;
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis image_basis{
    .keys = " image ",
    .planar = true,
    .spans_picture = true,
    .cost = 16,
    .in_2d = noise::pattern_kernels<noise::ImagePattern>(),
};

constinit const std::string_view image_glsl = noise::image_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
