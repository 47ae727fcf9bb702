#pragma once

#include "core/scene/playing.hpp"

namespace hibana {

// Sets each effect's density of births, for an update of this many seconds. A budget of 0 is none.
void share_budget(std::span<PlayingEffect> effects, uint32_t budget, double seconds);

} // namespace hibana
