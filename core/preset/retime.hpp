#pragma once

#include "core/desc/effect_desc.hpp"

namespace hibana {

// Works the effect's time_scale into its own settings, going by their units, and leaves it at 1.
void apply_time_scale(EffectDesc& effect);

} // namespace hibana
