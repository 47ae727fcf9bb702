// A NoisePlan over a block of points: warp them, place them on each octave's lattice, and sum the octaves.
#include "core/noise/kernels/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {
namespace {

// move_coord() by offsets * scale, of `start` or of each of `starts`. These may be `to` itself.
template <bool each_its_own>
HWY_INLINE void move_coords(CoordSpan starts, LatticeCoord start, const float* offsets, float scale, uint32_t period,
                            size_t count, CoordArrays& to) {
    for (size_t i = 0; i < count; i += lanes) {
        Uints cell = each_its_own ? hn::Load(du, starts.cell + i) : splat_u32(start.cell);
        Floats t = each_its_own ? hn::Load(df, starts.t + i) : splat(start.t);
        move_coord(hn::LoadU(df, offsets + i) * splat(scale), period, cell, t);
        hn::Store(t, df, to.t.at + i);
        hn::Store(cell, du, to.cell.at + i);
    }
}

HWY_INLINE CoordSpan locate_axis(const Octave& octave, size_t octave_index, int axis, const PointBlock& block,
                                 CoordArrays& to) {
    const LatticeAxis& along = octave.axes[axis];
    const size_t count = block.count;
    const float* const offsets = block.offsets[axis];
    const float scale = block.scale[axis] * static_cast<float>(along.frequency);
    const CoordSpan result{to.cell.at, to.t.at};
    CoordSpan starts{};
    if (axis < 2 && block.positions[axis]) {
        to_lattice(along, block.positions[axis], block.position_scale[axis], block.centre[axis], count, to.cell.at,
                   to.t.at);
        starts = result;
    } else if (axis == 0 && block.columns) {
        const OctaveCache& columns = block.columns[octave_index];
        starts = {columns.cell + block.first_column, columns.t + block.first_column};
    }
    if (starts.cell) {
        if (!offsets) return starts;
        move_coords<true>(starts, {}, offsets, scale, along.period, count, to);
        return result;
    }
    const LatticeCoord start = to_lattice(along, block.centre[axis]);
    if (offsets) {
        move_coords<false>({}, start, offsets, scale, along.period, count, to);
        return result;
    }
    for (size_t i = 0; i < count; i += lanes) {
        hn::Store(splat_u32(start.cell), du, to.cell.at + i);
        hn::Store(splat(start.t), df, to.t.at + i);
    }
    return result;
}

} // namespace

void to_lattice(const LatticeAxis& axis, const double* coordinates, double scale, double origin, size_t count,
                uint32_t* cells, float* t) {
    const hn::Rebind<float, decltype(dd)> narrow_floats;
    const hn::Rebind<int32_t, decltype(dd)> narrow_ints;
    const hn::Rebind<uint32_t, decltype(dd)> narrow_words;
    const LatticeAxis along = axis; // a copy, which the stores below cannot alias
    const auto period = hn::Set(dd, along.period == 0 ? 0x1p32 : along.period);
    for (size_t i = 0; i < count; i += hn::Lanes(dd)) {
        const auto coordinate = hn::LoadU(dd, coordinates + i) * hn::Set(dd, scale) + hn::Set(dd, origin);
        const auto at = coordinate * hn::Set(dd, along.frequency) + hn::Set(dd, along.phase);
        // Arithmetic on whole doubles is exact only so far.
        if (HWY_UNLIKELY(!hn::AllTrue(dd, hn::Abs(at) < hn::Set(dd, 0x1p51)))) {
            for (size_t lane = i; lane < i + hn::Lanes(dd); ++lane) {
                const LatticeCoord far = to_lattice(along, coordinates[lane] * scale + origin);
                cells[lane] = far.cell;
                t[lane] = far.t;
            }
            continue;
        }
        const auto whole = hn::Floor(at);
        const auto laps = hn::Floor(along.period == 0 ? whole * hn::Set(dd, 0x1p-32) : whole / period);
        const auto signed_cell = hn::DemoteTo(narrow_ints, whole - laps * period - hn::Set(dd, 0x1p31));
        hn::StoreU(hn::BitCast(narrow_words, signed_cell) + hn::Set(narrow_words, 0x80000000u), narrow_words,
                   cells + i);
        hn::StoreU(hn::DemoteTo(narrow_floats, at - whole), narrow_floats, t + i);
    }
}

