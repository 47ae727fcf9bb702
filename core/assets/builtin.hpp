// The procedural textures that presets name as "builtin:NAME".
#pragma once

#include "core/platform/simd.hpp"

#include <cstdint>
#include <span>
#include <string_view>

namespace hibana {

struct BuiltinTexture {
    std::string_view name;
    std::string_view help;
    uint32_t width;
    uint32_t height;
    uint32_t columns; // the flipbook grid that it is drawn for
    uint32_t rows;
    bool colored;
    void (*paint)(uint8_t* rgba, SimdTarget target); // straight alpha, top row first
};

std::span<const BuiltinTexture> builtin_textures();

// Null for an unknown name. Takes the part after "builtin:".
const BuiltinTexture* find_builtin_texture(std::string_view name);

} // namespace hibana
