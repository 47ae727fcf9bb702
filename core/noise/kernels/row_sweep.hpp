// Grids of noise on a SquareLattice. Each lattice point is hashed once, each lattice row is blended along x once, and
// all that is left for a sample is to blend two such rows along y. Only for *.simd.cpp files.
#pragma once

#include "core/noise/kernels/octave.hpp"
#include "core/noise/kernels/window_sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

// One octave's view of the rows being filled.
struct RowSweep {
    OctaveCache cache; // a copy, which saves the inner loops a pointer to follow
    Lattice lattice;
    LatticeCoord z;
    float weight;
    alignas(64) uint32_t row_cell[max_block_rows];
    alignas(64) float row_weights[4][max_block_rows];
};

HWY_INLINE Edge* edges_of(const OctaveCache& cache, int side) { return reinterpret_cast<Edge*>(cache.edges[side]); }

// Finds out whether neighbouring columns share lattice points, and if so counts their cells from the first one's.
inline void examine_columns(uint32_t period, size_t count, OctaveCache& cache) {
    uint32_t* const cell = cache.cell;
    uint32_t jumps = 0;
    for (size_t i = 1; i < count; ++i) {
        const uint32_t step = cell[i] - cell[i - 1];
        jumps |= static_cast<uint32_t>(step > 1) & static_cast<uint32_t>(step + period != 1);
    }
    cache.examined = true;
    cache.dense = jumps == 0;
    if (!cache.dense) return;
    const uint32_t first = cache.first_cell = cell[0];
    if (period == 0) {
        for (size_t i = 0; i < count; i += lanes) hn::Store(hn::Load(du, cell + i) - splat_u32(first), du, cell + i);
        return;
    }
    uint32_t before = first;
    uint32_t steps = 0;
    for (size_t i = 0; i < count; ++i) {
        steps += cell[i] != before;
        before = cell[i];
        cell[i] = steps;
    }
}

struct CornerRow {
    static constexpr size_t size = max_block_columns + 2 * max_lanes;
    alignas(64) float level[size];
    alignas(64) float gradient_x[size];
    alignas(64) float gradient_y[size];
};

HWY_INLINE Corner spread(const CornerRow& corners, size_t first, Uints steps) {
    return {permute(hn::LoadU(df, corners.level + first), steps),
            permute(hn::LoadU(df, corners.gradient_x + first), steps),
            permute(hn::LoadU(df, corners.gradient_y + first), steps)};
}

template <class Basis>
HWY_INLINE void store_corner(const Corner& corner, CornerRow& to, size_t i) {
    if constexpr (Basis::has_level) hn::Store(corner.level, df, to.level + i);
    if constexpr (Basis::has_gradient) hn::Store(corner.gradient_x, df, to.gradient_x + i);
    if constexpr (Basis::has_gradient) hn::Store(corner.gradient_y, df, to.gradient_y + i);
}

template <class Basis>
HWY_INLINE void hash_row(const Basis& basis, uint32_t first, uint32_t count, Uints y, const HashTerms& z,
                         const Weights& wz, CornerRow& corners) {
    const uint32_t period = basis.on.period[0];
    alignas(64) uint32_t states[Basis::hashes_in_stages ? CornerRow::size : 1];
    for (uint32_t i = 0; i < count; i += lanes) {
        const Uints cell = iota(first + i);
        const Uints x = basis.terms(wrap_any(cell, period), 0).own;
        if constexpr (Basis::hashes_in_stages) hn::Store(Basis::first_stage(x, y), du, states + i);
        else store_corner<Basis>(basis.corner(x, y, z, wz), corners, i);
    }
    // Such a hash is one long chain. In short loops, the processor can work on several vectors at once.
    if constexpr (Basis::hashes_in_stages) {
        for (uint32_t i = 0; i < count; i += lanes)
            hn::Store(Basis::second_stage(hn::Load(du, states + i)), du, states + i);
        for (uint32_t i = 0; i < count; i += lanes)
            store_corner<Basis>(basis.last_stage(hn::Load(du, states + i)), corners, i);
    }
}

