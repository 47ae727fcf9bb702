#include "core/assets/mesh_builtin.hpp"

#include "core/base/hash.hpp"
#include "core/base/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace hibana {
namespace {

// `around` is in turns about +y, from -z through -x; `down` runs from 0 at the top to 1 at the bottom.
glm::vec3 point_on_sphere(double around, double down) {
    const SinCos longitude = sin_cos_turns(around), latitude = sin_cos_turns(down / 2);
    return glm::dvec3(-longitude.sin * latitude.sin, latitude.cos, -longitude.cos * latitude.sin);
}

Mesh make_sphere_mesh() {
    constexpr uint32_t segments = 32, rings = 16;
    Mesh mesh;
    for (uint32_t ring = 0; ring <= rings; ++ring) {
        for (uint32_t segment = 0; segment <= segments; ++segment) {
            const glm::vec2 uv(static_cast<float>(segment) / segments, static_cast<float>(ring) / rings);
            const glm::vec3 normal = point_on_sphere(uv.x, uv.y);
            const uint32_t here = mesh.add_vertex(normal * 0.5f, normal, uv);
            if (ring == 0 || segment == 0) continue;
            const uint32_t above = here - segments - 1;
            if (ring > 1) mesh.indices.insert(mesh.indices.end(), {above - 1, here - 1, above});
            if (ring < rings) mesh.indices.insert(mesh.indices.end(), {above, here - 1, here});
        }
    }
    return mesh;
}

Mesh make_box_mesh() {
    Mesh mesh;
    for (const glm::vec3& normal : {glm::vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const glm::vec3 up = normal.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -normal.y);
        const glm::vec3 right = glm::cross(up, normal);
        const auto first = static_cast<uint32_t>(mesh.positions.size());
        for (const glm::vec2& uv : {glm::vec2{0, 0}, {0, 1}, {1, 1}, {1, 0}})
            mesh.add_vertex(normal * 0.5f + right * (uv.x - 0.5f) + up * (0.5f - uv.y), normal, uv);
        for (const uint32_t corner : {0u, 1u, 2u, 0u, 2u, 3u}) mesh.indices.push_back(first + corner);
    }
    return mesh;
}

// A flat-shaded triangle, textured by projection along the axis that it faces most.
void add_facet(Mesh& mesh, const std::array<glm::vec3, 3>& corners) {
    const glm::vec3 normal = face_normal(corners[0], corners[1], corners[2]);
    const glm::vec3 facing = glm::abs(normal);
    for (const glm::vec3& at : corners) {
        const glm::vec2 flat = facing.y > std::max(facing.x, facing.z) ? glm::vec2(at.x, at.z)
                               : facing.x > facing.z                   ? glm::vec2(at.z, -at.y)
                                                                       : glm::vec2(at.x, -at.y);
        mesh.indices.push_back(mesh.add_vertex(at, normal, flat + 0.5f));
    }
}

Mesh make_shard_mesh() {
    const glm::vec3 tip(0.04f, 0.5f, 0.01f), base(-0.05f, -0.5f, 0.02f);
    const glm::vec3 waist[] = {{0.19f, -0.2f, 0.02f},
                               {0.06f, 0.02f, -0.11f},
                               {-0.14f, -0.24f, -0.08f},
                               {-0.15f, -0.06f, 0.07f},
                               {0.03f, -0.13f, 0.13f}};
    Mesh mesh;
    for (size_t i = 0; i < std::size(waist); ++i) {
        const glm::vec3& next = waist[(i + 1) % std::size(waist)];
        add_facet(mesh, {waist[i], next, tip});
        add_facet(mesh, {next, waist[i], base});
    }
    return mesh;
}

// A coarse sphere with each corner pushed about at random.
Mesh make_rock_mesh() {
    constexpr uint32_t segments = 7, rings = 4;
    const auto corner = [](uint32_t ring, uint32_t segment) {
        const uint32_t id = ring % rings == 0 ? ring : (segment % segments + 1) * 8 + ring;
        const auto random = [&](uint32_t channel) { return mix32(id * 4 + channel + 77) / 0x1p32; };
        const double around = (segment % segments + 0.5 * ring + 0.45 * random(0)) / segments;
        const double down = (ring % rings == 0 ? ring : ring + 0.4 * random(1) - 0.2) / rings;
        return point_on_sphere(around, down) * static_cast<float>(0.46 + 0.12 * random(2)) * glm::vec3(1, 0.75f, 0.9f);
    };
    Mesh mesh;
    for (uint32_t ring = 0; ring < rings; ++ring) {
        for (uint32_t i = 0; i < segments; ++i) {
            if (ring > 0) add_facet(mesh, {corner(ring, i), corner(ring + 1, i), corner(ring, i + 1)});
            if (ring + 1 < rings) add_facet(mesh, {corner(ring, i + 1), corner(ring + 1, i), corner(ring + 1, i + 1)});
        }
    }
    return mesh;
}

constexpr BuiltinMesh all_builtin_meshes[] = {
    {"sphere", "A smooth ball; the texture wraps round it like a map of the world.", make_sphere_mesh},
    {"box", "A cube with the whole texture on each face.", make_box_mesh},
    {"shard", "A splinter of glass, ice or crystal, pointing along y.", make_shard_mesh},
    {"rock", "A faceted lump, for debris.", make_rock_mesh},
};

} // namespace

std::span<const BuiltinMesh> builtin_meshes() { return all_builtin_meshes; }

const BuiltinMesh* find_builtin_mesh(std::string_view name) {
    for (const BuiltinMesh& mesh : all_builtin_meshes)
        if (mesh.name == name) return &mesh;
    return nullptr;
}

} // namespace hibana
