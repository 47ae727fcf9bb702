// Effekseer's .efkmodel files, of versions 0 to 6.
#pragma once

#include "core/assets/mesh.hpp"

#include <string_view>

namespace hibana::effekseer {

inline constexpr uint64_t max_model_bytes = 128u << 20;

struct Model {
    Mesh mesh; // of the first frame; passes check_mesh
    uint32_t frames = 1;
};

// Throws InputError.
Model read_model(std::string_view bytes);

} // namespace hibana::effekseer
