// Numbers on their way from another tool's file into a preset.
#pragma once

#include "core/desc/effect_desc.hpp"

namespace hibana {

// Finite, and all of the text. Takes ".25", "+1", "1e-3" and C's "1.5f".
std::optional<double> to_number(std::string_view text);

// To six digits, so that 0.99 - 0.13 is saved as 0.86.
float round_for_file(double value);

// In either order.
Range range_between(double a, double b);

// Brings each number within its parameter's limits, with a warning for each that was not.
void clamp_to_limits(EffectDesc& desc, std::vector<std::string>& warnings);

} // namespace hibana
