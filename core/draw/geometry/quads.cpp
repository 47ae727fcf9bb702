// Sprites, stretched sprites, ground sprites and free quads: four corners for each particle.
#include "core/draw/geometry.hpp"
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

    void bound(const Looks& looks, BoundingBox& box) const override {
        if (always_axes || program.posed) return ParticleBatcher::bound(looks, box);
        // However it is turned, a quad reaches no further than to the corner of its box.
        const PlainReach reach{glm::length(reach_), desc.draw == DrawAs::stretched ? desc.stretch / 2 : 0, false};
        draw_kernels_for(target).bound_plain(looks.inputs(), looks.slots(), reach, box);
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

// With the size applied.
struct QuadAxes {
    glm::vec3 right, top;
};

HIBANA_INLINE QuadAxes turned_in_plane(const QuadAxes& plane, const glm::vec2& top, float width, float height) {
    return {(plane.right * top.y - plane.top * top.x) * width, (plane.right * top.x + plane.top * top.y) * height};
}

// Slides the stretch along the line of sight until it lies in the sprite's plane.
HIBANA_INLINE QuadAxes stretched_axes(const hibana_batch& batch, const Eye& eye, uint32_t i, float size) {
    glm::vec3 stretch(batch.stretch_x[i], batch.stretch_y[i], batch.stretch_z[i]);
    const glm::vec3 sight = eye.seen_from(position_of(batch, i));
    // Beside the camera the depth nears 0, and the sprite would smear across the whole view.
    const float ahead = glm::dot(sight, eye.basis[2]);
    const float depth = std::copysign(std::max(std::abs(ahead), glm::length(sight) / 4), ahead);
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

glm::vec3 quad_normal(const hibana_batch& batch, const Eye& eye, QuadAxes axes, glm::vec2 uv) {
    if (quad_facing(batch) != HIBANA_FACING_CAMERA) return glm::cross(axes.right, axes.top);
    const auto unit = [](const glm::vec3& axis) { return axis / std::max(glm::length(axis), 1e-20f); };
    return eye.basis[2] + (unit(axes.right) * (2 * uv.x - 1) + unit(axes.top) * (1 - 2 * uv.y)) * corner_lean;
}

// Nothing is worked out for one corner that its opposite can share.
void write_squares(const hibana_batch& batch, const Eye& eye, TriangleWriter& writer) {
    using Join = TriangleWriter::Join;
    const glm::vec2 across = writer.in_cell({1, 0}), down = writer.in_cell({0, 1});
    for (uint32_t i = 0; i < batch.count; ++i) {
        const glm::vec3 centre = position_of(batch, i);
        const QuadAxes axes = quad_axes(batch, eye, i);
        const glm::vec3 rising = (axes.right + axes.top) * 0.5f, falling = (axes.right - axes.top) * 0.5f;
        const TriangleWriter::Look look = writer.look(i);
        const uint32_t color = color_at(batch.color, i);
        TriangleWriter::Vertex* left = writer.add_column(2, Join::apart);
        left[0].set(look, centre - falling, {0, 0}, {0, 0}, color);
        left[1].set(look, centre - rising, {0, 1}, down, color);
        TriangleWriter::Vertex* right = writer.add_column(2, Join::anticlockwise);
        right[0].set(look, centre + rising, {1, 0}, across, color);
        right[1].set(look, centre + falling, {1, 1}, across + down, color);
    }
}

void write_quads(const hibana_batch& batch, const Eye& eye, TriangleWriter& writer) {
    using Join = TriangleWriter::Join;
    const bool free = batch.geometry == HIBANA_GEOMETRY_QUADS;
    if (!free && !writer.wants_extras()) return write_squares(batch, eye, writer);
    const float* corners = free && batch.corners ? batch.corners : unit_square;
    const uint8_t* tints = free ? batch.corner_colors : nullptr;
    for (uint32_t i = 0; i < batch.count; ++i) {
        const glm::vec3 centre = position_of(batch, i);
        const QuadAxes axes = quad_axes(batch, eye, i);
        const TriangleWriter::Look look = writer.look(i);
        const uint32_t color = color_at(batch.color, i);
        for (uint32_t column = 0; column < 2; ++column) {
            TriangleWriter::Vertex* vertices = writer.add_column(2, column ? Join::anticlockwise : Join::apart);
            for (uint32_t row = 0; row < 2; ++row) {
                const size_t corner = 2 * column + row;
                const glm::vec2 uv(column, row);
                writer.set(vertices[row], look,
                           centre + axes.right * corners[2 * corner] + axes.top * corners[2 * corner + 1], uv,
                           tints ? multiply_colors(color, color_at(tints, corner)) : color);
                if (writer.wants_extras()) writer.set_extra(vertices[row], look, quad_normal(batch, eye, axes, uv));
            }
        }
    }
}

} // namespace

extern const Geometry quad_geometry{make_batcher<QuadBatcher>, quad_problem, count_quads, write_quads};

} // namespace hibana
