// Warped grids of noise on a SquareLattice. Warped samples still stay near their neighbours, so a vector of columns
// hashes a window of lattice cells, one to a lane, and the rows below pick their corners from it by permuting. Only
// for *.simd.cpp files.
#pragma once

#include "core/noise/basis/square_lattice.hpp"
#include "core/noise/kernels/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

inline constexpr int window_width_bits = lanes == 16 ? 2 : lanes > 1 ? 1 : 0;
inline constexpr uint32_t window_width = 1 << window_width_bits; // in cells
inline constexpr uint32_t window_height = lanes / window_width;

// How many cells lie from `first` to `cell`, by the shorter way round a period.
HWY_INLINE Uints cells_from(uint32_t first, Uints cell, uint32_t period) {
    if (period == 0) return cell - splat_u32(first);
    return wrap_once(wrap_once(cell + splat_u32(period - first), period) + splat_u32(period / 2), period) -
           splat_u32(period / 2);
}

HWY_INLINE int32_t least_lane(Uints v) { return hn::GetLane(hn::MinOfLanes(di, hn::BitCast(di, v))); }
HWY_INLINE int32_t greatest_lane(Uints v) { return hn::GetLane(hn::MaxOfLanes(di, hn::BitCast(di, v))); }

HWY_INLINE Corner permute_corner(const Corner& corner, Uints index) {
    return {permute(corner.level, index), permute(corner.gradient_x, index), permute(corner.gradient_y, index)};
}

// The four corners of each cell of the window whose first cell is (x, y), before wrapping.
template <class Basis>
HWY_INLINE void hash_window(const Basis& basis, uint32_t x, uint32_t y, LatticeCoord z, Corner (&corners)[4]) {
    const HashTerms tx =
        basis.terms(wrap_any(hn::And(iota(0), splat_u32(window_width - 1)) + splat_u32(x), basis.on.period[0]), 0);
    const HashTerms ty =
        basis.terms(wrap_any(hn::ShiftRight<window_width_bits>(iota(0)) + splat_u32(y), basis.on.period[1]), 1);
    const HashTerms tz = basis.terms(splat_u32(z.cell), 2);
    const Weights wz = basis.weights(splat(z.t));
    corners[0] = basis.corner(tx.own, ty.own, tz, wz);
    corners[1] = basis.corner(tx.after, ty.own, tz, wz);
    corners[2] = basis.corner(tx.own, ty.after, tz, wz);
    corners[3] = basis.corner(tx.after, ty.after, tz, wz);
}

// One octave's rows, as the lattice sees them before they are displaced.
struct WindowRows {
    alignas(64) uint32_t cell[max_block_rows];
    alignas(64) uint32_t from_top[max_block_rows]; // in cells
    alignas(64) float t[max_block_rows];
    LatticeCoord z;
    GridOffsets offsets; // scaled to the lattice
};

// For a vector whose samples lie too far apart for one window. `at` indexes the offsets.
template <class Basis>
HWY_NOINLINE Floats value_without_window(const Basis& basis, const OctaveCache& columns, size_t column,
                                         const WindowRows& rows, uint32_t row, size_t at) {
    LatticePoint point{{hn::Load(du, columns.cell + column), splat_u32(rows.cell[row]), splat_u32(rows.z.cell)},
                       {hn::Load(df, columns.t + column), splat(rows.t[row]), splat(rows.z.t)}};
    for (int axis = 0; axis < 2; ++axis)
        if (const float* offsets = rows.offsets.values[axis])
            move_coord(hn::Load(df, offsets + at) * rows.offsets.scale[axis], basis.on.period[axis], point.cell[axis],
                       point.t[axis]);
    return basis.at(point).value;
}

// Splits t + offsets * scale into whole cells, as shifter_bits more than their number, and the rest.
HWY_INLINE Uints split_displaced(const float* offsets, size_t at, float scale, Floats& t) {
    if (!offsets) return splat_u32(shifter_bits);
    const Floats moved = hn::Load(df, offsets + at) * scale + t;
    const Floats whole = hn::Floor(moved);
    t = moved - whole;
    return bits_of(whole + shifter);
}

HWY_INLINE bool is_in_window(Uints x, Uints y) {
    const Uints outside = window_width == window_height ? hn::And(hn::Or(x, y), splat_u32(~(window_width - 1)))
                                                        : hn::Or(hn::And(x, splat_u32(~(window_width - 1))),
                                                                 hn::And(y, splat_u32(~(window_height - 1))));
    return hn::AllTrue(du, outside == splat_u32(0));
}

