#pragma once

#include "core/platform/simd.hpp"

#include <hibana/hibana.h>

#include <glm/vec3.hpp>

namespace hibana {

// The words of scratch memory that sorting this many sprites needs.
size_t sort_scratch_words(uint32_t count);

// Puts the farthest first; sprites at one depth keep their order. `towards_camera` is the view's z axis.
// Up to 512 are sorted exactly, and more to within 1/16384 of the depth that they span.
//
// Each array trades places with `spare`, so all must have room for a vector more than the count.
void sort_by_depth(hibana_batch& batch, const glm::vec3& towards_camera, float* spare, uint32_t* scratch,
                   SimdTarget target);

struct SortKernels {
    // Sets each sprite's layer, from 0 for the farthest to layers - 1.
    void (*layers)(const hibana_batch& sprites, const glm::vec3& towards_camera, uint32_t layers, uint32_t* out);
};

HIBANA_DISPATCH(SortKernels, sort_kernels)

} // namespace hibana
