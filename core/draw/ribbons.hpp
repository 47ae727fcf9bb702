// Both append points of strips from index `at` on, and return how many.
#pragma once

#include "core/draw/sprite_arrays.hpp"
#include "core/sim/looks.hpp"

namespace hibana {

// Joins the particles of each strand in order of birth: at most one point for each particle.
uint32_t append_ribbons(const Looks& looks, const SpriteArrays& out, uint32_t at);

// A strip behind each particle: at most trail_slots + 1 points for each.
uint32_t append_trails(const Looks& looks, const SpriteArrays& out, uint32_t at);

} // namespace hibana
