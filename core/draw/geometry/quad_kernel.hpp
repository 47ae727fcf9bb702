// The vector loop that places square sprites for triangles.
#pragma once

#include "core/draw/eye.hpp"
#include "core/draw/quad_sides.hpp"
#include "core/platform/simd.hpp"

namespace hibana {

struct QuadKernels {
    // For a batch without axes, of sprites, stretched sprites or ground sprites.
    void (*find_sides)(const hibana_batch& batch, const Eye& eye, QuadSides& sides);
};

HIBANA_DISPATCH_SHARED(QuadKernels, quad_kernels)

} // namespace hibana
