// Grids of wavelet, Perlin and value noise. Each lattice point is hashed once, each lattice row is
// blended along x once, and all that is left for a sample is to blend two such rows along y.
#include "core/noise/square_lattice.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

using namespace noise;

constexpr uint32_t batch_rows = max_lanes;

// One octave's progress down a strip of columns.
struct Sweep {
    Lattice lattice;
    Place z;
    float weight;
    float* t;
    uint32_t* cell;      // when dense, counted from first_cell
    bool dense;          // columns are less than a cell apart, so neighbours share lattice points
    uint32_t first_cell; // when dense
    Edge* lower;         // two lattice rows, blended along x for each column
    Edge* upper;
    uint32_t row; // of `lower`
    bool has_rows;

    // For the current batch of sample rows.
    uint32_t row_cell[batch_rows];
    alignas(64) float row_weights[4][batch_rows];
};

struct Tables {
    alignas(64) float t[table_columns];
    alignas(64) uint32_t cell[table_columns];
    Edge edges[2 * table_columns / lanes];
    Sweep sweeps[max_octaves];
};

void count_steps(const Axis& axis, size_t count, Sweep& sweep) {
    uint32_t* const cell = sweep.cell;
    const uint32_t period = axis.period;
    uint32_t jumps = 0;
    for (size_t i = 1; i < count; ++i) {
        const uint32_t step = cell[i] - cell[i - 1];
        jumps |= static_cast<uint32_t>(step > 1) & static_cast<uint32_t>(step + period != 1);
    }
    sweep.dense = jumps == 0;
    if (!sweep.dense) return;
    const uint32_t first = sweep.first_cell = cell[0];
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

// from[steps], where no lane is more than a vector's length past the first.
HWY_INLINE Floats spread(const float* from, Uints steps) {
#if HWY_TARGET == HWY_SCALAR
    return hn::LoadU(df, from + hn::GetLane(steps));
#else
    return hn::TableLookupLanes(hn::LoadU(df, from), hn::IndicesFromVec(df, steps));
#endif
}

struct CornerRow {
    static constexpr size_t size = widest_rows + 2 * max_lanes;
    alignas(64) float level[size];
    alignas(64) float slope_x[size];
    alignas(64) float slope_y[size];
};

HWY_INLINE Corner spread(const CornerRow& corners, size_t first, Uints steps) {
    return {spread(corners.level + first, steps), spread(corners.slope_x + first, steps),
            spread(corners.slope_y + first, steps)};
}

template <class Basis>
HWY_INLINE void store(const Corner& corner, CornerRow& to, size_t i) {
    if constexpr (Basis::has_level) hn::Store(corner.level, df, to.level + i);
    if constexpr (Basis::has_slope) hn::Store(corner.slope_x, df, to.slope_x + i);
    if constexpr (Basis::has_slope) hn::Store(corner.slope_y, df, to.slope_y + i);
}

template <class Basis>
HWY_INLINE void hash_row(const Basis& basis, uint32_t first, uint32_t count, Uints y, const Terms& z, const Weights& wz,
                         CornerRow& corners) {
    const uint32_t period = basis.on.period[0];
    alignas(64) uint32_t states[Basis::wavelet ? CornerRow::size : 1];
    for (uint32_t i = 0; i < count; i += lanes) {
        const Uints cell = iota(first + i);
        const Uints x = basis.terms(period == 0 ? cell : wrap(signed_to_float(cell), period), 0).own;
        if constexpr (Basis::wavelet) hn::Store(Basis::wavelet_state(x, y), du, states + i);
        else store<Basis>(basis.corner(x, y, z, wz), corners, i);
    }
    // This hash is one long chain. In short loops, the processor can work on several vectors at once.
    if constexpr (Basis::wavelet) {
        for (uint32_t i = 0; i < count; i += lanes)
            hn::Store(Basis::wavelet_first(hn::Load(du, states + i)), du, states + i);
        for (uint32_t i = 0; i < count; i += lanes)
            store<Basis>(basis.wavelet_corner(hn::Load(du, states + i)), corners, i);
    }
}

template <class Basis>
HWY_NOINLINE void blend_row(const Layer& layer, const Sweep& sweep, uint32_t row, size_t count, Edge* to) {
    const Basis basis(layer, sweep.lattice);
    const Uints y = basis.terms(splat_u32(row), 1).own;
    const Terms z = basis.terms(splat_u32(sweep.z.cell), 2);
    const Weights wz = basis.weights(splat(sweep.z.t));
    const float* const t = sweep.t;
    const uint32_t* const cell = sweep.cell;
    if (!sweep.dense) {
        for (size_t i = 0; i < count; i += lanes) {
            const Terms x = basis.terms(hn::Load(du, cell + i), 0);
            to[i / lanes] = Basis::edge(basis.corner(x.own, y, z, wz), basis.corner(x.after, y, z, wz),
                                        basis.weights(hn::Load(df, t + i)));
        }
        return;
    }
    CornerRow corners;
    hash_row(basis, sweep.first_cell, cell[count - 1] + 2, y, z, wz, corners);
    for (size_t i = 0; i < count; i += lanes) {
        const uint32_t first = cell[i];
        const Uints steps = hn::Load(du, cell + i) - splat_u32(first);
        to[i / lanes] = Basis::edge(spread(corners, first, steps), spread(corners, first + size_t{1}, steps),
                                    basis.weights(hn::Load(df, t + i)));
    }
}

template <class Basis>
HWY_INLINE void move_to_row(const Layer& layer, uint32_t row, size_t count, Sweep& sweep) {
    if (sweep.has_rows && row == sweep.row) return;
    const uint32_t last = sweep.lattice.period[1] - 1;
    if (sweep.has_rows && row == (sweep.row == last ? 0 : sweep.row + 1)) std::swap(sweep.lower, sweep.upper);
    else blend_row<Basis>(layer, sweep, row, count, sweep.lower);
    blend_row<Basis>(layer, sweep, row == last ? 0 : row + 1, count, sweep.upper);
    sweep.row = row;
    sweep.has_rows = true;
}

template <class Basis>
void place_rows(const Layer& layer, const Octave& octave, const GridPart& part, uint32_t top, Sweep& sweep) {
    alignas(64) float t[batch_rows];
    place_samples(octave, part, 1, top, batch_rows, sweep.row_cell, t);
    const Basis basis(layer, sweep.lattice);
    for (uint32_t i = 0; i < batch_rows; i += lanes) {
        const Weights weights = basis.weights(hn::Load(df, t + i));
        hn::Store(weights.level[0], df, sweep.row_weights[0] + i);
        hn::Store(weights.level[1], df, sweep.row_weights[1] + i);
        hn::Store(weights.slope[0], df, sweep.row_weights[2] + i);
        hn::Store(weights.slope[1], df, sweep.row_weights[3] + i);
    }
}

HWY_INLINE Weights weights_of(const Sweep& sweep, uint32_t row) {
    const auto& w = sweep.row_weights;
    return {{splat(w[0][row]), splat(w[1][row])}, {splat(w[2][row]), splat(w[3][row])}};
}

// Sums the octaves for a few vectors of one sample row. The sums stay in registers, and are stored once.
template <class Basis, size_t vectors>
HWY_INLINE void sum_octaves(std::span<const Sweep> sweeps, uint32_t row, Fractal fractal, size_t first, float* out) {
    Floats sums[vectors];
    for (Floats& sum : sums) sum = splat(0);
    for (const Sweep& sweep : sweeps) {
        const Weights wy = weights_of(sweep, row);
        Floats values[vectors];
        HIBANA_UNROLL(4)
        for (size_t v = 0; v < vectors; ++v)
            values[v] = Basis::value(sweep.lower[first + v], sweep.upper[first + v], wy);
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

template <class Basis>
HWY_INLINE void sum_row(std::span<const Sweep> sweeps, uint32_t row, Fractal fractal, size_t vectors, float* out) {
    if (sweeps.size() == 1 && fractal == Fractal::fbm) {
        // A lone octave weighs 1, and its row's weights can stay in registers. Adding 0 makes -0 the sum's +0.
        const Weights wy = weights_of(sweeps[0], row);
        const Edge* const lower = sweeps[0].lower;
        const Edge* const upper = sweeps[0].upper;
        for (size_t v = 0; v < vectors; ++v)
            hn::StoreU(Basis::value(lower[v], upper[v], wy) + splat(0), df, out + v * lanes);
        return;
    }
    size_t v = 0;
    for (; v + 4 <= vectors; v += 4) sum_octaves<Basis, 4>(sweeps, row, fractal, v, out);
    for (; v < vectors; ++v) sum_octaves<Basis, 1>(sweeps, row, fractal, v, out);
}

template <class Basis>
void sweep_slice(const NoisePlan& plan, const GridPart& part, uint32_t z, Sweep* sweeps) {
    const Layer& layer = plan.noise;
    const Octave* const octave = layer.octaves.data();
    const size_t octaves = layer.octaves.size();
    const uint32_t width = part.end.x - part.begin.x;
    const size_t count = whole_vectors(width);
    alignas(64) float padded[widest_rows];
    for (uint32_t top = part.begin.y; top < part.end.y; top += HWY_MIN(batch_rows, part.end.y - top)) {
        for (size_t o = 0; o < octaves; ++o) place_rows<Basis>(layer, octave[o], part, top, sweeps[o]);
        for (uint32_t row = 0; row < HWY_MIN(batch_rows, part.end.y - top); ++row) {
            float* const out = part.row(top + row, z);
            float* const result = count == width ? out : padded;
            for (size_t o = 0; o < octaves; ++o) move_to_row<Basis>(layer, sweeps[o].row_cell[row], count, sweeps[o]);
            sum_row<Basis>({sweeps, octaves}, row, layer.fractal, count / lanes, result);
            if (plan.remapped) remap(plan.remap, result, count);
            if (result != out) copy_floats(result, width, out);
        }
    }
}

// By NoiseType, in 2D and 3D.
constexpr void (*slice_kernels[][2])(const NoisePlan&, const GridPart&, uint32_t, Sweep*) = {
    {sweep_slice<SquareLattice<NoiseType::wavelet, 2>>},
    {sweep_slice<SquareLattice<NoiseType::perlin, 2>>, sweep_slice<SquareLattice<NoiseType::perlin, 3>>},
    {},
    {sweep_slice<SquareLattice<NoiseType::value, 2>>, sweep_slice<SquareLattice<NoiseType::value, 3>>},
};

} // namespace

void sample_grid_by_rows(const NoisePlan& plan, const GridPart& part) {
    const Layer& layer = plan.noise;
    const size_t count = whole_vectors(part.end.x - part.begin.x);
    Tables tables;
    for (size_t o = 0; o < layer.octaves.size(); ++o) {
        Sweep& sweep = tables.sweeps[o];
        sweep.weight = layer.octaves[o].weight;
        sweep.t = tables.t + o * count;
        sweep.cell = tables.cell + o * count;
        sweep.lower = tables.edges + 2 * o * count / lanes;
        sweep.upper = sweep.lower + count / lanes;
        place_samples(layer.octaves[o], part, 0, part.begin.x, count, sweep.cell, sweep.t);
        count_steps(layer.octaves[o].axes[0], count, sweep);
    }
    for (uint32_t z = part.begin.z; z < part.end.z; ++z) {
        const double depth = part.coordinate(2, z);
        for (size_t o = 0; o < layer.octaves.size(); ++o) {
            tables.sweeps[o].lattice = lattice_of(layer, layer.octaves[o], 0, depth);
            tables.sweeps[o].z = place_on(layer.octaves[o].axes[2], depth);
            tables.sweeps[o].has_rows = false;
        }
        slice_kernels[static_cast<size_t>(layer.type)][layer.dimensions - 2](plan, part, z, tables.sweeps);
    }
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
