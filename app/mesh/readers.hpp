// A reader for each mesh format. Each merges all that the file shows into one mesh, which passes check_mesh.
#pragma once

#include "app/mesh/mesh_builder.hpp"
#include "core/platform/files.hpp"

#include <functional>

namespace hibana {

inline constexpr uint64_t max_mesh_source_bytes = 128u << 20; // a file together with its side files

// Takes a path as the mesh file gives it.
using ReadSideFile = std::function<FileBytes(std::string_view reference)>;

// These throw MeshError.
Mesh read_gltf(std::string_view bytes, const ReadSideFile& read_side_file); // .glb too
Mesh read_obj(std::string_view text, const ReadSideFile& read_side_file);

} // namespace hibana
