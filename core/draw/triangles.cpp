// render/shaders.cpp builds the same shapes on the GPU, and a test compares the two.
#include "core/draw/triangles.hpp"

#include "core/base/abi.hpp"
#include "core/base/math.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace hibana {
namespace {

glm::vec3 unit_or_zero(const glm::vec3& v) {
    const float length = glm::length(v);
    return length > 0 ? v / length : glm::vec3(0);
}

glm::vec3 position_of(const hibana_batch& batch, uint32_t i) { return {batch.x[i], batch.y[i], batch.z[i]}; }

bool joins_previous(const hibana_batch& batch, uint32_t i) { return i > 0 && i < batch.count && batch.along[i] != 0; }

// The camera in world space.
struct Eye {
    glm::vec3 right, up, back;
    glm::vec3 position;
    bool perspective;
    glm::mat4 view_projection;
    float pixels_per_unit; // where clip-space w is 1

    explicit Eye(const Viewpoint& viewpoint)
        : perspective(viewpoint.projection[2][3] != 0), view_projection(viewpoint.projection * viewpoint.view) {
        const glm::mat4 world = glm::inverse(viewpoint.view);
        right = unit_or_zero(world[0]);
        up = unit_or_zero(world[1]);
        back = unit_or_zero(world[2]);
        position = world[3];
        pixels_per_unit = std::abs((view_projection * glm::vec4(up, 0)).y) * viewpoint.viewport_height / 2;
    }

    glm::vec3 seen_from(const glm::vec3& at) const { return perspective ? position - at : back; }
    float pixel_at(const glm::vec3& at) const { return (view_projection * glm::vec4(at, 1)).w / pixels_per_unit; }
};

class Expander {
public:
    Expander(const hibana_batch& batch, const Viewpoint& viewpoint, void* vertices, size_t stride)
        : batch_(batch), eye_(viewpoint), out_(static_cast<char*>(vertices)), stride_(stride) {}

    void add_sprite(uint32_t i) {
        const glm::vec3 centre = position_of(batch_, i);
        const Axes half = half_axes(i, centre);
        add_quad({vertex(i, centre - half.right + half.top, 0, 0), vertex(i, centre - half.right - half.top, 0, 1),
                  vertex(i, centre + half.right + half.top, 1, 0), vertex(i, centre + half.right - half.top, 1, 1)});
    }

    // From point i - 1 to point i.
    void add_segment(uint32_t i) {
        const glm::vec3 from = position_of(batch_, i - 1), from_side = ribbon_side(i - 1);
        const glm::vec3 to = position_of(batch_, i), to_side = ribbon_side(i);
        const float from_u = batch_.along[i - 1], to_u = batch_.along[i];
        // Both ends show one flipbook cell, or the texture would sweep across the sheet between them.
        add_quad({vertex(i - 1, from + from_side, from_u, 0, i), vertex(i - 1, from - from_side, from_u, 1, i),
                  vertex(i, to + to_side, to_u, 0), vertex(i, to - to_side, to_u, 1)});
    }

private:
    struct Axes {
        glm::vec3 right, top;
    };

    float half_width(uint32_t i, const glm::vec3& at) const {
        return std::max(batch_.size[i] * (batch_.size_in_pixels ? eye_.pixel_at(at) : 1), 0.0f) / 2;
    }

    Axes half_axes(uint32_t i, const glm::vec3& centre) const {
        const float half = half_width(i, centre);
        float half_length = half;
        const SinCos turn = batch_.rotation ? sin_cos_turns(batch_.rotation[i] / (2 * pi)) : SinCos{0, 1};
        glm::vec2 top(-turn.sin, turn.cos);
        if (batch_.geometry == HIBANA_GEOMETRY_STRETCHED) {
            const glm::vec2 seen = stretch_across_view(i, centre);
            const float length = glm::length(seen);
            if (length > 0) top = seen / length;
            half_length += length / 2;
        }
        const Axes plane =
            batch_.geometry == HIBANA_GEOMETRY_GROUND ? Axes{{1, 0, 0}, {0, 0, -1}} : Axes{eye_.right, eye_.up};
        return {(plane.right * top.y - plane.top * top.x) * half,
                (plane.right * top.x + plane.top * top.y) * half_length};
    }

