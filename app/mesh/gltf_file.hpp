// A .glb or .gltf file's structure and buffers, without its images.
#pragma once

#include "app/mesh/readers.hpp"

#include <tiny_gltf.h>

namespace hibana {

// Throws MeshError.
tinygltf::Model parse_gltf(std::string_view bytes, const ReadSideFile& read_side_file);

} // namespace hibana
