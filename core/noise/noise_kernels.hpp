// What NoiseField asks of each instruction set.
#pragma once

#include "core/noise/noise_field.hpp"

namespace hibana {

// A box of a grid's window, counted from the window's first sample.
struct GridPart {
    const Grid& grid;
    glm::dvec3 origin; // the plan's, at the time sampled
    bool has_depth;
    glm::uvec3 begin;
    glm::uvec3 end;
    float* values; // of the whole window

    double coordinate(int axis, size_t index) const {
        if (axis == 2 && !has_depth) return origin.z;
        const auto sample = static_cast<double>(grid.first[axis] + static_cast<int64_t>(index));
        return grid.origin[axis] + sample * grid.extent[axis] / grid.size[axis] + origin[axis];
    }

    float* row(uint32_t y, uint32_t z) const {
        return values + (size_t{z} * grid.count.y + y) * grid.count.x + begin.x;
    }
};

// Points go through the kernels this many at a time, so that what is passed between them stays in cache.
inline constexpr uint32_t block_points = 128;

// The row kernel keeps tables for this many columns, counting each once for every octave.
inline constexpr uint32_t table_columns = 1536;
inline constexpr uint32_t widest_rows = 1024;

struct NoiseKernels {
    PointKernel point;
    PointKernel (*perlin_point_for)(const NoisePlan&);
    void (*points)(const NoisePlan&, const Points&, double time, float* values);
    void (*grid_by_points)(const NoisePlan&, const GridPart&); // at most block_points wide
    void (*grid_by_rows)(const NoisePlan&, const GridPart&);   // square lattices without warp
    void (*grid_by_columns)(const NoisePlan&,
                            const GridPart&); // cellular and 2D simplex without warp; as wide as by points
    void (*curl)(const NoisePlan&, const Points&, double time, float* const velocity[3]);
};

HIBANA_DISPATCH(NoiseKernels, noise_kernels)

} // namespace hibana
