// Random relatives of an effect, for the artist to pick from.
#pragma once

#include "core/desc/effect_desc.hpp"

namespace hibana {

// Far from `seed`: a wavelet plane with a nearby seed is the same plane, shifted.
uint32_t next_seed(uint32_t seed);

// A valid effect with the same parts and features, and other numbers, hues and seeds. `amount` runs
// from 0, for new seeds alone, to 1.
EffectDesc vary(const EffectDesc& effect, uint32_t seed, float amount);

} // namespace hibana
