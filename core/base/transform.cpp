#include "core/base/transform.hpp"

#include "core/base/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace hibana {
namespace {

glm::mat3 rotation_about(int axis, float degrees) {
    const SinCos angle = sin_cos_turns(degrees / 360.0);
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    glm::mat3 matrix(1);
    matrix[u][u] = matrix[v][v] = static_cast<float>(angle.cos);
    matrix[u][v] = static_cast<float>(angle.sin);
    matrix[v][u] = -matrix[u][v];
    return matrix;
}

} // namespace

float Transform::scale(bool flat) const {
    const float in_plane = glm::dot(axes[0], axes[0]) + glm::dot(axes[1], axes[1]);
    return std::sqrt(flat ? in_plane / 2 : (in_plane + glm::dot(axes[2], axes[2])) / 3);
}

Transform Transform::limited() const {
    const auto limit = [](const glm::vec3& axis) { return glm::clamp(axis, -axis_limit, axis_limit); };
    return {{limit(axes[0]), limit(axes[1]), limit(axes[2])}, glm::clamp(origin, -origin_limit, origin_limit)};
}

bool is_unturned(const glm::mat3& axes) {
    for (int i = 0; i < 3; ++i)
        if (axes[i][i] < 0 || axes[i][(i + 1) % 3] != 0 || axes[i][(i + 2) % 3] != 0) return false;
    return true;
}

glm::mat3 blend_axes(const glm::mat3& from, const glm::mat3& to, float share) {
    if (from == to || share >= 1) return to;
    glm::mat3 blended;
    for (int i = 0; i < 3; ++i)
        blended[i] = unit_vector(glm::mix(from[i], to[i], share), unit_vector(to[i])) *
                     glm::mix(glm::length(from[i]), glm::length(to[i]), share);
    return blended;
}

Transform Transform::inverse() const {
    if (std::abs(glm::determinant(axes)) < 1e-12f) return {glm::mat3(0)};
    const glm::mat3 back = glm::inverse(axes);
    return {back, -(back * origin)};
}

glm::vec3 unit_vector(const glm::vec3& vector, const glm::vec3& fallback) {
    const float length = glm::length(vector);
    return length > 1e-12f ? vector / length : fallback;
}

glm::mat3 rotation_matrix(const glm::vec3& degrees) {
    if (degrees == glm::vec3(0)) return glm::mat3(1);
    return rotation_about(2, degrees.z) * rotation_about(1, degrees.y) * rotation_about(0, degrees.x);
}

} // namespace hibana
