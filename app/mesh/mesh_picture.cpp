#include "app/mesh/mesh_picture.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <limits>

namespace hibana {

Image mesh_picture(const hibana_mesh& mesh, uint32_t side) {
    const glm::mat3 view(glm::lookAt(glm::vec3(0.6f, 0.5f, 1), glm::vec3(0), glm::vec3(0, 1, 0)));
    const glm::vec3 light = glm::normalize(glm::vec3(-0.4f, 0.7f, 0.6f));

    std::vector<glm::vec3> points; // x and y in pixels; z grows towards the viewer
    points.reserve(mesh.positions.size());
    float reach = 1e-20f;
    for (const glm::vec3& position : mesh.positions) {
        const glm::vec3& seen = points.emplace_back(view * (position - (mesh.min + mesh.max) / 2.0f));
        reach = std::max({reach, std::abs(seen.x), std::abs(seen.y)});
    }
    for (glm::vec3& point : points) point = (point * glm::vec3(0.45f, -0.45f, 1) / reach + 0.5f) * float(side);

    Image image(side, side);
    std::vector<float> depths(size_t{side} * side, -std::numeric_limits<float>::infinity());
    const auto cross = [](glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; };
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const uint32_t* corner = &mesh.indices[first];
        const glm::vec3 a = points[corner[0]], b = points[corner[1]], c = points[corner[2]];
        const float area = cross(b - a, c - a);
        if (area == 0) continue;
        const glm::uvec2 low(glm::min(glm::min(a, b), c)), high(glm::max(glm::max(a, b), c));
        for (uint32_t y = low.y; y <= high.y; ++y) {
            for (uint32_t x = low.x; x <= high.x; ++x) {
                const glm::vec3 at(float(x) + 0.5f, float(y) + 0.5f, 0);
                const glm::vec3 weights =
                    glm::vec3(cross(b - at, c - at), cross(c - at, a - at), cross(a - at, b - at)) / area;
                const float depth = glm::dot(weights, glm::vec3(a.z, b.z, c.z));
                float& nearest = depths[size_t{y} * side + x];
                if (std::min({weights.x, weights.y, weights.z}) < 0 || !(depth > nearest)) continue;
                nearest = depth;
                const auto mixed = [&](const auto& values) {
                    return glm::mat3(values[corner[0]], values[corner[1]], values[corner[2]]) * weights;
                };
                const float facing = glm::dot(view * mixed(mesh.normals), light) * (area < 0 ? 1.0f : -1.0f);
                const glm::u8vec4 color(mixed(mesh.colors) * (0.55f + 0.4f * facing), 255);
                std::copy_n(&color.x, 4, image.pixel(x, y));
            }
        }
    }
    return image;
}

} // namespace hibana
