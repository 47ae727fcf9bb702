// Sampling fields and waves from C.
#include "core/api/noise_handles.hpp"
#include "core/base/abi.hpp"
#include "core/noise/noise_colors.hpp"

#include <cmath>

using namespace hibana;

namespace {

// Zero times a finite number is zero, and times anything else is not a number. One test serves for all.
template <class... Numbers>
bool all_finite(Numbers... numbers) {
    return ((numbers * 0) + ...) == 0;
}

hibana_grid to_c(const Grid& grid) {
    hibana_grid result{};
    for (int axis = 0; axis < 3; ++axis) {
        result.size[axis] = grid.size[axis];
        result.origin[axis] = grid.origin[axis];
        result.extent[axis] = grid.extent[axis];
        result.first[axis] = grid.first[axis];
        result.count[axis] = grid.count[axis];
    }
    return result;
}

template <class T>
glm::vec<3, T> to_vector(const T (&from)[3]) {
    return {from[0], from[1], from[2]};
}

bool is_valid(const hibana_grid& grid) {
    for (int axis = 0; axis < 3; ++axis)
        if (grid.size[axis] == 0 || !all_finite(grid.origin[axis], grid.extent[axis])) return false;
    return all_finite(grid.time);
}

HIBANA_INLINE hibana_status sample_point(const hibana_field* field, double x, double y, double z, double time,
                                         float* value) {
    if (!field || !value || !all_finite(x, y, z, time)) return HIBANA_ERROR_ARGUMENT;
    *value = field->field.sample(glm::dvec3(x, y, z), time);
    return HIBANA_OK;
}

HIBANA_NOINLINE hibana_status guarded_sample_point(const hibana_field* field, double x, double y, double z, double time,
                                                   float* value) {
    return guarded([&] { return sample_point(field, x, y, z, time, value); });
}

} // namespace

// This cannot throw, and is over so soon that even an idle guard would show.
hibana_status hibana_field_sample(const hibana_field* field, double x, double y, double z, double time, float* value) {
    if (StandardFloatMode::is_set()) [[likely]]
        return sample_point(field, x, y, z, time, value);
    return guarded_sample_point(field, x, y, z, time, value);
}

hibana_status hibana_field_sample_points(const hibana_field* field, const float* x, const float* y, const float* z,
                                         size_t count, double time, float* values) {
    return guarded([&] {
        if (!field || !all_finite(time) || (count > 0 && !(x && y && values))) return HIBANA_ERROR_ARGUMENT;
        // Large batches are shared among the host's threads, in parts that are worth waking one for.
        const size_t each = std::max<size_t>(1 << 15, count >> 16);
        field->host.for_each(static_cast<uint32_t>((count + each - 1) / each), [&](uint32_t part) {
            const size_t first = part * each;
            field->field.sample(Points{x + first, y + first, z ? z + first : nullptr, std::min(each, count - first)},
                                time, values + first);
        });
        return HIBANA_OK;
    });
}

hibana_status hibana_grid_init(hibana_grid* grid, size_t struct_size, const hibana_field* field, uint32_t width,
                               uint32_t height, uint32_t depth) {
    if (!grid || struct_size < 8 || !field || width == 0 || height == 0 || depth == 0) return HIBANA_ERROR_ARGUMENT;
    initialise(grid, struct_size, to_c(whole_grid(field->field.desc(), width, height, depth)));
    return HIBANA_OK;
}

hibana_status hibana_field_sample_grid(const hibana_field* field, const hibana_grid* grid, float* values,
                                       size_t capacity) {
    return guarded([&] {
        if (!field || !grid || !initialised(grid)) return HIBANA_ERROR_ARGUMENT;
        const hibana_grid asked = copy_in(grid, to_c({}));
        if (!is_valid(asked)) return HIBANA_ERROR_ARGUMENT;
        const uint64_t slice = uint64_t{asked.count[0]} * asked.count[1];
        if (slice == 0 || asked.count[2] == 0) return HIBANA_OK;
        if (!values) return HIBANA_ERROR_ARGUMENT;
        if (slice > capacity / asked.count[2]) return HIBANA_ERROR_BUFFER;
        field->field.sample(Grid{to_vector(asked.size), to_vector(asked.origin), to_vector(asked.extent),
                                 to_vector(asked.first), to_vector(asked.count)},
                            asked.time, values, field->host);
        return HIBANA_OK;
    });
}

hibana_status hibana_field_colors(const hibana_field* field, const float* values, size_t count, uint8_t* rgba) {
    return guarded([&] {
        if (!field || (count > 0 && !(values && rgba))) return HIBANA_ERROR_ARGUMENT;
        FieldColors(field->field.desc().gradient).to_rgba8({values, count}, rgba);
        return HIBANA_OK;
    });
}

hibana_status hibana_wave_sample(const hibana_wave* wave, double time, float* value) {
    return guarded([&] {
        if (!wave || !value || !all_finite(time)) return HIBANA_ERROR_ARGUMENT;
        *value = wave->wave.at_time(time);
        return HIBANA_OK;
    });
}
