// Sprites, stretched sprites, ground sprites and free quads: four corners for each particle.
#include "core/draw/geometry.hpp"
#include "core/draw/geometry/quad_kernel.hpp"
#include "core/draw/particle_batcher.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace hibana {
namespace {

constexpr float unit_square[] = {-0.5f, 0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f, -0.5f};

// How far the normal of a quad that faces the camera leans outwards at its corners, so that it is lit as a ball.
constexpr float corner_lean = 1.2f;

class QuadBatcher : public ParticleBatcher {
public:
    explicit QuadBatcher(const BatchSource& source) : ParticleBatcher(source, true) {
        const CornersDesc& corners = desc.corners;
        const glm::vec2 moves[] = {corners.top_left, corners.bottom_left, corners.top_right, corners.bottom_right};
        const Color colors[] = {corners.top_left_color, corners.bottom_left_color, corners.top_right_color,
                                corners.bottom_right_color};
        for (size_t i = 0; i < 4; ++i) {
            glm::vec2 corner(unit_square[2 * i], unit_square[2 * i + 1]);
            corner.x = corner.x * (1 - std::max(2 * corner.y * corners.taper, 0.0f)) + corner.y * corners.skew;
            corner = (corner + moves[i] - desc.pivot) / glm::vec2(1, desc.aspect);
            corners_[2 * i] = corner.x;
            corners_[2 * i + 1] = corner.y;
            reach_ = glm::max(reach_, glm::abs(corner));
            size_t channel = 4 * i;
            for (const float level : {colors[i].r, colors[i].g, colors[i].b, colors[i].a})
                corner_colors_[channel++] = static_cast<uint8_t>(level * 255 + 0.5f);
            tinted_ |= colors[i] != Color{};
        }
        has_hue |= tinted_;

        const bool faces_as_named = desc.draw != DrawAs::sprite || desc.actual_facing() == Facing::camera;
        square_ = faces_as_named && !scaled && !tinted_ && std::equal(corners_, corners_ + 8, unit_square);
        if (!square_ && desc.draw != DrawAs::sprite) always_axes = true;
        if (desc.draw == DrawAs::stretched) rule.stretch = desc.stretch * desc.aspect;
        // However it is turned, a quad reaches no further than to the corner of its box.
        if (!always_axes && !program.posed)
            plain_reach = {glm::length(reach_), desc.draw == DrawAs::stretched ? desc.stretch / 2 : 0, false};
    }

    void lay_out(OpenBatch& open, ArrayArena& arena, const Needs& needs) const override {
        ParticleBatcher::lay_out(open, arena, needs);
        hibana_batch& batch = open.batch;
        if (!square_) {
            batch.geometry = HIBANA_GEOMETRY_QUADS;
            batch.corners = corners_;
            batch.corner_colors = tinted_ ? corner_colors_ : nullptr;
        } else if (desc.draw == DrawAs::stretched) {
            batch.geometry = HIBANA_GEOMETRY_STRETCHED;
            batch.stretch_x = open.extra.velocity[0] = arena.take();
            batch.stretch_y = open.extra.velocity[1] = arena.take();
            batch.stretch_z = open.extra.velocity[2] = arena.take();
            open.extra.velocity_factor = desc.stretch;
            open.has_extras = true;
        } else {
            batch.geometry = desc.draw == DrawAs::ground ? HIBANA_GEOMETRY_GROUND : HIBANA_GEOMETRY_SPRITES;
            if (has_axes(needs)) batch.rotation = open.extra.rotation = arena.take();
        }
    }

private:
    glm::vec3 reach_of(const hibana_batch& /*batch*/, uint32_t /*i*/) const override { return {reach_, 0}; }

