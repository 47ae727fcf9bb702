// Cellular noise: distances to the nearest of one point in each cell. Only for *.simd.cpp files.
#pragma once

#include "core/noise/lattice_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

template <int dimensions_>
struct Cellular {
    static constexpr int dimensions = dimensions_;

    Lattice on;
    CellFeature feature;
    float jitter; // per unit of a signed hash

    HWY_INLINE Cellular(const Layer& layer, const Lattice& lattice)
        : on(lattice), feature(layer.feature), jitter(layer.jitter * lattice::cell_jitter * lattice::per_int32) {}

    // A cell along one axis: its term in the hash, and the offset from its centre.
    struct Cell {
        Uints term;
        Floats offset;
    };
    struct Cells {
        Cell at[3];
    };

    struct Found {
        Floats squared;
        Floats x, y, z; // zero while nothing is within reach, so that the slope is zero too
    };

    static HWY_INLINE Found nothing() {
        return {splat(lattice::cell_reach * lattice::cell_reach), splat(0), splat(0), splat(0)};
    }

    HWY_INLINE Cells cells(const Site& site, int axis) const {
        const Terms terms = hash_terms(site.cell[axis], axis, on);
        const Floats t = site.t[axis];
        return {{{terms.before, t + splat(0.5f)}, {terms.own, t - splat(0.5f)}, {terms.after, t - splat(1.5f)}}};
    }

    static HWY_INLINE Found nearer(const Found& a, const Found& b) {
        const Mask take = b.squared < a.squared;
        return {hn::Min(a.squared, b.squared), select(take, b.x, a.x), select(take, b.y, a.y), select(take, b.z, a.z)};
    }

    static HWY_INLINE Found farther(const Found& a, const Found& b) {
        const Mask keep = b.squared < a.squared;
        return {hn::Max(a.squared, b.squared), select(keep, a.x, b.x), select(keep, a.y, b.y), select(keep, a.z, b.z)};
    }

    // How far a cell's point lies from its centre.
    HWY_INLINE Found scattered(const Cell& x, const Cell& y, const Cell& z) const {
        const Uints hashed = hash(x.term, y.term, dimensions == 3 ? z.term : splat_u32(0));
        return {splat(0), signed_to_float(hashed) * splat(jitter),
                signed_to_float(hn::ShiftLeft<11>(hashed)) * splat(jitter),
                signed_to_float(hn::ShiftLeft<22>(hashed)) * splat(jitter)};
    }

    HWY_INLINE void visit(const Cell& x, const Cell& y, const Cell& z, Found& first, Found& second) const {
        const Found moved = scattered(x, y, z);
        Found point{splat(0), x.offset - moved.x, y.offset - moved.y, z.offset - moved.z};
        point.squared = point.x * point.x + point.y * point.y;
        if constexpr (dimensions == 3) point.squared = point.squared + point.z * point.z;
        second = nearer(second, farther(first, point));
        first = nearer(first, point);
    }

    static HWY_INLINE Sample distance(const Found& found) {
        const Floats length = hn::Sqrt(found.squared);
        const Floats per_length = splat(lattice::cell_gain) / hn::Max(length, splat(1e-6f));
        return {length, {found.x * per_length, found.y * per_length, found.z * per_length}};
    }

    HWY_INLINE Sample at(const Site& site) const {
        const Cells x = cells(site, 0);
        const Cells y = cells(site, 1);
        const Cells z = cells(site, 2);
        Found first = nothing();
        Found second = nothing();
        HIBANA_UNROLL(1)
        for (int k = 0; k < (dimensions == 3 ? 3 : 1); ++k) {
            HIBANA_UNROLL(1)
            for (const Cell& row : y.at) {
                visit(x.at[0], row, z.at[k], first, second);
                visit(x.at[1], row, z.at[k], first, second);
                visit(x.at[2], row, z.at[k], first, second);
            }
        }
        return feature_of(first, second);
    }

    // Down a column of a grid, the same points are met until the next cell, and only y changes.
    static constexpr int points = dimensions == 3 ? 27 : 9;
    struct Column {
        Floats x_squared[points], moved_y[points], z_squared[dimensions == 3 ? points : 1];
    };

    static HWY_INLINE bool same_column(Place a, Place b) { return a.cell == b.cell; }

    HWY_INLINE void start_column(const Site& site, Column& column) const {
        const Cells x = cells(site, 0);
        const Cells y = cells(site, 1);
        const Cells z = cells(site, 2);
        HIBANA_UNROLL(1)
        for (int layer = 0; layer < points / 9; ++layer) {
            HIBANA_UNROLL(9)
            for (int i = 0; i < 9; ++i) {
                const Found moved = scattered(x.at[i % 3], y.at[i / 3], z.at[layer]);
                const Floats dx = x.at[i % 3].offset - moved.x;
                const Floats dz = z.at[layer].offset - moved.z;
                column.x_squared[layer * 9 + i] = dx * dx;
                column.moved_y[layer * 9 + i] = moved.y;
                if constexpr (dimensions == 3) column.z_squared[layer * 9 + i] = dz * dz;
            }
        }
    }

    HWY_INLINE Floats down_column(const Column& column, float t) const {
        return feature == CellFeature::f1 ? search<false>(column, t) : search<true>(column, t);
    }

    template <bool needs_second>
    HWY_INLINE Floats search(const Column& column, float t) const {
        const Floats offsets[3] = {splat(t) + splat(0.5f), splat(t) - splat(0.5f), splat(t) - splat(1.5f)};
        Found first = nothing();
        Found second = nothing();
        HIBANA_UNROLL(1)
        for (int layer = 0; layer < points; layer += 9) {
            HIBANA_UNROLL(9)
            for (int i = 0; i < 9; ++i) {
                const Floats dy = offsets[i / 3] - column.moved_y[layer + i];
                Floats squared = column.x_squared[layer + i] + dy * dy;
                if constexpr (dimensions == 3) squared = squared + column.z_squared[layer + i];
                if constexpr (needs_second) second.squared = hn::Min(second.squared, hn::Max(first.squared, squared));
                first.squared = hn::Min(first.squared, squared);
            }
        }
        return feature_of(first, second).value;
    }

    HWY_INLINE Sample feature_of(const Found& first, const Found& second) const {
        Sample result = feature == CellFeature::f1 ? distance(first) : distance(second);
        if (feature == CellFeature::edges) {
            const Sample near = distance(first);
            result = {
                result.value - near.value,
                {result.slope[0] - near.slope[0], result.slope[1] - near.slope[1], result.slope[2] - near.slope[2]}};
        }
        result.value = result.value * splat(lattice::cell_gain) - splat(1);
        return result;
    }
};

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
