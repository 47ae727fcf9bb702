// How an emitter's particles are drawn. core/preset/drawing_tables.cpp explains each member.
#pragma once

#include "core/base/values.hpp"

#include <cstdint>
#include <string>

namespace hibana {

struct FlipbookDesc {
    int columns = 1;
    int rows = 1;
    int frames = 0; // 0 for all cells
    float fps = 0;  // 0 plays once over the particle's life
    bool random_start = false;
    bool blend = false;

    bool operator==(const FlipbookDesc&) const = default;
};

struct ErosionDesc {
    std::string field; // empty for no erosion
    Curve over_life{{{0, 0}, {1, 1}}};
    float softness = 0.25f;

    bool operator==(const ErosionDesc&) const = default;
};

struct TrailDesc {
    float duration = 0; // 0 for no trail
    int points = 8;
    float width = 1;                     // times the particle's size
    Curve width_along{{{0, 1}, {1, 0}}}; // from head to tail
    Gradient color_along;
    std::string texture = "builtin:beam";

    bool operator==(const TrailDesc&) const = default;
};

enum class DrawAs : uint8_t { sprite, stretched, ground, ribbon, none };
enum class Blend : uint8_t { opaque, alpha, additive, premultiplied, multiply }; // as hibana_blend

// How a texture that is not a path begins.
inline constexpr std::string_view builtin_prefix = "builtin:";
inline constexpr std::string_view field_prefix = "field:";
inline constexpr std::string_view data_prefix = "data:";

struct DrawingDesc {
    DrawAs draw = DrawAs::sprite;
    float stretch = 0.05f; // seconds of travel
    std::string texture = "builtin:glow";
    bool texture_premultiplied = false;
    float texture_fade = 0; // field textures: the share of the radius that fades out to a round edge
    FlipbookDesc flipbook;
    ErosionDesc erosion;
    TrailDesc trail;
    bool sort = false;
    float soft_distance = 0;
    bool depth_test = true;
    bool depth_write = false;
    Blend blend = Blend::alpha;

    // Whether drawing uses the particles' own axes, so that the simulation must keep those of their birth.
    bool needs_axes() const { return false; }

    bool operator==(const DrawingDesc&) const = default;
};

} // namespace hibana
