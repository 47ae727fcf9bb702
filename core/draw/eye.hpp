// The camera in world space, and where it puts a batch's particles.
#pragma once

#include "core/base/math.hpp"
#include "core/platform/compiler.hpp"

#include <hibana/hibana.h>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <algorithm>
#include <cmath>

namespace hibana {

struct Eye {
    Eye(const glm::mat4& view, const glm::mat4& projection, float viewport_height);

    glm::mat3 basis; // right, up and back, of length 1
    glm::vec3 position;
    bool perspective;
    glm::vec4 pixel_plane; // its dot product with a point is the size of a pixel there

    glm::vec3 seen_from(const glm::vec3& at) const { return perspective ? position - at : basis[2]; }

    // The particle's size in world units.
    float size_of(const hibana_batch& batch, uint32_t i) const {
        float size = batch.size[i];
        if (batch.size_in_pixels)
            size *=
                pixel_plane.x * batch.x[i] + pixel_plane.y * batch.y[i] + pixel_plane.z * batch.z[i] + pixel_plane.w;
        return size > 0 ? size : 0;
    }

    // The particle's axes in world space, without its size. render/vertex_shaders.cpp does the same on the GPU.
    glm::mat3 axes_of(const hibana_batch& batch, uint32_t i, hibana_facing facing) const;
};

inline glm::vec3 position_of(const hibana_batch& batch, uint32_t i) { return {batch.x[i], batch.y[i], batch.z[i]}; }

inline bool has_all_axes_or_none(const hibana_batch& batch) {
    return !batch.axes[0][0] == !batch.axes[1][0] && !batch.axes[0][0] == !batch.axes[2][0];
}

// The cosine and sine, to within 1e-6.
HIBANA_INLINE glm::vec2 direction_at(float radians) {
    constexpr auto turn = static_cast<float>(2 * pi);
    // For up to a quarter turn either way.
    const auto sine = [](float turns) {
        const float x = turns * turn, xx = x * x;
        return x * (1 + xx * (-1.0f / 6 +
                              xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx * (1.0f / 362880 - xx * (1.0f / 39916800))))));
    };
    const float turns = radians * (1 / turn);
    // Adding 1.5 * 2^23 rounds to a whole number, where std::floor would be a call.
    const float centred = turns - ((turns + 0x1.8p23f) - 0x1.8p23f), size = std::abs(centred);
    return {sine(0.25f - size), sine(std::copysign(std::min(size, 0.5f - size), centred))};
}

// Turns normals as `axes` turns points, keeping them on the same side of a mirrored surface.
glm::mat3 normal_matrix(const glm::mat3& axes);

} // namespace hibana
