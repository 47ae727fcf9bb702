#include "core/assets/mesh.hpp"

#include "core/base/hash.hpp"
#include "core/platform/assert.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace hibana {

uint32_t Mesh::add_vertex(const glm::vec3& position, const glm::vec3& normal, const glm::vec2& uv,
                          const glm::u8vec4& color) {
    positions.push_back(position);
    normals.push_back(normal);
    uvs.push_back(uv);
    colors.push_back(color);
    return static_cast<uint32_t>(positions.size() - 1);
}

glm::vec3 face_normal(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    const glm::dvec3 normal = glm::cross(glm::dvec3(b - a), glm::dvec3(c - a));
    const double length = glm::length(normal);
    return length > 0 ? glm::vec3(normal / length) : glm::vec3(0, 1, 0);
}

} // namespace hibana

hibana_mesh::hibana_mesh(std::string mesh_name, hibana::Mesh mesh) : Mesh(std::move(mesh)), name(std::move(mesh_name)) {
    HIBANA_ASSERT(!indices.empty() && indices.size() % 3 == 0);
    HIBANA_ASSERT(normals.size() == positions.size() && uvs.size() == positions.size() &&
                  colors.size() == positions.size());
    hibana::Hasher hasher;
    const auto hash = [&](const auto&... arrays) {
        (hasher.bytes(arrays.data(), arrays.size() * sizeof arrays[0]), ...);
    };
    hash(positions, normals, uvs, colors, indices);
    key = hasher.value();

    min = max = positions.front();
    for (const glm::vec3& position : positions) {
        min = glm::min(min, position);
        max = glm::max(max, position);
        radius = std::max(radius, glm::length(position));
    }
}
