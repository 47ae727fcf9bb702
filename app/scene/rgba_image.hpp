#pragma once

#include <hibana/hibana.h>

#include <cstdint>
#include <vector>

namespace hibana {

struct RgbaImage {
    int width = 0;
    int height = 0;
    std::vector<uint8_t> pixels; // four bytes each, top row first
};

// Any texture of an effect, with straight alpha. Throws std::runtime_error for a damaged image.
RgbaImage decode_texture(const hibana_texture* texture);

} // namespace hibana