LatticeBlock locate(const Octave& octave, size_t octave_index, int axes, const PointBlock& block,
                    CoordArrays storage[3]) {
    HIBANA_ASSERT(block.count <= block_points && block.count % lanes == 0);
    LatticeBlock located{{}, block.count};
    located.axes[0] = locate_axis(octave, octave_index, 0, block, storage[0]);
    located.axes[1] = locate_axis(octave, octave_index, 1, block, storage[1]);
    if (axes == 3) located.axes[2] = locate_axis(octave, octave_index, 2, block, storage[2]);
    return located;
}

void add_octave(const OctaveSum& sum, size_t index, const PointBlock& block, int first_channel, int channels,
                float* const sums[]) {
    CoordArrays storage[3];
    const Octave& octave = sum.octaves[index];
    const LatticeBlock located = locate(octave, index, sum.dimensions, block, storage);
    for (int i = 0; i < channels; ++i)
        kernels_of(sum).add_values(sum, lattice_of(sum, octave, first_channel + i, block.centre.z), located,
                                   octave.weight, sums[i]);
}

void add_octave_sum(const OctaveSum& sum, const PointBlock& block, int first_channel, int channels,
                    float* const sums[]) {
    for (size_t o = 0; o < sum.octaves.size(); ++o) add_octave(sum, o, block, first_channel, channels, sums);
}

void fill_rows_by_points(const OctaveSum& sum, const GridRows& rows, OctaveCache* caches) {
    for (uint32_t row = 0; row < rows.count; ++row) {
        PointBlock block{{0, rows.y[row] * rows.y_scale + rows.y_origin, rows.z}, {}, {}, 0, caches};
        for (; block.first_column < rows.width; block.first_column += block_points) {
            block.count = HWY_MIN(rows.width - block.first_column, size_t{block_points});
            float* const values = rows.out + row * rows.stride + block.first_column;
            clear_floats(values, block.count);
            add_octave_sum(sum, block, rows.channel, 1, &values);
        }
    }
}

PointBlock warp_points(const NoisePlan& plan, const PointBlock& block, BlockArray<float> moved[3]) {
    PointBlock result = block;
    if (result.columns) result.columns += plan.warp.octaves.size();
    for (int axis = 0; axis < plan.warp_axes(); ++axis) {
        const float* offsets = block.offsets[axis];
        for (size_t i = 0; i < block.count; i += lanes)
            hn::Store(offsets ? hn::LoadU(df, offsets + i) * splat(block.scale[axis]) : splat(0), df,
                      moved[axis].at + i);
        result.offsets[axis] = moved[axis].at;
        result.scale[axis] = 1;
    }
    float* const sums[3] = {moved[0].at, moved[1].at, moved[2].at};
    add_octave_sum(plan.warp, block, 0, plan.warp_axes(), sums);
    return result;
}

void sample_noise(const NoisePlan& plan, const PointBlock& block, int channel, float* values) {
    BlockArray<float> moved[3];
    clear_floats(values, block.count);
    if (plan.warped()) return add_octave_sum(plan.noise, warp_points(plan, block, moved), channel, 1, &values);
    const bool scattered_3d =
        block.offsets[0] && block.offsets[1] && block.offsets[2] && !block.columns && !block.positions[0];
    if (scattered_3d && channel == 0 && plan.is_plain_fbm())
        if (const auto add = own_basis(plan.noise).fbm.add_values_3d) return add(plan.noise, block, values);
    add_octave_sum(plan.noise, block, channel, 1, &values);
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
