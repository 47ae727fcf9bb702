#include "core/draw/eye.hpp"

#include "core/base/transform.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace hibana {

Eye::Eye(const glm::mat4& view, const glm::mat4& projection, float viewport_height)
    : perspective(projection[2][3] != 0) {
    const glm::mat4 world = glm::inverse(view), view_projection = projection * view;
    for (int axis = 0; axis < 3; ++axis) basis[axis] = unit_vector(world[axis], glm::vec3(0));
    position = world[3];
    const float pixels_per_unit = std::abs((view_projection * glm::vec4(basis[1], 0)).y) * viewport_height / 2;
    pixel_plane = glm::transpose(view_projection)[3] / pixels_per_unit;
}

glm::mat3 Eye::axes_of(const hibana_batch& batch, uint32_t i, hibana_facing facing) const {
    glm::mat3 axes(1);
    if (batch.axes[0][0]) {
        for (int axis = 0; axis < 3; ++axis)
            if (const float* const* arrays = batch.axes[axis]; arrays[0])
                axes[axis] = {arrays[0][i], arrays[1][i], arrays[2][i]};
    } else if (batch.rotation) {
        const glm::vec2 turn = direction_at(batch.rotation[i]);
        axes[0] = {turn.x, turn.y, 0};
        axes[1] = {-turn.y, turn.x, 0};
    }
    if (facing == HIBANA_FACING_CAMERA) return basis * axes;
    if (facing != HIBANA_FACING_AXIS) return axes;

    const glm::vec3 across = unit_vector(glm::cross(axes[1], seen_from(position_of(batch, i))), basis[0]);
    return {across * axes[0].x, axes[1], unit_vector(glm::cross(across, axes[1]), basis[2]) * axes[2].z};
}

glm::mat3 normal_matrix(const glm::mat3& axes) {
    const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    return glm::dot(axes[0], cofactors[0]) < 0 ? -cofactors : cofactors;
}

} // namespace hibana