    // Slides the vector along the line of sight until it lies in the sprite's plane.
    glm::vec2 stretch_across_view(uint32_t i, const glm::vec3& centre) const {
        glm::vec3 stretch(batch_.stretch_x[i], batch_.stretch_y[i], batch_.stretch_z[i]);
        const glm::vec3 sight = eye_.seen_from(centre);
        const float depth = glm::dot(sight, eye_.back);
        if (depth != 0) stretch -= sight * (glm::dot(stretch, eye_.back) / depth);
        return {glm::dot(stretch, eye_.right), glm::dot(stretch, eye_.up)};
    }

    glm::vec3 ribbon_side(uint32_t i) const {
        const glm::vec3 at = position_of(batch_, i);
        const glm::vec3 tangent = position_of(batch_, joins_previous(batch_, i + 1) ? i + 1 : i) -
                                  position_of(batch_, joins_previous(batch_, i) ? i - 1 : i);
        return unit_or_zero(glm::cross(eye_.seen_from(at), tangent)) * half_width(i, at);
    }

    void cell_uv(uint32_t cell, float u, float v, float* uv) const {
        const uint32_t columns = std::max(batch_.columns, 1u), rows = std::max(batch_.rows, 1u);
        cell %= std::max(batch_.frames, 1u);
        const uint32_t row = cell / columns;
        uv[0] = (float(cell % columns) + u) / float(columns);
        uv[1] = (float(row) + v) / float(rows);
    }

    hibana_vertex vertex(uint32_t i, const glm::vec3& at, float u, float v) const { return vertex(i, at, u, v, i); }

    hibana_vertex vertex(uint32_t i, const glm::vec3& at, float u, float v, uint32_t frame_of) const {
        hibana_vertex made{};
        for (int axis = 0; axis < 3; ++axis) made.position[axis] = at[axis];
        std::memcpy(made.color, batch_.color + size_t{4} * i, sizeof made.color);
        made.brightness = batch_.brightness ? batch_.brightness[i] : 1;
        const float frame = batch_.frame ? batch_.frame[frame_of] : 0;
        const auto cell = static_cast<uint32_t>(frame);
        cell_uv(cell, u, v, made.uv);
        cell_uv(cell + 1, u, v, made.next_uv);
        made.frame_mix = frame - float(cell);
        made.erosion_uv[0] = u;
        made.erosion_uv[1] = v;
        made.erosion = batch_.erosion ? batch_.erosion[i] : 0;
        return made;
    }

    // Top left, bottom left, top right, bottom right: both triangles are anticlockwise.
    void add_quad(const hibana_vertex (&corners)[4]) {
        for (const int corner : {0, 1, 2, 2, 1, 3}) {
            copy_out(out_, stride_, corners[corner]);
            out_ += stride_;
        }
    }

    const hibana_batch& batch_;
    Eye eye_;
    char* out_;
    size_t stride_;
};

} // namespace

size_t triangle_vertex_count(const hibana_batch& batch) {
    if (batch.geometry != HIBANA_GEOMETRY_RIBBONS) return size_t{6} * batch.count;
    size_t segments = 0;
    for (uint32_t i = 0; i < batch.count; ++i) segments += joins_previous(batch, i);
    return 6 * segments;
}

void expand_to_triangles(const hibana_batch& batch, const Viewpoint& viewpoint, void* vertices, size_t stride) {
    Expander expander(batch, viewpoint, vertices, stride);
    for (uint32_t i = 0; i < batch.count; ++i) {
        if (batch.geometry != HIBANA_GEOMETRY_RIBBONS) expander.add_sprite(i);
        else if (joins_previous(batch, i)) expander.add_segment(i);
    }
}

} // namespace hibana
