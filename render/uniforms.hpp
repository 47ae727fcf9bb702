// The shaders' constants. Each struct is uploaded as one array of vec4, in which shaders.cpp gives the members their
// names, so no member may straddle two vec4s. Whole numbers are held as floats.
#pragma once

#include <hibana/hibana_gl.h>

#include <glm/mat4x4.hpp>

#include <array>

namespace hibana::render {

using CornerVectors = std::array<glm::vec4, 4>;
using LightVectors = std::array<glm::vec4, HIBANA_GL_MAX_LIGHTS>;

// clang-format off
#define HIBANA_FRAME_UNIFORMS(X) \
    X(glm::mat4, view_projection_column) \
    X(glm::vec3, camera_right) X(float, pixels_per_unit) \
    X(glm::vec3, camera_up) X(float, light_count) \
    X(glm::vec4, camera_back) \
    X(glm::vec3, camera_position) X(float, linear_output) \
    X(glm::vec4, eye) \
    X(glm::vec4, depth_terms)  /* at window depth d, distance from the camera is (x * d + y) / (z * d + w) */ \
    X(glm::vec4, viewport_box) /* left, bottom, right and top, in pixels */ \
    X(glm::vec4, ambient_light) \
    X(glm::vec3, fog_color) X(float, fog_kind) \
    X(float, fog_start) X(float, fog_rate) /* the density, or 1 / length for linear fog */ \
    X(float, fog_radial) X(float, frame_padding) \
    X(LightVectors, light_position) \
    X(LightVectors, light_color) /* and 1 / range squared */

#define HIBANA_BATCH_UNIFORMS(X) \
    X(float, blend) X(float, geometry) X(float, present) /* Present flags */ \
    X(float, pixel_scale) /* 0 when sizes are in world units */ \
    X(glm::vec3, grid) /* columns, rows, frames */ X(float, first_frame) \
    X(glm::vec2, cell_levels) /* the last mip level at which cells are whole texels, and the last to use */ \
    X(float, erosion_softness) X(float, soft_distance) \
    X(glm::vec4, uv_rect) \
    X(float, facing) X(float, centre_v) X(float, hue_shift) X(float, batch_padding) \
    X(glm::vec2, uv_tiling) X(float, wrap) X(float, uv_swap) \
    X(glm::vec2, second_tiling) X(float, mask) X(float, distortion) \
    X(float, alpha_cutoff) X(float, edge_fade) X(float, face_fade) X(float, lighting) \
    X(glm::vec2, quad_extent) X(float, haze) X(float, haze_normal_map) \
    X(CornerVectors, corner_place) /* x, y, and the width of the quad at that corner */ \
    X(CornerVectors, corner_color)
// clang-format on

#define HIBANA_UNIFORM_MEMBER(Type, name) Type name{};
struct FrameUniforms {
    HIBANA_FRAME_UNIFORMS(HIBANA_UNIFORM_MEMBER)
};
struct BatchUniforms {
    HIBANA_BATCH_UNIFORMS(HIBANA_UNIFORM_MEMBER)
};

// Which optional arrays a batch has. The attributes of the others hold whatever the host left in them.
enum Present : uint32_t {
    has_rotation = 1,
    has_brightness = 2,
    has_frame = 4,
    has_erosion = 8,
    has_axes = 16,
    has_z_axis = 32,
    has_offsets = 64
};

} // namespace hibana::render
