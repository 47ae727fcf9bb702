// What the mesh readers' fuzzers share.
#pragma once

#include "app/mesh/readers.hpp"
#include "core/assets/mesh_file.hpp"

#include <cstdlib>

// Any bytes must be refused with a MeshError, or give a mesh that the runtime reads back the same. Each side file
// holds the same bytes again.
template <class Read>
int fuzz_mesh_reader(const uint8_t* data, size_t size, const Read& read) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    try {
        const hibana::Mesh mesh = read(bytes, [&](std::string_view) { return hibana::FileBytes{std::string(bytes)}; });
        hibana::Mesh decoded;
        if (hibana::decode_mesh(hibana::encode_mesh(mesh), decoded) || decoded != mesh) std::abort();
        return 0;
    } catch (const hibana::MeshError&) {
        return 0;
    }
}
