// Decides which sprites of a batch are points, which are quads, and which are not drawn at all.
#pragma once

#include "render/view.hpp"

#include <hibana/hibana.h>

#include <span>
#include <vector>

namespace hibana::render {

enum class Primitive : uint8_t { none, point, quad };

// Sums are the same in any order, also when they saturate.
inline bool order_matters(const hibana_batch& batch) {
    return batch.blend != HIBANA_BLEND_ADDITIVE || batch.depth_write;
}

inline bool may_be_points(const hibana_batch& batch) {
    return batch.geometry == HIBANA_GEOMETRY_SPRITES && !batch.rotation && !batch.axes[0][0];
}

class DrawPlan {
public:
    // One draw call. `first` counts within the sprites as they are uploaded.
    struct Run {
        Primitive primitive;
        uint32_t first;
        uint32_t count;
    };

    // A `largest_point` of 0 rules points out. Keeps its memory from one batch to the next.
    void make(const hibana_batch& batch, const View& view, float pixel_scale, float largest_point);

    std::span<const Run> runs() const { return runs_; }

    // The sprites to upload; null for all of them as they are.
    const uint32_t* order() const { return reordered_ ? order_.data() : nullptr; }

private:
    void classify(const hibana_batch& batch, const View& view, float pixel_scale, float largest_point);
    void split_in_two(uint32_t points, uint32_t quads);
    void split_in_order(uint32_t visible);

    std::vector<Primitive> primitives_;
    std::vector<uint32_t> order_;
    std::vector<Run> runs_;
    bool reordered_ = false;
};

} // namespace hibana::render