template <class Basis>
HWY_NOINLINE void blend_row(const OctaveSum& sum, const RowSweep& sweep, uint32_t row, size_t count, Edge* to) {
    const Basis basis(sum, sweep.lattice);
    const Uints y = basis.terms(splat_u32(row), 1).own;
    const HashTerms z = basis.terms(splat_u32(sweep.z.cell), 2);
    const Weights wz = basis.weights(splat(sweep.z.t));
    const float* const t = sweep.cache.t;
    const uint32_t* const cell = sweep.cache.cell;
    if (!sweep.cache.dense) {
        for (size_t i = 0; i < count; i += lanes) {
            const HashTerms x = basis.terms(hn::Load(du, cell + i), 0);
            to[i / lanes] = Basis::edge(basis.corner(x.own, y, z, wz), basis.corner(x.after, y, z, wz),
                                        basis.weights(hn::Load(df, t + i)));
        }
        return;
    }
    CornerRow corners;
    hash_row(basis, sweep.cache.first_cell, cell[count - 1] + 2, y, z, wz, corners);
    for (size_t i = 0; i < count; i += lanes) {
        const uint32_t first = cell[i];
        const Uints steps = hn::Load(du, cell + i) - splat_u32(first);
        to[i / lanes] = Basis::edge(spread(corners, first, steps), spread(corners, first + size_t{1}, steps),
                                    basis.weights(hn::Load(df, t + i)));
    }
}

// What differs between types.
struct RowSteps {
    void (*start)(const OctaveSum&, const Octave&, const GridRows&, OctaveCache&, RowSweep&);
    void (*blend)(const OctaveSum&, const RowSweep&, uint32_t row, size_t count, Edge* to);
    void (*sum)(std::span<const RowSweep>, const GridRows&, uint32_t first, uint32_t end, Fractal);
};

HWY_INLINE void move_to_row(const RowSteps& steps, const OctaveSum& sum, uint32_t row, size_t count, RowSweep& sweep) {
    OctaveCache& cache = sweep.cache;
    if (cache.has_edges && row == cache.row) return;
    const uint32_t last = sweep.lattice.period[1] - 1;
    if (cache.has_edges && row == (cache.row == last ? 0 : cache.row + 1)) std::swap(cache.edges[0], cache.edges[1]);
    else steps.blend(sum, sweep, row, count, edges_of(cache, 0));
    steps.blend(sum, sweep, row == last ? 0 : row + 1, count, edges_of(cache, 1));
    cache.row = row;
    cache.has_edges = true;
}

template <class Basis>
void start_sweep(const OctaveSum& sum, const Octave& octave, const GridRows& rows, OctaveCache& cache,
                 RowSweep& sweep) {
    if (!cache.examined) examine_columns(octave.axes[0].period, rows.width, cache);
    sweep.cache = cache;
    sweep.lattice = lattice_of(sum, octave, rows.channel, rows.z);
    sweep.z = Basis::dimensions == 3 ? to_lattice(octave.axes[2], rows.z) : LatticeCoord{};
    sweep.weight = octave.weight;
    alignas(64) float t[max_block_rows];
    to_lattice(octave.axes[1], rows.y, rows.y_scale, rows.y_origin, whole_vectors(rows.count), sweep.row_cell, t);
    const Basis basis(sum, sweep.lattice);
    for (uint32_t i = 0; i < rows.count; i += lanes) {
        const Weights weights = basis.weights(hn::Load(df, t + i));
        hn::Store(weights.level[0], df, sweep.row_weights[0] + i);
        hn::Store(weights.level[1], df, sweep.row_weights[1] + i);
        hn::Store(weights.slope[0], df, sweep.row_weights[2] + i);
        hn::Store(weights.slope[1], df, sweep.row_weights[3] + i);
    }
}

HWY_INLINE Weights weights_of(const RowSweep& sweep, uint32_t row) {
    const auto& w = sweep.row_weights;
    return {{splat(w[0][row]), splat(w[1][row])}, {splat(w[2][row]), splat(w[3][row])}};
}

// Sums the octaves for a few vectors of one sample row. The sums stay in registers, and are stored once.
template <bool has_gradient, size_t vectors>
HWY_INLINE void sum_octaves(std::span<const RowSweep> sweeps, uint32_t row, Fractal fractal, size_t first, float* out) {
    Floats sums[vectors];
    for (Floats& sum : sums) sum = splat(0);
    for (const RowSweep& sweep : sweeps) {
        const Weights wy = weights_of(sweep, row);
        Floats values[vectors];
        HIBANA_UNROLL(4)
        for (size_t v = 0; v < vectors; ++v)
            values[v] =
                blend_edges<has_gradient>(edges_of(sweep.cache, 0)[first + v], edges_of(sweep.cache, 1)[first + v], wy);
        if (fractal != Fractal::fbm) {
            HIBANA_UNROLL(4)
            for (Floats& value : values) value = folded(fractal, value);
        }
        HIBANA_UNROLL(4)
        for (size_t v = 0; v < vectors; ++v) sums[v] = sums[v] + values[v] * splat(sweep.weight);
    }
    HIBANA_UNROLL(4)
    for (size_t v = 0; v < vectors; ++v) hn::StoreU(sums[v], df, out + (first + v) * lanes);
}

