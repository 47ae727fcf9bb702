// All of a batch that is the same for its particles, as batch.gd gives it to a material.
#pragma once

#include "integrations/godot/native/entries.hpp"
#include "integrations/godot/native/variant.hpp"

namespace hibana::godot {

// Named as the shader's uniforms.
#define HIBANA_LOOK_UNIFORMS(X) \
    X(uint32_t, source)         \
    X(uint32_t, stride)         \
    X(uint32_t, geometry)       \
    X(uint32_t, facing)         \
    X(uint32_t, cull)           \
    X(bool, size_in_pixels)     \
    X(glm::vec4, corner_x)      \
    X(glm::vec4, corner_y)      \
    X(glm::mat4, corner_colors) \
    X(float, centre_v)          \
    X(glm::vec3, grid)          \
    X(uint32_t, first_frame)    \
    X(glm::vec4, uv_rect)       \
    X(glm::vec2, uv_tiling)     \
    X(bool, uv_swap)            \
    X(uint32_t, wrap)           \
    X(glm::vec2, second_tiling) \
    X(float, mask)              \
    X(float, distortion)        \
    X(float, hue_shift)         \
    X(float, erosion_softness)  \
    X(float, alpha_cutoff)      \
    X(float, edge_fade)         \
    X(float, face_fade)         \
    X(float, lighting)          \
    X(float, soft_distance)     \
    X(float, haze)              \
    X(bool, haze_normal_map)

struct Look {
    Look(const hibana_batch& batch, const Camera& camera);

    bool operator==(const Look&) const = default;
    Variant to_dictionary() const;

#define HIBANA_DECLARE_UNIFORM(Type, name) Type name{};
    HIBANA_LOOK_UNIFORMS(HIBANA_DECLARE_UNIFORM)

    // Keys, or 0.
    int64_t color_map, erosion_map, second_map = 0, gradient_map = 0, mesh;

    uint32_t blend;
    bool depth_test, depth_write, has_brightness, nearest = false;
};

} // namespace hibana::godot
