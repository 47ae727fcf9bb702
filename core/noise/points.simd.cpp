// Any field at any points, a block at a time: warp the points, place them on each octave's lattice,
// sum the octaves and remap.
#include "core/noise/lattice_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

using namespace noise;

// Moves places along by offsets * scale. What is not a number, or too far to count cells, stays put.
template <bool each_its_own>
HWY_INLINE void step_from(const Places* starts, Place start, const float* offsets, float scale, uint32_t period,
                          size_t count, Places& to) {
    for (size_t i = 0; i < count; i += lanes) {
        const Uints cell = each_its_own ? hn::Load(du, starts->cell.at + i) : splat_u32(start.cell);
        const Floats t = each_its_own ? hn::Load(df, starts->t.at + i) : splat(start.t);
        const Floats moved = hn::LoadU(df, offsets + i) * splat(scale) + t;
        const Floats at = hn::IfThenElseZero(hn::Abs(moved) < splat(0x1p30f), moved);
        const Floats whole = hn::Floor(at);
        hn::Store(at - whole, df, to.t.at + i);
        hn::Store(period == 0 ? cell + truncated(whole) : wrap_once(cell + wrap(whole, period), period), du,
                  to.cell.at + i);
    }
}

HWY_INLINE const Places* locate_axis(const Axis& axis, double centre, const Places* columns, const float* offsets,
                                     const Spots& spots, Places& to) {
    const size_t count = spots.count;
    const float scale = spots.scale * static_cast<float>(axis.frequency);
    if (columns) {
        if (!offsets) return columns;
        step_from<true>(columns, {}, offsets, scale, axis.period, count, to);
        return &to;
    }
    const Place start = place_on(axis, centre);
    if (offsets) {
        step_from<false>(nullptr, start, offsets, scale, axis.period, count, to);
        return &to;
    }
    for (size_t i = 0; i < count; i += lanes) {
        hn::Store(splat_u32(start.cell), du, to.cell.at + i);
        hn::Store(splat(start.t), df, to.t.at + i);
    }
    return &to;
}

// Adds a layer's first `channels` channels to `sums`.
void add_layer(const Layer& layer, const Spots& spots, int channels, Strip<float>* sums) {
    Places storage[3];
    const Places* columns = spots.columns;
    for (const Octave& octave : layer.octaves) {
        const Sites sites = locate(octave, layer.dimensions, spots, columns, storage);
        for (int channel = 0; channel < channels; ++channel)
            add_values(layer, lattice_of(layer, octave, channel, spots.centre.z), sites, octave.weight,
                       sums[channel].at);
        if (columns) ++columns;
    }
}

void sample_block(const NoisePlan& plan, const Spots& spots, Strip<float>& values) {
    Strip<float> moved[3];
    clear(values.at, spots.count);
    if (plan.warped()) add_layer(plan.noise, warp(plan, spots, moved), 1, &values);
    else if (is_plain_perlin(plan) && spots.offsets[2]) add_perlin_values(plan.noise, spots, values.at);
    else add_layer(plan.noise, spots, 1, &values);
    if (plan.remapped) remap(plan.remap, values.at, spots.count);
}

float sample_point(const NoisePlan& plan, double x, double y, double z) {
    Strip<float> values;
    sample_block(plan, {{x, y, z}, {}, 1, lanes}, values);
    return values.at[0];
}

HWY_INLINE void prefetch_block(const Points& points, size_t first, const float* out) {
    if (first + block_points > points.count) return;
    for (const float* values : {points.x, points.y, points.z, out})
        if (values) prefetch(values + first, block_points);
}

void sample_points(const NoisePlan& plan, const Points& points, double time, float* out) {
    const glm::dvec3 origin = plan.origin_at(time);
    Strip<float> padded[3];
    Strip<float> values;
    for (size_t first = 0; first < points.count; first += block_points) {
        prefetch_block(points, first + 2 * size_t{block_points}, out);
        sample_block(plan, block_of(plan, points, origin, first, padded), values);
        copy_floats(values.at, HWY_MIN(points.count - first, size_t{block_points}), out + first);
    }
}

void sample_grid_by_points(const NoisePlan& plan, const GridPart& part) {
    const uint32_t width = part.end.x - part.begin.x;
    const size_t count = whole_vectors(width);
    Places columns[max_warp_octaves + max_octaves];
    Places* next = columns;
    for (const Layer* layer : {&plan.warp, &plan.noise}) {
        for (const Octave& octave : layer->octaves) {
            place_samples(octave, part, 0, part.begin.x, count, next->cell.at, next->t.at);
            ++next;
        }
    }
    Strip<float> values;
    for (uint32_t z = part.begin.z; z < part.end.z; ++z) {
        for (uint32_t y = part.begin.y; y < part.end.y; ++y) {
            if (part.end.y - y > 2) prefetch(part.row(y + 2, z), width);
            sample_block(plan, {{0, part.coordinate(1, y), part.coordinate(2, z)}, {}, 1, count, columns}, values);
            copy_floats(values.at, width, part.row(y, z));
        }
    }
}

} // namespace

