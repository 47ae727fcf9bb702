// The lattice of simplex noise. Only for *.simd.cpp files.
//
// The simplex lattices of 2D and 3D are both the corners and centres of a grid of boxes. Seen that
// way they need no skew, and repeat after any whole number of cells.
#pragma once

#include "core/noise/basis/lattice_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

struct SimplexLattice {
    Lattice on;

    // A vertex as one axis sees it.
    struct Vertex {
        Uints term;
        Floats offset;
    };

    // The nearest corner and centre along one axis, and the next nearest of each.
    struct Nearby {
        Vertex corner, next_corner, centre, next_centre;
        Floats distance; // from the corner
    };

    static HWY_INLINE Vertex either(Mask mask, const Vertex& yes, const Vertex& no) {
        return {select(mask, yes.term, no.term), select(mask, yes.offset, no.offset)};
    }

    HWY_INLINE Nearby nearby(const LatticePoint& point, int axis) const {
        const HashTerms terms = hash_terms(point.cell[axis], axis, on);
        const Uints centre_key = splat_u32(axis == 0 ? lattice::centre_key : 0);
        const Floats t = point.t[axis];
        const Mask high = t > splat(0.5f);
        const Vertex lower{terms.own, t};
        const Vertex upper{terms.after, t - splat(1)};
        const Vertex corner = either(high, upper, lower);
        return {corner,
                either(high, lower, upper),
                {terms.own + centre_key, t - splat(0.5f)},
                {select(high, terms.after, terms.before) + centre_key, t + select(high, splat(-1.5f), splat(0.5f))},
                hn::Abs(corner.offset)};
    }

    static HWY_INLINE Sample plus(const Sample& a, const Sample& b) {
        return {a.value + b.value, {a.slope[0] + b.slope[0], a.slope[1] + b.slope[1], a.slope[2] + b.slope[2]}};
    }

    // Whether two rows of a grid have the same nearby vertices.
    static HWY_INLINE bool same_column(LatticeCoord a, LatticeCoord b) {
        return a.cell == b.cell && (a.t > 0.5f) == (b.t > 0.5f);
    }
};

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
