// The formulas of docs/noise.md, one point at a time, with no vectors and no short cuts. The kernels of
// every instruction set must give the same bits.
#pragma once

#include "core/noise/noise_field.hpp"

namespace hibana::testing {

// At centre + offset * scale. Grids and single points have no offset, and batches have one.
float reference_value(const NoisePlan& plan, const glm::dvec3& centre, double time, const glm::vec3& offset = {0, 0, 0},
                      float scale = 1);

std::vector<float> reference_grid(const FieldDesc& desc, const Grid& grid, double time);

} // namespace hibana::testing
