// Sprites, stretched sprites, ground sprites and free quads: four corners for each particle.
#include "core/draw/geometry.hpp"

#include <glm/geometric.hpp>

namespace hibana {
namespace {

constexpr float unit_square[] = {-0.5f, 0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f, -0.5f};

// How far the normal of a quad that faces the camera leans outwards at its corners, so that it is lit as a ball.
constexpr float corner_lean = 1.2f;

const char* quad_problem(const hibana_batch& batch) {
    if (batch.geometry == HIBANA_GEOMETRY_STRETCHED && !(batch.stretch_x && batch.stretch_y && batch.stretch_z))
        return "stretched sprites need stretch_x, stretch_y and stretch_z";
    return !batch.axes[0][0] == !batch.axes[1][0] ? nullptr : "a quad with axes needs both X and Y";
}

TriangleCounts count_quads(const hibana_batch& batch) { return TriangleCounts::of_grids(batch.count, 2, 2); }

// With the size applied.
struct QuadAxes {
    glm::vec3 right, top;
};

QuadAxes turned_in_plane(const QuadAxes& plane, const glm::vec2& top, float width, float height) {
    return {(plane.right * top.y - plane.top * top.x) * width, (plane.right * top.x + plane.top * top.y) * height};
}

// Slides the stretch along the line of sight until it lies in the sprite's plane.
QuadAxes stretched_axes(const hibana_batch& batch, const Eye& eye, uint32_t i, float size) {
    glm::vec3 stretch(batch.stretch_x[i], batch.stretch_y[i], batch.stretch_z[i]);
    const glm::vec3 sight = eye.seen_from(position_of(batch, i));
    const float depth = glm::dot(sight, eye.basis[2]);
    if (depth != 0) stretch -= sight * (glm::dot(stretch, eye.basis[2]) / depth);
    const glm::vec2 seen(glm::dot(stretch, eye.basis[0]), glm::dot(stretch, eye.basis[1]));
    const float length = glm::length(seen);
    return turned_in_plane({eye.basis[0], eye.basis[1]}, length > 0 ? seen / length : glm::vec2(0, 1), size,
                           size + length);
}

hibana_facing quad_facing(const hibana_batch& batch) {
    if (batch.geometry == HIBANA_GEOMETRY_QUADS) return static_cast<hibana_facing>(batch.facing);
    return batch.geometry == HIBANA_GEOMETRY_GROUND ? HIBANA_FACING_FIXED : HIBANA_FACING_CAMERA;
}

HIBANA_INLINE QuadAxes quad_axes(const hibana_batch& batch, const Eye& eye, uint32_t i) {
    const float size = eye.size_of(batch, i);
    if (batch.geometry == HIBANA_GEOMETRY_STRETCHED) return stretched_axes(batch, eye, i, size);
    if (batch.axes[0][0] || batch.geometry == HIBANA_GEOMETRY_QUADS) {
        const glm::mat3 axes = eye.axes_of(batch, i, quad_facing(batch));
        return {axes[0] * size, axes[1] * size};
    }
    const QuadAxes plane = batch.geometry == HIBANA_GEOMETRY_GROUND ? QuadAxes{{1, 0, 0}, {0, 0, -1}}
                                                                    : QuadAxes{eye.basis[0], eye.basis[1]};
    if (!batch.rotation) return {plane.right * size, plane.top * size};
    const glm::vec2 turn = direction_at(batch.rotation[i]);
    return turned_in_plane(plane, {-turn.y, turn.x}, size, size);
}

glm::vec3 quad_normal(const hibana_batch& batch, const Eye& eye, const QuadAxes& axes, const glm::vec2& uv) {
    if (quad_facing(batch) != HIBANA_FACING_CAMERA) return glm::cross(axes.right, axes.top);
    const auto unit = [](const glm::vec3& axis) { return axis / std::max(glm::length(axis), 1e-20f); };
    return eye.basis[2] + (unit(axes.right) * (2 * uv.x - 1) + unit(axes.top) * (1 - 2 * uv.y)) * corner_lean;
}

void write_quads(const hibana_batch& batch, const Eye& eye, TriangleWriter& writer) {
    const bool free = batch.geometry == HIBANA_GEOMETRY_QUADS;
    const float* corners = free && batch.corners ? batch.corners : unit_square;
    const uint8_t* tints = free ? batch.corner_colors : nullptr;
    for (uint32_t i = 0; i < batch.count; ++i) {
        const glm::vec3 centre = position_of(batch, i);
        const QuadAxes axes = quad_axes(batch, eye, i);
        const TriangleWriter::Look look = writer.look(i);
        const uint32_t color = color_at(batch.color, i);
        writer.grid(2, 2, false, [&](uint32_t column, TriangleWriter::Vertex* vertices) {
            for (uint32_t row = 0; row < 2; ++row) {
                const size_t corner = 2 * column + row;
                const glm::vec2 uv(column, row);
                writer.set(vertices[row], look,
                           centre + axes.right * corners[2 * corner] + axes.top * corners[2 * corner + 1], uv,
                           tints ? multiply_colors(color, color_at(tints, corner)) : color);
                if (writer.wants_extras()) writer.set_extra(vertices[row], look, quad_normal(batch, eye, axes, uv));
            }
        });
    }
}

} // namespace

extern const Geometry quad_geometry{quad_problem, count_quads, write_quads};

} // namespace hibana