template <bool has_gradient>
HWY_INLINE void sum_row(std::span<const RowSweep> sweeps, uint32_t row, Fractal fractal, size_t vectors, float* out) {
    if (sweeps.size() == 1 && fractal == Fractal::fbm) {
        // A lone octave's weights can stay in registers. Adding 0 makes -0 the sum's +0.
        const Weights wy = weights_of(sweeps[0], row);
        const Floats weight = splat(sweeps[0].weight);
        const Edge* const lower = edges_of(sweeps[0].cache, 0);
        const Edge* const upper = edges_of(sweeps[0].cache, 1);
        if (sweeps[0].weight == 1) // as in all but a warp
            for (size_t v = 0; v < vectors; ++v)
                hn::StoreU(blend_edges<has_gradient>(lower[v], upper[v], wy) + splat(0), df, out + v * lanes);
        else
            for (size_t v = 0; v < vectors; ++v)
                hn::StoreU(blend_edges<has_gradient>(lower[v], upper[v], wy) * weight + splat(0), df, out + v * lanes);
        return;
    }
    size_t v = 0;
    for (; v + 4 <= vectors; v += 4) sum_octaves<has_gradient, 4>(sweeps, row, fractal, v, out);
    for (; v < vectors; ++v) sum_octaves<has_gradient, 1>(sweeps, row, fractal, v, out);
}

// For rows that lie in one lattice row of each octave.
template <bool has_gradient>
void sum_rows(std::span<const RowSweep> sweeps, const GridRows& given, uint32_t first, uint32_t end, Fractal fractal) {
    const GridRows rows = given; // a copy, which the stores below cannot alias
    for (uint32_t row = first; row < end; ++row)
        sum_row<has_gradient>(sweeps, row, fractal, rows.width / lanes, rows.out + row * rows.stride);
}

HWY_NOINLINE inline void sweep_rows(const RowSteps& steps, const OctaveSum& sum, const GridRows& rows,
                                    OctaveCache* caches) {
    HIBANA_ASSERT(rows.count <= max_block_rows && rows.width <= max_block_columns);
    const size_t octaves = sum.octaves.size();
    if (octaves == 0) return; // never so, but GCC would warn of unset sweeps
    RowSweep sweeps[max_octaves];
    for (size_t o = 0; o < octaves; ++o) steps.start(sum, sum.octaves[o], rows, caches[o], sweeps[o]);
    for (uint32_t row = 0, end = 0; row < rows.count; row = end) {
        end = rows.count;
        for (size_t o = octaves; o-- > 0;) {
            const uint32_t* const cells = sweeps[o].row_cell;
            move_to_row(steps, sum, cells[row], rows.width, sweeps[o]);
            uint32_t same = row + 1;
            while (same < end && cells[same] == cells[row]) ++same;
            end = same;
        }
        steps.sum({sweeps, octaves}, rows, row, end, sum.fractal);
    }
    for (size_t o = 0; o < octaves; ++o) caches[o] = sweeps[o].cache;
}

template <class Basis>
void sweep_rows_of(const OctaveSum& sum, const GridRows& rows, OctaveCache* caches) {
    sweep_rows({start_sweep<Basis>, blend_row<Basis>, sum_rows<Basis::has_gradient>}, sum, rows, caches);
}

template <class Basis>
constexpr BasisKernels row_kernels(double rms_gradient, glm::dvec3 cell_size = {1, 1, 1}) {
    BasisKernels kernels{add_octave_values<Basis>,
                         gradient_kernel<Basis>(),
                         GridMethod::rows,
                         fill_rows_by_points,
                         cell_size,
                         rms_gradient};
    if constexpr (!is_last_resort) kernels.fill_rows = sweep_rows_of<Basis>;
    if constexpr (lanes >= 8 && Basis::has_windows) kernels.add_displaced = sweep_windows<Basis>;
    return kernels;
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
