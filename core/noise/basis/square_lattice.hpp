// What wavelet, Perlin and value noise share. Only for *.simd.cpp files.
//
// Each is a sum over a cell's corners of (level + gradient . offset) times one weight for each axis. So the
// axes can be blended away in turn, z then x then y, and a grid does each step only as often as its
// result changes. Points take the same steps, and so give the same bits.
#pragma once

#include "core/noise/basis/lattice_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

// For the lower and upper corner along one axis: the weight, and the weight times the offset.
struct Weights {
    Floats level[2];
    Floats slope[2];
};

struct CornerPair {
    Floats lower, upper;
};

// What remains of the lattice when z is blended away, and when x is too.
struct Corner {
    Floats level, gradient_x, gradient_y;
};
struct Edge {
    Floats level, gradient_y;
};

HWY_INLINE Floats blend(Floats lower, Floats upper, const Floats (&weights)[2]) {
    return lower * weights[0] + upper * weights[1];
}

template <bool has_gradient>
HWY_INLINE Floats blend_edges(const Edge& lower, const Edge& upper, const Weights& wy) {
    const Floats levels = blend(lower.level, upper.level, wy.level);
    return has_gradient ? levels + blend(lower.gradient_y, upper.gradient_y, wy.slope) : levels;
}

HWY_INLINE Floats fade(Floats t) { return (t * t * t) * (t * (t * splat(6) - splat(15)) + splat(10)); }

HWY_INLINE Floats fade_rate(Floats t) {
    const Floats arch = t * (t - splat(1));
    return arch * arch * splat(30);
}

// Quintic weights and the usual hash, for the corners of Perlin and value noise.
struct QuinticCorners {
    static constexpr bool hashes_in_stages = false;
    static constexpr bool has_windows = false; // kernels/window_sweep.hpp, which is large

    Lattice on;

    HWY_INLINE QuinticCorners(const OctaveSum&, const Lattice& lattice) : on(lattice) {}

    // The weights of the lower and upper corner, and their derivatives.
    static HWY_INLINE CornerPair window(Floats t) { return {splat(1) - fade(t), fade(t)}; }
    static HWY_INLINE CornerPair window_rate(Floats t) { return {hn::Neg(fade_rate(t)), fade_rate(t)}; }

    HWY_INLINE HashTerms terms(Uints cell, int axis) const { return hash_terms(cell, axis, on); }
};

// `Corners` is like QuinticCorners, and adds `dimensions`, `has_level`, `has_gradient` and corner().
template <class Corners>
struct SquareLattice : Corners {
    using Corners::corner;
    using Corners::has_gradient;
    using Corners::has_level;
    using Corners::terms;

    HWY_INLINE SquareLattice(const OctaveSum& sum, const Lattice& lattice) : Corners(sum, lattice) {}

    HWY_INLINE Weights weights(Floats t) const {
        const CornerPair w = this->window(t);
        return {{w.lower, w.upper}, {w.lower * t, w.upper * (t - splat(1))}};
    }

    // The derivative of weights().
    HWY_INLINE Weights rates(Floats t) const {
        const CornerPair rate = this->window_rate(t);
        const CornerPair w = this->window(t);
        return {{rate.lower, rate.upper}, {rate.lower * t + w.lower, rate.upper * (t - splat(1)) + w.upper}};
    }

    static HWY_INLINE Edge edge(const Corner& left, const Corner& right, const Weights& wx) {
        const Floats levels = blend(left.level, right.level, wx.level);
        const Floats gradients = blend(left.gradient_x, right.gradient_x, wx.slope);
        return {!has_gradient ? levels
                : has_level   ? gradients + levels
                              : gradients,
                blend(left.gradient_y, right.gradient_y, wx.level)};
    }

    static HWY_INLINE Floats value(const Edge& lower, const Edge& upper, const Weights& wy) {
        return blend_edges<has_gradient>(lower, upper, wy);
    }

    HWY_INLINE Floats value(const HashTerms (&cell)[3], const Weights& wx, const Weights& wy, const Weights& wz) const {
        const auto& [x, y, z] = cell;
        return value(edge(corner(x.own, y.own, z, wz), corner(x.after, y.own, z, wz), wx),
                     edge(corner(x.own, y.after, z, wz), corner(x.after, y.after, z, wz), wx), wy);
    }

    HWY_INLINE Sample at(const LatticePoint& point) const {
        const HashTerms cell[3] = {terms(point.cell[0], 0), terms(point.cell[1], 1), terms(point.cell[2], 2)};
        const Weights wx = weights(point.t[0]);
        const Weights wy = weights(point.t[1]);
        const Weights wz = weights(point.t[2]);
        return {value(cell, wx, wy, wz),
                {value(cell, rates(point.t[0]), wy, wz), value(cell, wx, rates(point.t[1]), wz),
                 value(cell, wx, wy, rates(point.t[2]))}};
    }
};

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
