// Simplex noise. Only for *.simd.cpp files.
//
// The simplex lattices of 2D and 3D are both the corners and centres of a grid of boxes. Seen that
// way they need no skew, and repeat after any whole number of cells.
#pragma once

#include "core/noise/lattice_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

template <int dimensions_>
struct Simplex {
    static constexpr int dimensions = dimensions_;

    Lattice on;

    HWY_INLINE Simplex(const Layer&, const Lattice& lattice) : on(lattice) {}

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

    HWY_INLINE Nearby nearby(const Site& site, int axis) const {
        const Terms terms = hash_terms(site.cell[axis], axis, on);
        const Uints centre_key = splat_u32(axis == 0 ? lattice::centre_key : 0);
        const Floats t = site.t[axis];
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

    static HWY_INLINE Sample share(const Vertex& x, const Vertex& y, const Vertex& z) {
        constexpr bool solid = dimensions == 3;
        const auto& table = (solid ? lattice::solid_slopes : lattice::flat_slopes).along;
        const Uints hashed = hash(x.term, y.term, solid ? z.term : splat_u32(0));
        const Floats g[3] = {chosen(table[0], hashed), chosen(table[1], hashed), chosen(table[2], hashed)};
        const Floats d[3] = {x.offset, solid ? y.offset : y.offset * splat(lattice::simplex_height), z.offset};
        Floats room = splat(lattice::simplex_reach_squared[solid]) - d[0] * d[0] - d[1] * d[1];
        Floats along = g[0] * d[0] + g[1] * d[1];
        if constexpr (solid) {
            room = room - d[2] * d[2];
            along = along + g[2] * d[2];
        }
        room = hn::Max(room, splat(0));
        const Floats squared = room * room;
        const Floats weight = squared * squared;
        const Floats fall = squared * room * along * splat(8);
        return {weight * along,
                {weight * g[0] - fall * d[0], weight * g[1] - fall * d[1], weight * g[2] - fall * d[2]}};
    }

    static HWY_INLINE Sample plus(const Sample& a, const Sample& b) {
        return {a.value + b.value, {a.slope[0] + b.slope[0], a.slope[1] + b.slope[1], a.slope[2] + b.slope[2]}};
    }

    // A triangle's third vertex is the next corner or the next centre along x.
    static HWY_INLINE Sample rest_of_triangle(const Nearby& x, const Nearby& y) {
        const Mask corner = x.distance > y.distance;
        return share(either(corner, x.next_corner, x.next_centre), either(corner, y.corner, y.centre), y.corner);
    }

    // A tetrahedron has the next corner along the axis where the point is farthest from the first,
    // and the next centre along the axis where it is nearest.
    static HWY_INLINE Sample rest_of_tetrahedron(const Nearby& x, const Nearby& y, const Nearby& z) {
        const Mask x_over_y = x.distance > y.distance;
        const Mask z_far = z.distance > hn::Max(x.distance, y.distance);
        const Mask z_near = z.distance < hn::Min(x.distance, y.distance);
        return plus(share(either(hn::AndNot(z_far, x_over_y), x.next_corner, x.corner),
                          either(hn::Or(z_far, x_over_y), y.corner, y.next_corner),
                          either(z_far, z.next_corner, z.corner)),
                    share(either(hn::Or(z_near, x_over_y), x.centre, x.next_centre),
                          either(hn::AndNot(z_near, x_over_y), y.next_centre, y.centre),
                          either(z_near, z.next_centre, z.centre)));
    }

    HWY_INLINE Sample at(const Site& site) const {
        const Nearby x = nearby(site, 0);
        const Nearby y = nearby(site, 1);
        const Nearby z = nearby(site, 2);
        const Sample sum = plus(plus(share(x.corner, y.corner, z.corner), share(x.centre, y.centre, z.centre)),
                                dimensions == 3 ? rest_of_tetrahedron(x, y, z) : rest_of_triangle(x, y));
        constexpr float gain = lattice::simplex_gain[dimensions - 2];
        constexpr float gain_y = dimensions == 3 ? gain : gain * lattice::simplex_height;
        return {sum.value * splat(gain),
                {sum.slope[0] * splat(gain), sum.slope[1] * splat(gain_y), sum.slope[2] * splat(gain)}};
    }

    // Down a column of a 2D grid, the same four vertices matter for half a cell, and only y changes.
    struct Fixed {
        Floats room, along, slope_y; // the first two without the part that y adds
    };
    struct Column {
        Fixed corner, centre, next_corner, next_centre;
        Floats distance_x;
        float corner_y;
    };

    static HWY_INLINE bool same_column(Place a, Place b) { return a.cell == b.cell && (a.t > 0.5f) == (b.t > 0.5f); }

    static HWY_INLINE Fixed fixed(const Vertex& x, const Vertex& y) {
        const Uints hashed = hash(x.term, y.term, splat_u32(0));
        return {splat(lattice::simplex_reach_squared[0]) - x.offset * x.offset,
                chosen(lattice::flat_slopes.along[0], hashed) * x.offset,
                chosen(lattice::flat_slopes.along[1], hashed)};
    }

    HWY_INLINE void start_column(const Site& site, Column& column) const {
        const Nearby x = nearby(site, 0);
        const Nearby y = nearby(site, 1);
        column = {fixed(x.corner, y.corner),
                  fixed(x.centre, y.centre),
                  fixed(x.next_corner, y.corner),
                  fixed(x.next_centre, y.centre),
                  x.distance,
                  hn::GetLane(site.t[1]) > 0.5f ? 1.0f : 0.0f};
    }

    static HWY_INLINE Floats share(const Fixed& vertex, Floats dy) {
        const Floats room = hn::Max(vertex.room - dy * dy, splat(0));
        const Floats squared = room * room;
        return squared * squared * (vertex.along + vertex.slope_y * dy);
    }

    static HWY_INLINE Floats down_column(const Column& column, float t) {
        const Floats from_corner = splat(t) - splat(column.corner_y);
        const Floats corner_dy = from_corner * splat(lattice::simplex_height);
        const Floats centre_dy = (splat(t) - splat(0.5f)) * splat(lattice::simplex_height);
        const Floats third = select(column.distance_x > hn::Abs(from_corner), share(column.next_corner, corner_dy),
                                    share(column.next_centre, centre_dy));
        return (share(column.corner, corner_dy) + share(column.centre, centre_dy) + third) *
               splat(lattice::simplex_gain[0]);
    }
};

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
