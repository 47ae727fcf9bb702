// The .hmesh file: the one mesh format that the runtime reads. docs/meshes.md gives its layout.
#pragma once

#include "core/assets/mesh.hpp"

#include <string_view>

namespace hibana {

inline constexpr std::string_view mesh_extension = ".hmesh";
inline constexpr std::string_view mesh_media_type = "model/x-hibana-mesh";

inline constexpr uint32_t max_mesh_vertices = 500'000;
inline constexpr uint32_t max_mesh_triangles = 500'000;
inline constexpr float max_mesh_coordinate = 1e6f; // of positions and UVs

struct MeshFault {
    std::string reason; // empty for none
    bool too_large = false;

    explicit operator bool() const { return !reason.empty(); }
};

// Against the limits on vertices and triangles.
MeshFault check_mesh_size(uint64_t vertices, uint64_t triangles);

// The same, and that it has triangles, indices in range and usable numbers.
MeshFault check_mesh(const Mesh& mesh);

// By its first bytes.
bool is_mesh_file(std::string_view bytes);

std::string encode_mesh(const Mesh& mesh);

// Fills an empty mesh. Without a fault, it passes check_mesh.
MeshFault decode_mesh(std::string_view bytes, Mesh& mesh);

} // namespace hibana
