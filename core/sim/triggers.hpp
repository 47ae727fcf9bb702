// Births, deaths, collisions and flight, as events for the host and as causes for sub-emitters.
#pragma once

#include "core/sim/instance_state.hpp"

namespace hibana {

// Before the emitter's step, while newborns are still where they were born.
void report_births(InstanceState& instance, const Emitter& emitter);

// After it.
void report_step(InstanceState& instance, const Emitter& emitter);

} // namespace hibana
