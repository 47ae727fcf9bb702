#include "app/mesh/mesh_builder.hpp"

#include "core/assets/mesh_file.hpp"
#include "core/base/hash.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <numeric>
#include <unordered_map>

namespace hibana {
namespace {

void throw_on(const MeshFault& fault) {
    if (fault.too_large) throw MeshError(ProblemCode::limit, fault.reason + "; simplify it");
    if (fault) throw_damaged_mesh(fault.reason);
}

// Twice the triangle's area, along its normal.
glm::dvec3 area_vector(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    return glm::cross(b - a, c - a);
}

// Ear clipping. What is left of a polygon that crosses itself becomes a fan.
template <class AddTriangle>
void triangulate(std::span<const MeshCorner> corners, const AddTriangle& add) {
    if (corners.size() == 3) return add(0, 1, 2);
    glm::dvec3 front(0);
    for (size_t i = 2; i < corners.size(); ++i)
        front += area_vector(corners[0].position, corners[i - 1].position, corners[i].position);
    const auto turn = [&](size_t a, size_t b, size_t c) {
        return glm::dot(front, area_vector(corners[a].position, corners[b].position, corners[c].position));
    };

    std::vector<size_t> left(corners.size());
    std::iota(left.begin(), left.end(), 0);
    for (size_t tip = 1, misses = 0; left.size() > 3 && misses < left.size(); tip %= left.size()) {
        const size_t a = left[(tip + left.size() - 1) % left.size()], b = left[tip], c = left[(tip + 1) % left.size()];
        const auto intrudes = [&](size_t other) {
            const glm::vec3& at = corners[other].position;
            return at != corners[a].position && at != corners[b].position && at != corners[c].position &&
                   turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
        };
        if (turn(a, b, c) > 0 && std::none_of(left.begin(), left.end(), intrudes)) {
            add(a, b, c);
            left.erase(left.begin() + static_cast<ptrdiff_t>(tip));
            misses = 0;
        } else {
            ++tip;
            ++misses;
        }
    }
    for (size_t i = 2; i < left.size(); ++i) add(left[0], left[i - 1], left[i]);
}

// Zero for a vector that has no direction.
glm::vec3 unit_or_zero(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? glm::vec3(vector / length) : glm::vec3(0);
}

// Equal when their bytes are, so that shared corners become one vertex.
struct WeldedVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
    glm::u8vec4 color;

    std::string_view bytes() const { return {reinterpret_cast<const char*>(this), sizeof *this}; }
    bool operator==(const WeldedVertex& other) const { return bytes() == other.bytes(); }

    struct Hash {
        size_t operator()(const WeldedVertex& vertex) const { return Hasher().text(vertex.bytes()).value(); }
    };
};

glm::u8vec4 color_bytes(const glm::vec4& color) {
    glm::u8vec4 bytes;
    for (int i = 0; i < 4; ++i) bytes[i] = color[i] > 0 ? uint8_t(std::lround(std::min(color[i], 1.0f) * 255)) : 0;
    return bytes;
}

} // namespace

void throw_damaged_mesh(std::string_view cause) {
    throw MeshError(ProblemCode::mesh_damaged, fmt::format("{}; export it again", cause));
}

void MeshBuilder::expect_triangles(uint64_t count) const {
    throw_on(check_mesh_size(0, triangles_.size() + std::min<uint64_t>(count, UINT32_MAX)));
}

void MeshBuilder::add_face(std::span<const MeshCorner> corners, uint32_t smoothing_group) {
    if (corners.size() < 3) return;
    expect_triangles(corners.size() - 2);
    for (const MeshCorner& corner : corners)
        if (!glm::all(glm::lessThanEqual(glm::abs(corner.position), glm::vec3(max_mesh_coordinate))))
            throw_damaged_mesh(
                fmt::format("a position is not a number, or beyond the limit of {}", max_mesh_coordinate));
    triangulate(corners, [&](size_t a, size_t b, size_t c) {
        triangles_.push_back({{corners[a], corners[b], corners[c]}, smoothing_group});
    });
}

void MeshBuilder::add_missing_normals() {
    using SharedCorner = std::tuple<uint32_t, float, float, float>; // smoothing group and position
    std::map<SharedCorner, glm::dvec3> sums;
    const auto sum_at = [&](const Triangle& triangle, const glm::vec3& at) -> glm::dvec3& {
        return sums.try_emplace({triangle.smoothing_group, at.x, at.y, at.z}, 0.0).first->second;
    };
    for (Triangle& triangle : triangles_) {
        const auto& [a, b, c] = triangle.corners;
        const glm::dvec3 area = area_vector(a.position, b.position, c.position);
        for (MeshCorner& corner : triangle.corners) {
            corner.normal = unit_or_zero(corner.normal);
            if (corner.normal == glm::vec3(0) && triangle.smoothing_group != 0)
                sum_at(triangle, corner.position) += area;
        }
    }
    for (Triangle& triangle : triangles_) {
        const auto& [a, b, c] = triangle.corners;
        const glm::vec3 flat = face_normal(a.position, b.position, c.position);
        for (MeshCorner& corner : triangle.corners) {
            if (corner.normal == glm::vec3(0) && triangle.smoothing_group != 0)
                corner.normal = unit_or_zero(sum_at(triangle, corner.position));
            if (corner.normal == glm::vec3(0)) corner.normal = flat + 0.0f; // no -0, which would hinder welding
        }
    }
}

void MeshBuilder::add_missing_uvs() {
    glm::vec3 low(max_mesh_coordinate), high(-max_mesh_coordinate);
    for (const Triangle& triangle : triangles_) {
        for (const MeshCorner& corner : triangle.corners) {
            low = glm::min(low, corner.position);
            high = glm::max(high, corner.position);
        }
    }
    for (Triangle& triangle : triangles_) {
        const auto& [a, b, c] = triangle.corners;
        const glm::vec3 facing = glm::abs(face_normal(a.position, b.position, c.position));
        for (MeshCorner& corner : triangle.corners) {
            if (corner.uv) continue;
            const glm::vec3 at = (corner.position - low) / glm::max(high - low, 1e-20f);
            corner.uv = facing.y > std::max(facing.x, facing.z)
                            ? glm::vec2(at.x, at.z)
                            : glm::vec2(facing.x > facing.z ? at.z : at.x, 1 - at.y);
        }
    }
}

Mesh MeshBuilder::finish() {
    if (triangles_.empty())
        throw MeshError(ProblemCode::mesh_damaged, "it has no faces; export a surface, not only points or lines");
    add_missing_normals();
    add_missing_uvs();
    Mesh mesh;
    std::unordered_map<WeldedVertex, uint32_t, WeldedVertex::Hash> known;
    for (const Triangle& triangle : triangles_) {
        for (const MeshCorner& corner : triangle.corners) {
            const WeldedVertex vertex{corner.position, corner.normal, corner.uv.value_or(glm::vec2(0)),
                                      color_bytes(corner.color)};
            const auto [found, is_new] = known.try_emplace(vertex);
            if (is_new) found->second = mesh.add_vertex(vertex.position, vertex.normal, vertex.uv, vertex.color);
            mesh.indices.push_back(found->second);
        }
    }
    throw_on(check_mesh(mesh));
    return mesh;
}

} // namespace hibana