    float corners_[8];
    uint8_t corner_colors_[16];
    glm::vec2 reach_{0};
    bool tinted_ = false;
    bool square_; // one of the geometries of version 1.0 can draw it
};

const char* quad_problem(const hibana_batch& batch) {
    if (batch.geometry == HIBANA_GEOMETRY_STRETCHED && !(batch.stretch_x && batch.stretch_y && batch.stretch_z))
        return "stretched sprites need stretch_x, stretch_y and stretch_z";
    return !batch.axes[0][0] == !batch.axes[1][0] ? nullptr : "a quad with axes needs both X and Y";
}

TriangleCounts count_quads(const hibana_batch& batch) { return TriangleCounts::of_grids(batch.count, 2, 2); }

hibana_facing quad_facing(const hibana_batch& batch) {
    if (batch.geometry == HIBANA_GEOMETRY_QUADS) return static_cast<hibana_facing>(batch.facing);
    return batch.geometry == HIBANA_GEOMETRY_GROUND ? HIBANA_FACING_FIXED : HIBANA_FACING_CAMERA;
}

void find_sides(const hibana_batch& batch, const Eye& eye, QuadSides& sides) {
    const bool has_axes = batch.axes[0][0] && batch.geometry != HIBANA_GEOMETRY_STRETCHED;
    if (!has_axes && batch.geometry != HIBANA_GEOMETRY_QUADS)
        return quad_kernels_for(best_simd_target()).find_sides(batch, eye, sides);
    for (uint32_t k = 0; k < sides.count; ++k) {
        const uint32_t i = sides.first + k;
        const glm::mat3 axes = eye.axes_of(batch, i, quad_facing(batch));
        const float size = eye.size_of(batch, i);
        for (int axis = 0; axis < 3; ++axis) {
            sides.right[axis][k] = axes[0][axis] * size;
            sides.top[axis][k] = axes[1][axis] * size;
        }
    }
}

glm::vec3 quad_normal(const hibana_batch& batch, const Eye& eye, glm::vec3 right, glm::vec3 top, glm::vec2 uv) {
    if (quad_facing(batch) != HIBANA_FACING_CAMERA) return glm::cross(right, top);
    const auto unit = [](const glm::vec3& axis) { return axis / std::max(glm::length(axis), 1e-20f); };
    return eye.basis[2] + (unit(right) * (2 * uv.x - 1) + unit(top) * (1 - 2 * uv.y)) * corner_lean;
}

void write_corners(const hibana_batch& batch, const Eye& eye, const QuadSides& sides, TriangleWriter& writer) {
    using Join = TriangleWriter::Join;
    const bool free = batch.geometry == HIBANA_GEOMETRY_QUADS;
    const float* corners = free && batch.corners ? batch.corners : unit_square;
    const uint8_t* tints = free ? batch.corner_colors : nullptr;
    for (uint32_t k = 0; k < sides.count; ++k) {
        const uint32_t i = sides.first + k;
        const glm::vec3 centre = position_of(batch, i), right = sides.right_of(k), top = sides.top_of(k);
        const TriangleWriter::Look look = writer.look(i);
        const uint32_t color = color_at(batch.color, i);
        for (uint32_t column = 0; column < 2; ++column) {
            TriangleWriter::Vertex* vertices = writer.add_column(2, column ? Join::anticlockwise : Join::apart);
            for (uint32_t row = 0; row < 2; ++row) {
                const size_t corner = 2 * column + row;
                const glm::vec2 uv(column, row);
                writer.set(vertices[row], look, centre + right * corners[2 * corner] + top * corners[2 * corner + 1],
                           uv, tints ? multiply_colors(color, color_at(tints, corner)) : color);
                if (writer.wants_extras())
                    writer.set_extra(vertices[row], look, quad_normal(batch, eye, right, top, uv));
            }
        }
    }
}

void write_quads(const hibana_batch& batch, const Eye& eye, TriangleWriter& writer) {
    QuadSides sides;
    for (sides.first = 0; sides.first < batch.count; sides.first += sides.count) {
        sides.count = std::min(batch.count - sides.first, QuadSides::most);
        find_sides(batch, eye, sides);
        if (batch.geometry == HIBANA_GEOMETRY_QUADS || !writer.add_rectangles(sides))
            write_corners(batch, eye, sides, writer);
    }
}

} // namespace

extern const Geometry quad_geometry{make_batcher<QuadBatcher>, quad_problem, count_quads, write_quads};

} // namespace hibana
