// A number, range, vector or colour of an emitter that can change while the effect plays.
#pragma once

#include <cstdint>
#include <string_view>

namespace hibana {

// Which particles a change of the setting affects.
enum class Reach : uint8_t { none, newborn, living };

struct Setting {
    enum class Kind : uint8_t { number, range, vector, color, color_range };

    const float* address; // of its first number, inside the description
    Kind kind;
    float min, max; // of each number
    std::string_view unit;

    // How many numbers one key gives, and how many the setting holds. A key sets both ends of a colour range.
    uint32_t key_size() const { return kind == Kind::color_range ? 4 : static_cast<uint32_t>(kind) + 1; }
    uint32_t size() const { return kind == Kind::color_range ? 8 : key_size(); }
};

} // namespace hibana
