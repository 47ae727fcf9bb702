// The camera in world space, and where it puts a batch's particles.
#pragma once

#include <hibana/hibana.h>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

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
glm::vec2 direction_at(float radians);

// Turns normals as `axes` turns points, keeping them on the same side of a mirrored surface.
glm::mat3 normal_matrix(const glm::mat3& axes);

} // namespace hibana
