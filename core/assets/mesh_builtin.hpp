// The meshes that presets name as "builtin:NAME". Each is centred on the origin, and about one unit across.
#pragma once

#include "core/assets/mesh.hpp"

#include <span>
#include <string_view>

namespace hibana {

struct BuiltinMesh {
    std::string_view name;
    std::string_view help;
    Mesh (*make)();
};

std::span<const BuiltinMesh> builtin_meshes();

// Null for an unknown name. Takes the part after "builtin:".
const BuiltinMesh* find_builtin_mesh(std::string_view name);

} // namespace hibana
