// Wavelet, Perlin and value noise. Only for *.simd.cpp files.
//
// Each is a sum over a cell's corners of (level + slope . offset) times one weight for each axis. So the
// axes can be blended away in turn, z then x then y, and a grid does each step only as often as its
// result changes. Points take the same steps, and so give the same bits.
#pragma once

#include "core/noise/lattice_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

// For the lower and upper corner along one axis: the weight, and the weight times the offset.
struct Weights {
    Floats level[2];
    Floats slope[2];
};

// What remains of the lattice when z is blended away, and when x is too.
struct Corner {
    Floats level, slope_x, slope_y;
};
struct Edge {
    Floats level, slope_y;
};

HWY_INLINE Floats blend(Floats lower, Floats upper, const Floats (&weights)[2]) {
    return lower * weights[0] + upper * weights[1];
}

HWY_INLINE Floats fade(Floats t) { return (t * t * t) * (t * (t * splat(6) - splat(15)) + splat(10)); }

HWY_INLINE Floats fade_rate(Floats t) {
    const Floats arch = t * (t - splat(1));
    return arch * arch * splat(30);
}

HWY_INLINE Uints xorshift(Uints v) {
    v = v + splat_u32(lattice::wavelet_increment);
    v = hn::Xor(v, hn::ShiftLeft<13>(v));
    v = hn::Xor(v, hn::ShiftRight<17>(v));
    return hn::Xor(v, hn::ShiftLeft<5>(v));
}

// v mod 20000 - 10000. Adding 2^23 rounds the quotient into a float's low bits; where it rounded up,
// the rest wraps below zero, and the minimum mends that.
HWY_INLINE Uints wavelet_draw(Uints v) {
    const Uints range = splat_u32(20000);
    const Floats quotient = signed_to_float(hn::ShiftRight<1>(v)) * splat(1e-4f) + splat(0x1p23f);
    const Uints rest = v - (bits_of(quotient) - bits_of(splat(0x1p23f))) * range;
    return hn::Min(rest, rest + range) - splat_u32(10000);
}

template <NoiseType type, int dimensions_>
struct SquareLattice {
    static constexpr int dimensions = dimensions_;
    static constexpr bool wavelet = type == NoiseType::wavelet;
    static constexpr bool has_slope = type != NoiseType::value;
    static constexpr bool has_level = !has_slope || dimensions == 3;

    Lattice on;
    bool turning;
    float k, square, cube; // a wavelet's window is k - square t^2 + cube t^3

    HWY_INLINE SquareLattice(const Layer& layer, const Lattice& lattice)
        : on(lattice), turning(layer.turning), k(layer.scale), square(3 / k), cube(2 / (k * k)) {}

    HWY_INLINE Floats window(Floats t) const { return splat(k) + t * t * (t * splat(cube) - splat(square)); }
    HWY_INLINE Floats window_rate(Floats t) const { return t * (t * splat(3 * cube) - splat(2 * square)); }

    HWY_INLINE Weights weights(Floats t) const {
        const Floats rest = splat(1) - t;
        const Floats upper = wavelet ? window(rest) * t : fade(t);
        const Floats lower = wavelet ? window(t) * rest : splat(1) - upper;
        return {{lower, upper}, {lower * t, upper * (t - splat(1))}};
    }

    // The derivative of weights().
    HWY_INLINE Weights rates(Floats t) const {
        const Floats rest = splat(1) - t;
        const Floats upper = wavelet ? window(rest) - window_rate(rest) * t : fade_rate(t);
        const Floats lower = wavelet ? window_rate(t) * rest - window(t) : hn::Neg(upper);
        const Weights plain = weights(t);
        return {{lower, upper}, {lower * t + plain.level[0], upper * (t - splat(1)) + plain.level[1]}};
    }

    HWY_INLINE Terms terms(Uints cell, int axis) const {
        if constexpr (!wavelet) return hash_terms(cell, axis, on);
        const Uints after = wrap_once(cell + splat_u32(1), on.period[axis]);
        if (axis != 0) return {cell, cell, after};
        return {cell, xorshift(cell + splat_u32(on.key)), xorshift(after + splat_u32(on.key))};
    }

