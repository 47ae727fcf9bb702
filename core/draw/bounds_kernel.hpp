// Bounds of particles that have no pose, from their places and the largest size that each could have.
#pragma once

#include "core/draw/batcher.hpp"

#include <memory>

namespace hibana {

struct BoundsKernels {
    // Takes in those of the batchers that have a `plain_reach`.
    void (*bound_plain)(const InstanceState& instance, std::span<const std::shared_ptr<const Batcher>> batchers,
                        BoundingBox& box);
};

HIBANA_DISPATCH_NARROW(BoundsKernels, bounds_kernels)

} // namespace hibana
