// Wavelet noise: the classic construction of Perlin noise, with a cubic window and a hash of its own.
#include "core/base/math.hpp"
#include "core/noise/kernels/row_sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

HWY_INLINE Uints xorshift(Uints v) {
    v = v + splat_u32(2463534242u);
    v = hn::Xor(v, hn::ShiftLeft<13>(v));
    v = hn::Xor(v, hn::ShiftRight<17>(v));
    return hn::Xor(v, hn::ShiftLeft<5>(v));
}

// v mod 20000 - 10000. Adding 2^23 rounds the quotient into a float's low bits; where it rounded up,
// the rest wraps below zero, and the minimum corrects that.
HWY_INLINE Uints wavelet_draw(Uints v) {
    const Uints range = splat_u32(20000);
    const Floats quotient = signed_to_float(hn::ShiftRight<1>(v)) * splat(1e-4f) + splat(0x1p23f);
    const Uints rest = v - (bits_of(quotient) - bits_of(splat(0x1p23f))) * range;
    return hn::Min(rest, rest + range) - splat_u32(10000);
}

struct WaveletCorners {
    static constexpr int dimensions = 2;
    static constexpr bool has_gradient = true;
    static constexpr bool has_level = false;
    static constexpr bool hashes_in_stages = true;
    static constexpr bool has_windows = false;

    Lattice on;
    float k, square, cube; // the window is k - square t^2 + cube t^3
    bool turning;
    float cos = 1; // of the angle that the gradients have turned through
    float sin = 0;

    HWY_INLINE WaveletCorners(const OctaveSum& sum, const Lattice& lattice)
        : on(lattice), k(sum.settings->scale), square(3 / k), cube(2 / (k * k)), turning(sum.cycles) {
        if (!turning) return;
        const SinCos angle = sin_cos_turns(lattice.phase);
        cos = static_cast<float>(angle.cos);
        sin = static_cast<float>(angle.sin);
    }

    HWY_INLINE Floats cubic(Floats t) const { return splat(k) + t * t * (t * splat(cube) - splat(square)); }
    HWY_INLINE Floats cubic_rate(Floats t) const { return t * (t * splat(3 * cube) - splat(2 * square)); }

    HWY_INLINE CornerPair window(Floats t) const {
        const Floats rest = splat(1) - t;
        return {cubic(t) * rest, cubic(rest) * t};
    }

    HWY_INLINE CornerPair window_rate(Floats t) const {
        const Floats rest = splat(1) - t;
        return {cubic_rate(t) * rest - cubic(t), cubic(rest) - cubic_rate(rest) * t};
    }

    HWY_INLINE HashTerms terms(Uints cell, int axis) const {
        const Uints after = wrap_once(cell + splat_u32(1), on.period[axis]);
        if (axis != 0) return {cell, cell, after};
        return {cell, xorshift(cell + splat_u32(on.key)), xorshift(after + splat_u32(on.key))};
    }

    static HWY_INLINE Uints first_stage(Uints x, Uints y) { return xorshift(x + y); }
    static HWY_INLINE Uints second_stage(Uints state) { return wavelet_draw(xorshift(state)); }
    HWY_INLINE Corner last_stage(Uints a) const {
        const Floats p = signed_to_float(a) * splat(1e-4f);
        const Floats q = signed_to_float(wavelet_draw(xorshift(a + splat_u32(1)))) * splat(1e-4f);
        if (!turning) return {splat(0), p, q};
        const Floats own_sin = hn::Xor(splat(sin), from_bits(hn::ShiftLeft<31>(a))); // odd ones turn the other way
        return {splat(0), p * splat(cos) - q * own_sin, p * own_sin + q * splat(cos)};
    }

    HWY_INLINE Corner corner(Uints x, Uints y, const HashTerms&, const Weights&) const {
        return last_stage(second_stage(first_stage(x, y)));
    }
};

double scale_wavelet_gradient(double rms, const FieldDesc& desc) { return rms * desc.scale * desc.scale; }

constexpr std::string_view wavelet_glsl = R"glsl(
uint @_xorshift(uint v) {
    v += 2463534242u;
    v ^= v << 13;
    v ^= v >> 17;
    return v ^ (v << 5);
}

int @_draw(uint v) {
    return int(@_xorshift(v) % 20000u) - 10000;
}

float @_basis($_Point point, uint key) {
    const float k = <scale>;
[moving]    vec2 turn = $_turn(point.t.z);
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 corner = ivec2(i & 1, i >> 1);
[!moving]        uvec2 cell = $_neighbour(point, corner);
[moving]        uvec3 cell = $_neighbour(point, ivec3(corner, 0));
        int drawn = @_draw(@_xorshift(@_xorshift(key + cell.x) + cell.y));
        vec2 gradient = vec2(drawn, @_draw(uint(drawn + 1))) * 0.0001;
[moving]        gradient = $_rotate(gradient, (drawn & 1) == 0 ? turn : vec2(turn.x, -turn.y));
        vec2 offset = point.t.xy - vec2(corner);
        vec2 d = abs(offset);
        vec2 weight = (k + d * d * (d * (2.0 / (k * k)) - 3.0 / k)) * (1.0 - d);
        sum += weight.x * weight.y * dot(gradient, offset);
    }
    return sum;
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis wavelet_basis{
    .keys = " seed octaves speed scale ",
    .planar = true,
    .same_octaves = true,
    .zero_mean = true,
    .gradient_at_corners = true,
    // A quarter turn changes a wavelet about as much as a cell's travel, so a whole turn takes four.
    .in_2d = noise::row_kernels<noise::SquareLattice<noise::WaveletCorners>>(0.265, {1, 1, 4}),
    .scale_gradient = noise::scale_wavelet_gradient,
};

constinit const std::string_view wavelet_glsl = noise::wavelet_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
