#include "render/draw_plan.hpp"

#include "core/platform/compiler.hpp"

#include <algorithm>
#include <cmath>

namespace hibana::render {
namespace {

// Beyond this many changes between points and quads, one call of quads is cheaper.
constexpr size_t most_runs = 3;

} // namespace

void DrawPlan::make(const hibana_batch& batch, const View& view, float pixel_scale, float largest_point) {
    runs_.clear();
    reordered_ = false;
    if (largest_point <= 0 || !view.suits_points || !may_be_points(batch)) {
        runs_.push_back({Primitive::quad, 0, batch.count});
        return;
    }

    classify(batch, view, pixel_scale, largest_point);
    uint32_t points = 0, quads = 0;
    for (const Primitive primitive : primitives_) {
        points += primitive == Primitive::point;
        quads += primitive == Primitive::quad;
    }
    if (points == batch.count) runs_.push_back({Primitive::point, 0, points});
    else if (order_matters(batch)) split_in_order(points + quads);
    else split_in_two(points, quads);
}

// Drivers disagree on points that cross the viewport's edge: some drop them, and some draw outside it.
void DrawPlan::classify(const hibana_batch& batch, const View& view, float pixel_scale, float largest_point) {
    primitives_.resize(batch.count);
    // Local copies and no branches, so that the compiler vectorises the loop.
    Primitive* HIBANA_RESTRICT out = primitives_.data();
    const float *x = batch.x, *y = batch.y, *z = batch.z, *size = batch.size;
    const glm::mat4 m = view.view_projection;
    const glm::vec2 half = view.half_viewport;
    const float world_scale = batch.size_in_pixels ? 0 : view.pixels_per_unit;
    const float screen_scale = batch.size_in_pixels ? pixel_scale : 0;

    for (size_t i = 0, count = batch.count; i < count; ++i) {
        // Lengths are in pixels times w, which saves dividing.
        const float w = m[0][3] * x[i] + m[1][3] * y[i] + m[2][3] * z[i] + m[3][3];
        const float past_side = (std::abs(m[0][0] * x[i] + m[1][0] * y[i] + m[2][0] * z[i] + m[3][0]) - w) * half.x;
        const float past_top = (std::abs(m[0][1] * x[i] + m[1][1] * y[i] + m[2][1] * z[i] + m[3][1]) - w) * half.y;
        const float wanted = size[i] * (world_scale + screen_scale * w);
        const float reach = (wanted > w ? wanted : w) / 2;
        const bool seen = (w > 0) & (wanted > 0) & (past_side < reach) & (past_top < reach);
        const bool fits = (past_side <= -reach) & (past_top <= -reach) & (wanted <= largest_point * w);
        out[i] = static_cast<Primitive>(seen + (seen & !fits));
    }
}

void DrawPlan::split_in_two(uint32_t points, uint32_t quads) {
    reordered_ = true;
    order_.resize(primitives_.size());
    uint32_t next_point = 0, next_quad = points;
    for (uint32_t i = 0; i < primitives_.size(); ++i) {
        if (primitives_[i] == Primitive::point) order_[next_point++] = i;
        else if (primitives_[i] == Primitive::quad) order_[next_quad++] = i;
    }
    if (points) runs_.push_back({Primitive::point, 0, points});
    if (quads) runs_.push_back({Primitive::quad, points, quads});
}

void DrawPlan::split_in_order(uint32_t visible) {
    reordered_ = visible < primitives_.size();
    order_.resize(primitives_.size());
    uint32_t next = 0;
    for (uint32_t i = 0; i < primitives_.size(); ++i) {
        const Primitive primitive = primitives_[i];
        if (primitive == Primitive::none) continue;
        if (!runs_.empty() && runs_.back().primitive == primitive) ++runs_.back().count;
        else if (runs_.size() <= most_runs) runs_.push_back({primitive, next, 1});
        order_[next++] = i;
    }
    if (runs_.size() > most_runs) runs_.assign(1, {Primitive::quad, 0, visible});
}

} // namespace hibana::render
