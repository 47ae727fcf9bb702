// Whether a camera sees an effect, and on which part of the screen.
#pragma once

#include "core/scene/conventions.hpp"
#include "core/scene/playing.hpp"

namespace hibana {

inline constexpr int screen_tiles = 32; // each way

// The tiles from `first` to `last`, both included.
struct TileRect {
    glm::ivec2 first, last;
};

// Empty when it is out of sight. Bounds are measured afresh only now and then, and always before saying so.
std::optional<TileRect> find_on_screen(PlayingEffect& effect, const glm::mat4& view_projection);

} // namespace hibana