template <class Basis>
HWY_INLINE void sweep_window_column(const Basis& basis, const OctaveSum& sum, size_t octave, const GridRows& grid,
                                    const OctaveCache& columns, size_t column, const WindowRows& rows) {
    const GridOffsets offsets = rows.offsets; // copies, which the stores below cannot alias
    const Fractal fractal = sum.fractal;
    const float weight = sum.octaves[octave].weight;
    const Floats column_t = hn::Load(df, columns.t + column);

    // Added to the results of split_displaced(), these count cells from the window's first. They start with no window.
    const Uints from_left = cells_from(columns.cell[column], hn::Load(du, columns.cell + column), basis.on.period[0]);
    Uints x_shift = from_left - splat_u32(shifter_bits);
    Uints y_shift = splat_u32(0 - shifter_bits);
    bool has_window = false;
    Corner window[4];
    for (Corner& corner : window) corner = {splat(0), splat(0), splat(0)};

    float* out = grid.out + column;
    size_t at = column;
    for (uint32_t row = 0; row < grid.count; ++row, out += grid.stride, at += grid.width) {
        Floats tx = column_t;
        Floats ty = splat(rows.t[row]);
        const Uints whole_x = split_displaced(offsets.values[0], at, offsets.scale[0], tx);
        const Uints whole_y =
            split_displaced(offsets.values[1], at, offsets.scale[1], ty) + splat_u32(rows.from_top[row]);
        Uints x = whole_x + x_shift;
        Uints y = whole_y + y_shift;
        bool fits = has_window && is_in_window(x, y);
        if (HWY_UNLIKELY(!fits)) {
            // Centred across, and with all its spare room below, where the next rows are likely to go.
            x = whole_x + from_left - splat_u32(shifter_bits);
            y = whole_y - splat_u32(shifter_bits);
            const int64_t left = (int64_t{least_lane(x)} + greatest_lane(x) + 2 - window_width) >> 1;
            const int64_t top = least_lane(y);
            x = x - splat_u32(static_cast<uint32_t>(left));
            y = y - splat_u32(static_cast<uint32_t>(top));
            fits = std::abs(left) < 1 << 20 && std::abs(top) < 1 << 20 && is_in_window(x, y);
            if (fits) {
                hash_window(basis, columns.cell[column] + static_cast<uint32_t>(left),
                            rows.cell[0] + static_cast<uint32_t>(top), rows.z, window);
                x_shift = x - whole_x;
                y_shift = y - whole_y;
                has_window = true;
            }
        }
        Floats value;
        if (HWY_LIKELY(fits)) {
            const Uints index = x + hn::ShiftLeft<window_width_bits>(y);
            const Weights wx = basis.weights(tx);
            value = Basis::value(Basis::edge(permute_corner(window[0], index), permute_corner(window[1], index), wx),
                                 Basis::edge(permute_corner(window[2], index), permute_corner(window[3], index), wx),
                                 basis.weights(ty));
        } else {
            value = value_without_window(basis, columns, column, rows, row, at);
            has_window = false;
        }
        hn::StoreU((octave == 0 ? splat(0) : hn::LoadU(df, out)) + folded(fractal, value) * weight, df, out);
    }
}

template <class Basis>
bool sweep_windows(const OctaveSum& sum, size_t index, const GridRows& given, const OctaveCache& columns,
                   const GridOffsets& offsets) {
    const GridRows grid = given; // a copy, which the stores below cannot alias
    const Octave& octave = sum.octaves[index];
    // A warp can double the spread of a vector's samples, and windows must last for some rows.
    const auto sample_step = static_cast<float>(std::abs(grid.spacing * octave.axes[0].frequency));
    if (grid.count < 4 || !(sample_step * lanes <= 0.3f * window_width)) return false;

    const Basis basis(sum, lattice_of(sum, octave, grid.channel, grid.z));
    WindowRows rows;
    rows.z = to_lattice(octave.axes[2], grid.z);
    rows.offsets = offsets;
    for (int axis = 0; axis < 2; ++axis) rows.offsets.scale[axis] *= static_cast<float>(octave.axes[axis].frequency);
    to_lattice(octave.axes[1], grid.y, grid.y_scale, grid.y_origin, whole_vectors(grid.count), rows.cell, rows.t);
    for (uint32_t i = 0; i < grid.count; i += lanes)
        hn::Store(cells_from(rows.cell[0], hn::Load(du, rows.cell + i), basis.on.period[1]), du, rows.from_top + i);
    for (size_t column = 0; column < grid.width; column += lanes)
        sweep_window_column(basis, sum, index, grid, columns, column, rows);
    return true;
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
