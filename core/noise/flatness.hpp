// Gradient noise is zero at every lattice point, so a picture whose pixels all fall on them shows nothing.
#pragma once

#include "core/noise/noise_field.hpp"

namespace hibana {

// Why the field, or a noise in it, is flat in a picture of this size, and the remedy. Empty when all is well.
std::string why_flat(const NoiseField& field, glm::uvec2 size, double time = 0);

} // namespace hibana
