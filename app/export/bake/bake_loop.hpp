// Turns an effect into one that repeats. The runtime replays each emitter's schedule, its random numbers
// and the noise with the period; this fits the schedules to that period.
#pragma once

#include "core/desc/effect_desc.hpp"

namespace hibana {

// The time after which an emitter does the same again; 0 if it is steady, or plays once.
float cycle_of(const EmitterDesc& emitter);

// The emitters that go on for ever by themselves. One that runs on a parent's particles ends with those.
std::vector<const EmitterDesc*> endless_emitters(const EffectDesc& desc);

// Made once, to stay: the ring of a portal.
bool is_lasting(const EmitterDesc& emitter);

// How far, of 255, rounding alone sets one lap's pixels apart from the next's. A lasting particle's texture
// scrolls on by whole repeats in each lap, and larger coordinates round differently.
int rounding_between_laps(const EffectDesc& desc);

// `desc` has no placed presets and a time scale of 1. `period` is a whole number of ticks. Returns the time, in whole
// periods, from which every lap is the same, and adds a warning for each change that will show.
double make_loop(EffectDesc& desc, double period, std::vector<std::string>& warnings);

} // namespace hibana