Spots block_of(const NoisePlan& plan, const Points& points, const glm::dvec3& origin, size_t first,
               Strip<float> padded[3]) {
    const size_t count = HWY_MIN(points.count - first, size_t{block_points});
    Spots spots{
        {points.shift.x + origin.x, points.shift.y + origin.y, (plan.has_depth ? points.shift.z : 0) + origin.z},
        {points.x + first, points.y + first, plan.has_depth && points.z ? points.z + first : nullptr},
        points.frequency,
        whole_vectors(count)};
    if (count == spots.count) return spots;
    for (int axis = 0; axis < 3; ++axis) {
        if (!spots.offsets[axis]) continue;
        hn::Store(splat(0), df, padded[axis].at + spots.count - lanes);
        copy_floats(spots.offsets[axis], count, padded[axis].at);
        spots.offsets[axis] = padded[axis].at;
    }
    return spots;
}

Sites locate(const Octave& octave, int axes, const Spots& spots, const Places* columns, Places storage[3]) {
    Sites sites{{}, spots.count};
    sites.axes[0] = locate_axis(octave.axes[0], spots.centre.x, columns, spots.offsets[0], spots, storage[0]);
    sites.axes[1] = locate_axis(octave.axes[1], spots.centre.y, nullptr, spots.offsets[1], spots, storage[1]);
    if (axes == 3)
        sites.axes[2] = locate_axis(octave.axes[2], spots.centre.z, nullptr, spots.offsets[2], spots, storage[2]);
    return sites;
}

Spots warp(const NoisePlan& plan, const Spots& spots, Strip<float> moved[3]) {
    const int axes = plan.has_depth ? 3 : 2;
    Spots result{spots.centre, {}, 1, spots.count, spots.columns ? spots.columns + plan.warp.octaves.size() : nullptr};
    for (int axis = 0; axis < axes; ++axis) {
        const float* offsets = spots.offsets[axis];
        for (size_t i = 0; i < spots.count; i += lanes)
            hn::Store(offsets ? hn::LoadU(df, offsets + i) * splat(spots.scale) : splat(0), df, moved[axis].at + i);
        result.offsets[axis] = moved[axis].at;
    }
    add_layer(plan.warp, spots, axes, moved);
    return result;
}

void place_samples(const Octave& octave, const GridPart& part, int axis, uint32_t first, size_t count, uint32_t* cells,
                   float* t) {
    const Axis along = octave.axes[axis];
    const auto is_near = [&](size_t i) {
        return __builtin_fabs(part.coordinate(axis, first + i) * along.frequency) < 0x1p51;
    };
    if (!is_near(0) || !is_near(count - 1)) {
        for (size_t i = 0; i < count; ++i) {
            const Place place = place_on(along, part.coordinate(axis, first + i));
            cells[i] = place.cell;
            t[i] = place.t;
        }
        return;
    }
    // The same in vectors of doubles, which are exact for such cells.
    const hn::ScalableTag<double> dd;
    const hn::Rebind<float, decltype(dd)> narrow_floats;
    const hn::Rebind<int32_t, decltype(dd)> narrow_ints;
    const hn::Rebind<uint32_t, decltype(dd)> narrow_words;
    const auto extent = hn::Set(dd, part.grid.extent[axis]);
    const auto size = hn::Set(dd, part.grid.size[axis]);
    const auto grid_origin = hn::Set(dd, part.grid.origin[axis]);
    const auto origin = hn::Set(dd, part.origin[axis]);
    const auto period = hn::Set(dd, along.period == 0 ? 0x1p32 : along.period);
    auto sample = hn::Iota(dd, 0) + hn::Set(dd, static_cast<double>(int64_t{part.grid.first[axis]} + first));
    for (size_t i = 0; i < count; i += hn::Lanes(dd), sample = sample + hn::Set(dd, hn::Lanes(dd))) {
        const auto at =
            (grid_origin + sample * extent / size + origin) * hn::Set(dd, along.frequency) + hn::Set(dd, along.phase);
        const auto whole = hn::Floor(at);
        const auto laps = hn::Floor(along.period == 0 ? whole * hn::Set(dd, 0x1p-32) : whole / period);
        const auto signed_cell = hn::DemoteTo(narrow_ints, whole - laps * period - hn::Set(dd, 0x1p31));
        hn::StoreU(hn::BitCast(narrow_words, signed_cell) + hn::Set(narrow_words, 0x80000000u), narrow_words,
                   cells + i);
        hn::StoreU(hn::DemoteTo(narrow_floats, at - whole), narrow_floats, t + i);
    }
}

void clear(float* values, size_t count) {
    for (size_t i = 0; i < count; i += lanes) hn::Store(splat(0), df, values + i);
}

void copy_floats(const float* from, size_t count, float* to) {
    size_t i = 0;
    for (; i + lanes <= count; i += lanes) hn::StoreU(hn::LoadU(df, from + i), df, to + i);
    if (i < count) hn::SafeCopyN(count - i, df, from + i, to + i);
}

void remap(const CurveRamp& curve, float* values, size_t count) {
    for (size_t i = 0; i < count; i += lanes) hn::StoreU(evaluate(curve, hn::LoadU(df, values + i)), df, values + i);
}

const NoiseKernels noise_kernels{sample_point,        perlin_point_kernel,    sample_points, sample_grid_by_points,
                                 sample_grid_by_rows, sample_grid_by_columns, sample_curl};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