    // A wavelet's hash in three steps, which rows take one at a time.
    static HWY_INLINE Uints wavelet_state(Uints x, Uints y) { return xorshift(x + y); }
    static HWY_INLINE Uints wavelet_first(Uints state) { return wavelet_draw(xorshift(state)); }
    HWY_INLINE Corner wavelet_corner(Uints a) const {
        const Floats p = signed_to_float(a) * splat(1e-4f);
        const Floats q = signed_to_float(wavelet_draw(xorshift(a + splat_u32(1)))) * splat(1e-4f);
        if (!turning) return {splat(0), p, q};
        const Floats sin = hn::Xor(splat(on.sin), from_bits(hn::ShiftLeft<31>(a))); // odd ones turn the other way
        return {splat(0), p * splat(on.cos) - q * sin, p * sin + q * splat(on.cos)};
    }

    HWY_INLINE Corner corner(Uints x, Uints y, const Terms& z, const Weights& wz) const {
        if constexpr (wavelet) return wavelet_corner(wavelet_first(wavelet_state(x, y)));
        if constexpr (dimensions == 2) {
            const Floats none = splat(0);
            const Uints hashed = hash(x, y, splat_u32(0));
            if constexpr (!has_slope) return {signed_to_float(hashed) * splat(lattice::per_int32), none, none};
            return {none, chosen(lattice::flat_slopes.along[0], hashed), chosen(lattice::flat_slopes.along[1], hashed)};
        }
        return between(hash_apart(x + y, z.own), hash_apart(x + y, z.after), wz);
    }

    // Blends two hashed lattice points along z.
    static HWY_INLINE Corner between(Uints lower, Uints upper, const Weights& wz) {
        const Floats none = splat(0);
        const Floats unit = splat(lattice::per_int32);
        if constexpr (!has_slope)
            return {blend(signed_to_float(lower) * unit, signed_to_float(upper) * unit, wz.level), none, none};
        const auto& slopes = lattice::solid_slopes.along;
        return {weighed(slopes[2], lower, wz.slope[0]) + weighed(slopes[2], upper, wz.slope[1]),
                weighed(slopes[0], lower, wz.level[0]) + weighed(slopes[0], upper, wz.level[1]),
                weighed(slopes[1], lower, wz.level[0]) + weighed(slopes[1], upper, wz.level[1])};
    }

    static HWY_INLINE Edge edge(const Corner& left, const Corner& right, const Weights& wx) {
        const Floats levels = blend(left.level, right.level, wx.level);
        const Floats slopes = blend(left.slope_x, right.slope_x, wx.slope);
        return {!has_slope  ? levels
                : has_level ? slopes + levels
                            : slopes,
                blend(left.slope_y, right.slope_y, wx.level)};
    }

    static HWY_INLINE Floats value(const Edge& lower, const Edge& upper, const Weights& wy) {
        const Floats levels = blend(lower.level, upper.level, wy.level);
        return has_slope ? levels + blend(lower.slope_y, upper.slope_y, wy.slope) : levels;
    }

    HWY_INLINE Floats value(const Terms (&cell)[3], const Weights& wx, const Weights& wy, const Weights& wz) const {
        const auto& [x, y, z] = cell;
        return value(edge(corner(x.own, y.own, z, wz), corner(x.after, y.own, z, wz), wx),
                     edge(corner(x.own, y.after, z, wz), corner(x.after, y.after, z, wz), wx), wy);
    }

    HWY_INLINE Sample at(const Site& site) const {
        const Terms cell[3] = {terms(site.cell[0], 0), terms(site.cell[1], 1), terms(site.cell[2], 2)};
        const Weights wx = weights(site.t[0]);
        const Weights wy = weights(site.t[1]);
        const Weights wz = weights(site.t[2]);
        return {value(cell, wx, wy, wz),
                {value(cell, rates(site.t[0]), wy, wz), value(cell, wx, rates(site.t[1]), wz),
                 value(cell, wx, wy, rates(site.t[2]))}};
    }
};

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
