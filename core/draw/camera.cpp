#include "core/draw/camera.hpp"

#include "core/base/math.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace hibana {
namespace {

constexpr double shortest_distance = 1e-6;
constexpr double near_share = 0.01; // of the distance to the target
constexpr double far_share = 1000;

glm::dvec3 from_target(const CameraDesc& camera) {
    const glm::dvec3 offset = glm::dvec3(camera.position) - glm::dvec3(camera.target);
    return glm::length(offset) < shortest_distance ? glm::dvec3(0, 0, 1) : offset;
}

} // namespace

glm::mat4 view_matrix(const CameraDesc& camera) {
    const glm::dvec3 back = glm::normalize(from_target(camera));
    const glm::dvec3 level(back.z, 0, -back.x);
    const glm::dvec3 right = glm::length(level) < shortest_distance ? glm::dvec3(1, 0, 0) : glm::normalize(level);
    const glm::dvec3 axes[] = {right, glm::cross(back, right), back};

    glm::mat4 view(1);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) view[column][row] = float(axes[row][column]);
        view[3][row] = float(-glm::dot(axes[row], glm::dvec3(camera.position)));
    }
    return view;
}

glm::mat4 projection_matrix(const CameraDesc& camera, float aspect) {
    const double distance = glm::length(from_target(camera));
    glm::mat4 projection(0);
    if (camera.projection == Projection::orthographic) {
        // It sees as far behind itself as in front, since its distance does not show in the picture.
        projection[1][1] = 2 / camera.height;
        projection[2][2] = float(-1 / (100 * std::max<double>(distance, camera.height)));
        projection[3][3] = 1;
    } else {
        const SinCos half_angle = sin_cos_turns(camera.fov / 720.0);
        const double nearest = distance * near_share, farthest = distance * far_share;
        projection[1][1] = float(half_angle.cos / half_angle.sin);
        projection[2][2] = float((farthest + nearest) / (nearest - farthest));
        projection[2][3] = -1;
        projection[3][2] = float(2 * farthest * nearest / (nearest - farthest));
    }
    projection[0][0] = projection[1][1] / aspect;
    return projection;
}

} // namespace hibana
