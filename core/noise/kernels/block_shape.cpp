#include "core/noise/kernels/kernels.hpp"

#include "core/platform/assert.hpp"

#include <algorithm>

namespace hibana {
namespace {

// A sweep reads the edges of all its octaves for every row. So many columns of them stay in the first cache.
constexpr size_t cached_edge_columns = 1536;

// The OctaveCaches that a graph needs.
struct CacheUse {
    size_t octaves = 0;
    size_t row_octaves = 0;
    size_t deepest_sweep = 0;  // the most row octaves in one sum
    size_t column_octaves = 0; // those that work down columns

    void add(const FieldGraph& graph, const GraphStep& step) {
        if (step.kind != StepKind::noise) return;
        for_each_cached_sum(graph, step, [&](const OctaveSum& sum, GridMethod method) {
            octaves += sum.octaves.size();
            if (method == GridMethod::rows) row_octaves += sum.octaves.size();
            if (method == GridMethod::rows) deepest_sweep = std::max(deepest_sweep, sum.octaves.size());
            if (method != GridMethod::rows) column_octaves += sum.octaves.size();
        });
    }

    size_t bytes(size_t width) const { return octaves * (64 + 8 * width) + row_octaves * 16 * width; }
};

} // namespace

// Wide blocks spread the cost of starting a row, and tall ones that of starting a column. Of the shapes that fit, this
// picks the one that wastes least.
BlockShape choose_block_shape(const FieldGraph& graph, uint32_t columns, uint32_t rows) {
    static_assert(sizeof(OctaveCache) <= 64);
    CacheUse all;
    for (const GraphStep& step : graph.steps) all.add(graph, step);
    const size_t memory = grid_memory_for(graph);
    const bool needs_registers =
        graph.steps.size() > 1 || all.row_octaves < std::max<size_t>(all.octaves, 1) || columns % max_lanes != 0;
    const size_t sample_bytes =
        needs_registers ? 4 * (graph.registers + graph.warp_registers) + 16 * graph.position_registers : 1;
    const bool keeps_caches = all.bytes(64) + sample_bytes * 64 * 4 + 64 * 8 <= memory;
    const CacheUse held = keeps_caches ? all : CacheUse{max_cached_octaves, max_cached_octaves};

    BlockShape best{};
    double least_waste = 0;
    for (uint32_t width = max_lanes; width <= max_block_columns; width += std::min(width, 64u)) {
        const size_t fixed = held.bytes(width) + size_t{8} * width;
        if (fixed + sample_bytes * width > memory || all.deepest_sweep * width > cached_edge_columns) break;
        auto height =
            static_cast<uint32_t>(std::min<size_t>((memory - fixed) / (sample_bytes * width), max_block_rows));
        if (height > max_lanes) height -= height % max_lanes;
        const double strips = std::ceil(static_cast<double>(columns) / width);
        const double bands = std::ceil(static_cast<double>(rows) / height);
        // Roughly in processor cycles.
        const double waste =
            strips * rows * 12.0 * static_cast<double>(all.octaves + graph.steps.size()) +
            strips * bands * 150.0 * static_cast<double>(all.octaves) +
            bands * columns * 4.0 * static_cast<double>(keeps_caches ? all.column_octaves : all.octaves);
        if (best.width == 0 || waste < least_waste) {
            best = {width, height, needs_registers, keeps_caches};
            least_waste = waste;
        }
        if (width >= columns) break;
    }
    HIBANA_ASSERT(best.width > 0); // max_graph_registers sees to that
    return best;
}

} // namespace hibana
