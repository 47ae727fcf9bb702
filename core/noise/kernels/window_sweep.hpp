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

// One octave's rows, as the lattice sees them before they are displaced.
struct WindowRows {
    alignas(64) uint32_t cell[max_block_rows];
    alignas(64) uint32_t from_top[max_block_rows]; // in cells
    alignas(64) float t[max_block_rows];
    LatticeCoord z;
    GridOffsets offsets; // scaled to the lattice
    Fractal fractal;
    float weight;
    bool is_first;
};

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

// One vector of columns, on its way down the rows.
template <class Basis>
struct WindowSweep {
    const Basis& basis;
    const GridRows& grid;
    const WindowRows& rows;
    const OctaveCache& columns;
    size_t column;

    Corner corners[4]; // of each of the window's cells
    Uints x_shift;     // added to the results of split(), these count cells from the window's first
    Uints y_shift;

    HWY_INLINE WindowSweep(const Basis& of, const GridRows& in, const WindowRows& down, const OctaveCache& cache,
                           size_t first)
        : basis(of), grid(in), rows(down), columns(cache), column(first) {}

    // Gives whole cells as split_displaced() does, counted from each column's own and from the top row's.
    HWY_INLINE LatticePoint split(uint32_t row) const {
        const GridOffsets& offsets = rows.offsets;
        const size_t at = size_t{row} * grid.width + column;
        Floats tx = hn::Load(df, columns.t + column);
        Floats ty = splat(rows.t[row]);
        const Uints x = split_displaced(offsets.values[0], at, offsets.scale[0], tx);
        const Uints y = split_displaced(offsets.values[1], at, offsets.scale[1], ty) + splat_u32(rows.from_top[row]);
        return {{x, y, y}, {tx, ty, ty}};
    }

    // Centres the window across a row, with its spare room below, where the next rows are likely to go. False if the
    // row's samples lie too far apart for one.
    HWY_INLINE bool place_window(uint32_t row) {
        LatticePoint point = split(row);
        const uint32_t(&period)[3] = basis.on.period;
        x_shift =
            cells_from(columns.cell[column], hn::Load(du, columns.cell + column), period[0]) - splat_u32(shifter_bits);
        const Uints x = point.cell[0] + x_shift;
        const int64_t left = (int64_t{least_lane(x)} + greatest_lane(x) + 2 - window_width) >> 1;
        const int64_t top = least_lane(point.cell[1] - splat_u32(shifter_bits));
        x_shift = x_shift - splat_u32(static_cast<uint32_t>(left));
        y_shift = splat_u32(0 - shifter_bits - static_cast<uint32_t>(top));
        if (std::abs(left) > 1 << 20 || std::abs(top) > 1 << 20 ||
            !is_in_window(point.cell[0] + x_shift, point.cell[1] + y_shift))
            return false;

        const Uints cell_x = hn::And(iota(0), splat_u32(window_width - 1)) +
                             splat_u32(columns.cell[column] + static_cast<uint32_t>(left));
        const Uints cell_y =
            hn::ShiftRight<window_width_bits>(iota(0)) + splat_u32(rows.cell[0] + static_cast<uint32_t>(top));
        HashTerms tx = basis.terms(wrap_any(cell_x, period[0]), 0);
        HashTerms ty = basis.terms(wrap_any(cell_y, period[1]), 1);
        HashTerms tz = basis.terms(splat_u32(rows.z.cell), 2);
        Weights wz = basis.weights(splat(rows.z.t));
        corners[0] = basis.corner(tx.own, ty.own, tz, wz);
        corners[1] = basis.corner(tx.after, ty.own, tz, wz);
        corners[2] = basis.corner(tx.own, ty.after, tz, wz);
        corners[3] = basis.corner(tx.after, ty.after, tz, wz);
        return true;
    }

    // Returns the first row that leaves the window.
    HWY_INLINE uint32_t fill_from_window(uint32_t row) const {
        for (; row < grid.count; ++row) {
            LatticePoint point = split(row);
            const Uints x = point.cell[0] + x_shift;
            const Uints y = point.cell[1] + y_shift;
            if (HWY_UNLIKELY(!is_in_window(x, y))) break;
            const Uints index = x + hn::ShiftLeft<window_width_bits>(y);
            Weights wx = basis.weights(point.t[0]);
            add(row, Basis::value(Basis::edge(permute_corner(corners[0], index), permute_corner(corners[1], index), wx),
                                  Basis::edge(permute_corner(corners[2], index), permute_corner(corners[3], index), wx),
                                  basis.weights(point.t[1])));
        }
        return row;
    }

    HWY_INLINE void fill_by_hashing(uint32_t row) const {
        const size_t at = size_t{row} * grid.width + column;
        LatticePoint point{{hn::Load(du, columns.cell + column), splat_u32(rows.cell[row]), splat_u32(rows.z.cell)},
                           {hn::Load(df, columns.t + column), splat(rows.t[row]), splat(rows.z.t)}};
        if (const float* x = rows.offsets.values[0])
            move_coord(hn::Load(df, x + at) * rows.offsets.scale[0], basis.on.period[0], point.cell[0], point.t[0]);
        if (const float* y = rows.offsets.values[1])
            move_coord(hn::Load(df, y + at) * rows.offsets.scale[1], basis.on.period[1], point.cell[1], point.t[1]);
        add(row, basis.at(point).value);
    }

    HWY_INLINE void add(uint32_t row, Floats value) const {
        float* const out = grid.out + row * grid.stride + column;
        hn::StoreU((rows.is_first ? splat(0) : hn::LoadU(df, out)) + folded(rows.fractal, value) * rows.weight, df,
                   out);
    }
};

template <class Basis>
void sweep_windows(const OctaveSum& sum, size_t index, const GridRows& given, const OctaveCache& columns,
                   const GridOffsets& offsets) {
    const GridRows grid = given; // a copy, which the stores below cannot alias
    const Octave& octave = sum.octaves[index];
    // A window must hold a vector's samples with room for the warp to spread them, and last for some rows.
    const auto sample_step = static_cast<float>(std::abs(grid.spacing * octave.axes[0].frequency));
    const bool windows_pay = grid.count >= 4 && sample_step * lanes <= 0.5f * window_width + 0.01f;

    const Basis basis(sum, lattice_of(sum, octave, grid.channel, grid.z));
    WindowRows rows;
    rows.z = to_lattice(octave.axes[2], grid.z);
    rows.fractal = sum.fractal;
    rows.weight = octave.weight;
    rows.is_first = index == 0;
    rows.offsets = offsets;
    for (int axis = 0; axis < 2; ++axis) rows.offsets.scale[axis] *= static_cast<float>(octave.axes[axis].frequency);
    to_lattice(octave.axes[1], grid.y, grid.y_scale, grid.y_origin, whole_vectors(grid.count), rows.cell, rows.t);
    for (uint32_t i = 0; i < grid.count; i += lanes)
        hn::Store(cells_from(rows.cell[0], hn::Load(du, rows.cell + i), basis.on.period[1]), du, rows.from_top + i);
    for (size_t column = 0; column < grid.width; column += lanes) {
        WindowSweep<Basis> sweep(basis, grid, rows, columns, column);
        for (uint32_t row = 0; row < grid.count;) {
            // Where one row does not fit, the next few are unlikely to.
            const uint32_t next_try = HWY_MIN(row + 4, grid.count);
            if (windows_pay && sweep.place_window(row)) row = sweep.fill_from_window(row);
            else
                for (const uint32_t end = windows_pay ? next_try : grid.count; row < end; ++row)
                    sweep.fill_by_hashing(row);
        }
    }
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
