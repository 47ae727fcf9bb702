// Ribbons and trails: points joined into strips.
#include "core/draw/batch.hpp"
#include "core/draw/geometry.hpp"
#include "core/draw/geometry/strip_batcher.hpp"
#include "core/draw/strip_edges.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

const char* strip_problem(const hibana_batch& batch) {
    if (!batch.along) return "ribbons need the array `along`";
    const uint32_t facing = strip_facing(batch);
    if (facing == HIBANA_FACING_AXIS && !batch.axes[1][0]) return "an AXIS strip needs the axis Y";
    if (facing == HIBANA_FACING_FIXED && !batch.axes[0][0]) return "a FIXED strip needs the axis X";
    return facing == HIBANA_FACING_PLANE && !batch.axes[2][0] ? "a PLANE strip needs the axis Z" : nullptr;
}

// Edge colours need a row of vertices down the middle.
uint32_t strip_rows(const hibana_batch& batch) {
    return batch.geometry == HIBANA_GEOMETRY_STRIPS && batch.edge_color[0] ? 3 : 2;
}

TriangleCounts count_strips(const hibana_batch& batch) {
    size_t segments = 0;
    for (uint32_t i = 1; i < batch.count; ++i) segments += batch.along[i] != 0;
    return {size_t{batch.count} * strip_rows(batch), 6 * segments * (strip_rows(batch) - 1)};
}

// Finds edges a stretch at a time, so that no memory is allocated. Stretches overlap, as a corner trims its neighbours.
class EdgeCursor {
public:
    EdgeCursor(const hibana_batch& batch, const Eye& eye) : batch_(batch), eye_(eye) {}

    struct Edge {
        glm::vec3 side;
        float v[2];
    };

    // `i` never goes back.
    HIBANA_INLINE Edge at(uint32_t i) {
        if (i >= end_) refill(i);
        const uint32_t k = i - first_;
        return {{edges_.side[0][k], edges_.side[1][k], edges_.side[2][k]}, {edges_.v[0][k], edges_.v[1][k]}};
    }

private:
    static constexpr uint32_t room = 1024;
    static constexpr uint32_t overlap = 40;

    void refill(uint32_t i) {
        first_ = i - std::min(i, overlap);
        end_ = first_ + room - overlap;
        kernels_.find_edges(part_of(batch_, first_, room), eye_, edges_);
    }

    const hibana_batch& batch_;
    const Eye& eye_;
    const StripKernels& kernels_ = strip_kernels_for(best_simd_target());
    float memory_[5 * room];
    StripEdges edges_{memory_, room};
    uint32_t first_ = 0, end_ = 0;
};

glm::vec3 strip_normal(const hibana_batch& batch, uint32_t i, glm::vec3 side) {
    const glm::vec3 tangent = position_of(batch, joins_previous(batch, i + 1) ? i + 1 : i) -
                              position_of(batch, joins_previous(batch, i) ? i - 1 : i);
    return glm::cross(tangent, side);
}

template <uint32_t rows>
void write_strips_of(const hibana_batch& batch, const Eye& eye, TriangleWriter& writer) {
    EdgeCursor edges(batch, eye);
    const float centre_v = strip_centre_v(batch);
    for (uint32_t i = 0; i < batch.count; ++i) {
        using Join = TriangleWriter::Join;
        TriangleWriter::Vertex* vertices =
            writer.add_column(rows, joins_previous(batch, i) ? Join::anticlockwise : Join::apart);
        const EdgeCursor::Edge edge = edges.at(i);
        const glm::vec3 at = position_of(batch, i), across = edge.side * eye.size_of(batch, i);
        const TriangleWriter::Look look = writer.look(i);
        const float along = batch.along[i];
        const uint32_t middle = color_at(batch.color, i);
        HIBANA_UNROLL(3)
        for (uint32_t row = 0; row < rows; ++row) {
            const float v = row == 0          ? edge.v[0]
                            : row == rows - 1 ? edge.v[1]
                                              : std::min(std::max(0.5f, edge.v[0]), edge.v[1]);
            const uint32_t color =
                rows == 3 ? mix_colors(middle, color_at(batch.edge_color[v > 0.5f], i), std::abs(2 * v - 1)) : middle;
            writer.set(vertices[row], look, at + across * (centre_v - v), {along, v}, color);
            if (writer.wants_extras()) writer.set_extra(vertices[row], look, strip_normal(batch, i, edge.side));
        }
    }
}

void write_strips(const hibana_batch& batch, const Eye& eye, TriangleWriter& writer) {
    (strip_rows(batch) == 3 ? write_strips_of<3> : write_strips_of<2>)(batch, eye, writer);
}

} // namespace

extern const Geometry strip_geometry{make_ribbon_batcher, strip_problem, count_strips, write_strips};

} // namespace hibana
