// One tick of an emitter's particles, and the upkeep of its pool.
#pragma once

#include "core/sim/instance_state.hpp"

namespace hibana {

// Moves the particles to the end of the tick, which the clock has reached, and reports what befell them.
void step_emitter(InstanceState& instance, Emitter& emitter);

// Sets the velocity that turbulence and orbits add during the tick that begins at `now` and `clock`.
void update_drift(const InstanceState& instance, const Emitter& emitter, Slice slots, float now, Flicks clock);

// Once every emitter has stepped: closes the holes when they are many, and adds to the trails.
void finish_tick(const InstanceState& instance, Emitter& emitter);

// Counts birth times from the present, so that they stay exact as floats.
void begin_epoch(InstanceState& instance);

// Shortens lives to the emitter's stop_fade.
void fade_on_stop(const InstanceState& instance, const Emitter& emitter);

} // namespace hibana
