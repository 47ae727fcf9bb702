#include "render/view.hpp"

#include "render/failure.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>
#include <cstring>

namespace hibana::render {
namespace {

glm::mat4 matrix_from(const float* entries) {
    glm::mat4 matrix;
    std::memcpy(&matrix[0].x, entries, sizeof matrix);
    return matrix;
}

bool is_finite(const glm::mat4& matrix) {
    const glm::vec4 sum = matrix[0] + matrix[1] + matrix[2] + matrix[3];
    return std::isfinite(sum.x + sum.y + sum.z + sum.w);
}

} // namespace

View::View(const float* view_matrix, const float* projection_matrix, float viewport_width, float viewport_height)
    : view(view_matrix), projection(projection_matrix), half_viewport(viewport_width / 2, viewport_height / 2) {
    const glm::mat4 to_view = matrix_from(view), to_clip = matrix_from(projection);
    const glm::mat4 world = glm::inverse(to_view);
    view_projection = to_clip * to_view;
    if (!is_finite(world) || !is_finite(view_projection) || to_clip[1][1] == 0)
        throw Failure{HIBANA_ERROR_ARGUMENT, "the view and projection matrices must be finite and invertible"};

    right = glm::normalize(glm::vec3(world[0]));
    up = glm::normalize(glm::vec3(world[1]));
    back = glm::normalize(glm::vec3(world[2]));
    position = world[3];
    eye = to_clip[2][3] != 0 ? world[3] : glm::vec4(back, 0);

    // Depth is inverted along the camera's axis.
    const float ahead = -glm::length(glm::vec3(world[2]));
    depth_terms = {-to_clip[3][3] * ahead, to_clip[3][2] * ahead, to_clip[2][3], -to_clip[2][2]};

    const glm::vec4 to_pixels(half_viewport, half_viewport.y, half_viewport.y);
    const glm::vec4 across = view_projection * glm::vec4(right, 0) * to_pixels;
    const glm::vec4 upwards = view_projection * glm::vec4(up, 0) * to_pixels;
    pixels_per_unit = std::abs(upwards.y);
    const float distortion = glm::length(across - glm::vec4(pixels_per_unit, 0, 0, 0)) +
                             glm::length(upwards - glm::vec4(0, pixels_per_unit, 0, 0));
    suits_points = distortion < 1e-4f * pixels_per_unit;
}

bool View::reverses_winding(bool reversed_depth) const {
    const glm::mat4 rows = glm::transpose(view_projection);
    const glm::vec4 away = eye.w != 0 ? rows[3] : reversed_depth ? -rows[2] : rows[2];
    return glm::determinant(glm::mat3(glm::vec3(rows[0]), glm::vec3(rows[1]), glm::vec3(away))) > 0;
}

} // namespace hibana::render
