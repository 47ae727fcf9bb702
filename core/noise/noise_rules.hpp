// What must hold between the settings of a field or a wave, beyond each one's own limits.
#pragma once

#include "core/desc/field_desc.hpp"

namespace hibana {

struct Conflict {
    std::string key;     // the setting to change, such as "cells" or "warp.frequency"
    std::string message; // what is wrong, and the remedy
};

std::vector<Conflict> conflicts(const FieldDesc& field);
std::vector<Conflict> conflicts(const WaveDesc& wave);

// The nearest valid description that repeats exactly every `period` seconds.
FieldDesc repeating(FieldDesc field, double period);
WaveDesc repeating(WaveDesc wave, double period);

} // namespace hibana
