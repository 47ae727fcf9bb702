// The parts of how an emitter is shaded. core/preset/material_tables.cpp explains each member.
#pragma once

#include "core/base/values.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <string>

namespace hibana {

enum class Blend : uint8_t { opaque, alpha, additive, premultiplied, multiply, subtract, haze }; // as hibana_blend
enum class Wrap : uint8_t { clamp, repeat, mirror };                                             // as hibana_wrap
enum class Cull : uint8_t { none, back, front };                                                 // as hibana_cull
enum class Filter : uint8_t { linear, nearest };

// How a texture that is not a path begins.
inline constexpr std::string_view builtin_prefix = "builtin:";
inline constexpr std::string_view field_prefix = "field:";
inline constexpr std::string_view data_prefix = "data:";

enum class FlipbookEnd : uint8_t { loop, hold, reverse };

struct FlipbookDesc {
    int columns = 1;
    int rows = 1;
    int first = 0;
    int frames = 0; // 0 for all cells from the first on
    bool still = false;
    float fps = 0; // 0 plays once over the particle's life
    FlipbookEnd at_end = FlipbookEnd::loop;
    bool random_start = false;
    bool blend = false;

    int frame_count() const { return frames > 0 ? frames : columns * rows - first; }

    bool operator==(const FlipbookDesc&) const = default;
};

// How a texture is laid over the geometry, in units of one repeat.
struct ScrollDesc {
    glm::vec2 tiling{1, 1};
    glm::vec2 offset{0, 0};
    glm::vec2 offset_spread{0, 0};
    glm::vec2 scroll{0, 0};
    glm::vec2 scroll_spread{0, 0};

    bool shifts() const {
        const glm::vec2 zero(0);
        return offset != zero || offset_spread != zero || scroll != zero || scroll_spread != zero;
    }

    bool operator==(const ScrollDesc&) const = default;
};

struct UvDesc : ScrollDesc {
    glm::vec2 rect_origin{0, 0};
    glm::vec2 rect_size{1, 1};
    Wrap wrap = Wrap::repeat;
    bool swap = false;

    bool operator==(const UvDesc&) const = default;
};

struct SecondTextureDesc : ScrollDesc {
    std::string texture; // empty for none
    float mask = 1;
    float distortion = 0;

    bool operator==(const SecondTextureDesc&) const = default;
};

struct ErosionDesc {
    std::string field; // empty for no erosion
    Curve over_life{{{0, 0}, {1, 1}}};
    float softness = 0.25f;

    bool operator==(const ErosionDesc&) const = default;
};

struct HazeDesc {
    float strength = 0.1f;
    bool normal_map = false;

    bool operator==(const HazeDesc&) const = default;
};

} // namespace hibana
