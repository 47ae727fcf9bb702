// What NoiseField asks of each instruction set.
#pragma once

#include "core/noise/graph/field_graph.hpp"
#include "core/noise/samples.hpp"

namespace hibana {

// How a grid is cut into blocks whose registers and caches fit the kernel's stack.
struct BlockShape {
    uint32_t width; // a multiple of max_lanes
    uint32_t rows;
    bool needs_registers; // false when one step writes straight into the caller's rows
    bool keeps_caches;    // otherwise the steps share one cache, and fill it again for each block
};

// A lone noise needs less stack than a graph of several.
inline constexpr size_t small_grid_memory = 64 << 10;
inline constexpr size_t large_grid_memory = 160 << 10;

inline size_t grid_memory_for(const FieldGraph& graph) {
    return graph.noises.size() <= 1 ? small_grid_memory : large_grid_memory;
}

BlockShape choose_block_shape(const FieldGraph& graph, uint32_t columns, uint32_t rows);

// A box of a grid's window, at most one block wide, counted from the window's first sample.
struct GridPart {
    const Grid& grid;
    double time;
    BlockShape shape;
    glm::uvec3 begin;
    glm::uvec3 end;
    float* values; // of the whole window

    float* row(uint32_t y, uint32_t z) const {
        return values + (size_t{z} * grid.count.y + y) * grid.count.x + begin.x;
    }
};

struct NoiseKernels {
    float (*point)(const FieldGraph&, const glm::dvec3& at, double time);
    void (*points)(const FieldGraph&, const Points&, double time, float* values);
    void (*grid)(const FieldGraph&, const GridPart&);
    void (*curl)(const FieldGraph&, const Points&, double time, float* const velocity[3]);

    // In value per cell, before any warp, at coordinates with the origin already added.
    glm::vec3 (*gradient)(const OctaveSum&, const glm::dvec3& at);
};

HIBANA_DISPATCH(NoiseKernels, noise_kernels)

} // namespace hibana
