#pragma once

#include <cstdint>
#include <vector>

namespace hibana {

// A decoded image that results depend on: four bytes for each pixel (R, G, B and straight alpha), top row first.
struct Pixels {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> rgba;
    uint64_t key = 0; // equal for equal contents
};

} // namespace hibana
