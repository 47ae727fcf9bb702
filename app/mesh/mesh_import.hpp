// Converts the mesh files that modelling programs export to the runtime's own.
#pragma once

#include "core/load/build_asset.hpp"

#include <vector>

namespace hibana {

// Reads a .glb, .gltf or .obj file as .hmesh bytes. Adds the other files that it tried to read, such as a .bin or .mtl,
// to `side_files`.
ConvertedFile convert_mesh_file(const std::filesystem::path& file, std::vector<std::filesystem::path>& side_files);

// For BuildOptions::convert_mesh.
ConvertedFile convert_mesh(const std::filesystem::path& file);

} // namespace hibana
