// Triangle meshes, and what a hibana_mesh handle points to.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace hibana {

// The four vertex arrays have one length.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;  // unit length
    std::vector<glm::vec2> uvs;      // (0, 0) is the texture's top left
    std::vector<glm::u8vec4> colors; // sRGB with straight alpha
    std::vector<uint32_t> indices;   // three for each triangle, anticlockwise from the front

    // Returns the new vertex's index.
    uint32_t add_vertex(const glm::vec3& position, const glm::vec3& normal, const glm::vec2& uv,
                        const glm::u8vec4& color = glm::u8vec4(255));

    size_t triangle_count() const { return indices.size() / 3; }
    bool operator==(const Mesh&) const = default;
};

// Of the triangle's front; +y for one without area.
glm::vec3 face_normal(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c);

} // namespace hibana

struct hibana_mesh : hibana::Mesh {
    // Works out the key and the bounds. The mesh has at least one triangle.
    hibana_mesh(std::string mesh_name, hibana::Mesh mesh);

    std::string name;
    uint64_t key = 0; // equal for equal contents
    glm::vec3 min{0};
    glm::vec3 max{0};
    float radius = 0; // of the sphere about the origin that holds it, however it is turned
};
