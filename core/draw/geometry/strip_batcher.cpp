#include "core/draw/geometry/strip_batcher.hpp"

#include "core/draw/eye.hpp"

#include <glm/geometric.hpp>

namespace hibana {

StripBatcher::StripBatcher(const BatchSource& source, const StripDesc& described, const Curve& widths)
    : Batcher(source), strip(described), width_along(widths), color_along(strip.color_along),
      edge_color_along(strip.edge_color_along), lock_axis(unit_vector(strip.lock_axis)), widest(width_along.first) {
    for (const Curve::Key& key : widths.keys) widest = std::max(widest, key.value);
}

void StripBatcher::lay_out(OpenBatch& open, ArrayArena& arena, const Needs& needs) const {
    Batcher::lay_out(open, arena, needs);
    hibana_batch& batch = open.batch;
    batch.along = arena.take();
    lay_out_offsets(batch, arena, strip.tile_length > 0);
    if (!strip.edge_color_along.keys.empty()) batch.edge_color[0] = batch.edge_color[1] = arena.take_colors();
    batch.side_offset = strip.side_offset;
    if (strip.lock != StripLock::camera) {
        constexpr hibana_facing facings[] = {HIBANA_FACING_FIXED, HIBANA_FACING_AXIS, HIBANA_FACING_PLANE};
        batch.facing = facings[lock_slot()];
        batch.features |= HIBANA_FEATURE_AXES;
        for (const float*& array : batch.axes[lock_slot()]) array = arena.take();
    }
    const bool plain = strip.lock == StripLock::camera && !batch.edge_color[0] && strip.side_offset == 0;
    batch.geometry = plain ? HIBANA_GEOMETRY_RIBBONS : HIBANA_GEOMETRY_STRIPS;
}

void StripBatcher::tile_by_distance(const Looks& looks, const hibana_batch& batch, Slice points, float zero) const {
    const float tiles_per_unit =
        material.uv.tiling.x / std::max(strip.tile_length * looks.instance().shared.scale, 1e-6f);
    float distance = -zero;
    for (uint32_t i = points.begin; i < points.end; ++i) {
        if (i > points.begin) distance += glm::distance(position_of(batch, i - 1), position_of(batch, i));
        writable(batch.uv_offset[0])[i] += distance * tiles_per_unit - batch.along[i] * material.uv.tiling.x;
    }
}

} // namespace hibana
