#include "core/assets/mesh_file.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace hibana {
namespace {

static_assert(std::endian::native == std::endian::little, "the arrays are copied as they lie in memory");

struct MeshFileHeader {
    char magic[4] = {'H', 'M', 'S', 'H'};
    uint32_t version = 1;
    uint32_t vertices = 0;
    uint32_t triangles = 0;
};

constexpr size_t mesh_vertex_bytes = 2 * sizeof(glm::vec3) + sizeof(glm::vec2) + sizeof(glm::u8vec4);
constexpr size_t mesh_triangle_bytes = 3 * sizeof(uint32_t);
static_assert(sizeof(MeshFileHeader) == 16 && mesh_vertex_bytes == 36);

// False for NaN too.
template <class Vector>
bool coordinates_in_range(const std::vector<Vector>& vectors) {
    for (const Vector& vector : vectors)
        for (glm::length_t i = 0; i < Vector::length(); ++i)
            if (!(std::abs(vector[i]) <= max_mesh_coordinate)) return false;
    return true;
}

} // namespace

MeshFault check_mesh_size(uint64_t vertices, uint64_t triangles) {
    if (vertices <= max_mesh_vertices && triangles <= max_mesh_triangles) return {};
    return {"it has more than the limit of " + (triangles > max_mesh_triangles
                                                    ? std::to_string(max_mesh_triangles) + " triangles"
                                                    : std::to_string(max_mesh_vertices) + " vertices"),
            true};
}

MeshFault check_mesh(const Mesh& mesh) {
    if (MeshFault fault = check_mesh_size(mesh.positions.size(), mesh.triangle_count())) return fault;
    if (mesh.indices.empty()) return {"it has no triangles"};
    if (*std::max_element(mesh.indices.begin(), mesh.indices.end()) >= mesh.positions.size())
        return {"a triangle names a vertex that does not exist"};
    if (!coordinates_in_range(mesh.positions)) return {"a position is not a number, or beyond the limit of 1000000"};
    if (!coordinates_in_range(mesh.uvs)) return {"a UV is not a number, or beyond the limit of 1000000"};
    const auto is_unit = [](const glm::vec3& normal) { return std::abs(glm::dot(normal, normal) - 1) < 0.02f; };
    if (!std::all_of(mesh.normals.begin(), mesh.normals.end(), is_unit)) return {"a normal is not of unit length"};
    return {};
}

bool is_mesh_file(std::string_view bytes) { return bytes.starts_with("HMSH"); }

std::string encode_mesh(const Mesh& mesh) {
    const MeshFileHeader header{.vertices = static_cast<uint32_t>(mesh.positions.size()),
                                .triangles = static_cast<uint32_t>(mesh.triangle_count())};
    std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
    const auto append = [&](const auto&... arrays) {
        (bytes.append(reinterpret_cast<const char*>(arrays.data()), arrays.size() * sizeof arrays[0]), ...);
    };
    append(mesh.positions, mesh.normals, mesh.uvs, mesh.colors, mesh.indices);
    return bytes;
}

MeshFault decode_mesh(std::string_view bytes, Mesh& mesh) {
    MeshFileHeader header;
    if (!is_mesh_file(bytes)) return {"it is not a .hmesh file"};
    if (bytes.size() < sizeof header) return {"it is cut short"};
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.version != MeshFileHeader().version)
        return {"it is version " + std::to_string(header.version) + " of the format, and this Hibana reads version 1"};
    if (MeshFault fault = check_mesh_size(header.vertices, header.triangles)) return fault;
    const size_t size = sizeof header + header.vertices * mesh_vertex_bytes + header.triangles * mesh_triangle_bytes;
    if (bytes.size() != size)
        return {"it has " + std::to_string(bytes.size()) + " bytes, and its header promises " + std::to_string(size)};

    bytes.remove_prefix(sizeof header);
    const auto take = [&](auto& array, size_t count) {
        array.resize(count);
        bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(array.data()), count * sizeof array[0]));
    };
    take(mesh.positions, header.vertices);
    take(mesh.normals, header.vertices);
    take(mesh.uvs, header.vertices);
    take(mesh.colors, header.vertices);
    take(mesh.indices, size_t{3} * header.triangles);
    return check_mesh(mesh);
}

} // namespace hibana
