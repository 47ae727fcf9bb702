// Estimates of an effect's work, in steps of a plain particle.
#pragma once

#include "core/desc/hierarchy.hpp"

namespace hibana {

// One tick of the emitter when it is full.
double worst_tick_steps(const EmitterDesc& emitter, const EffectDesc& effect);

// What prewarming one instance takes. The effect must have no cycles.
double prewarm_steps(const EffectDesc& effect, const Hierarchy& hierarchy);

} // namespace hibana
