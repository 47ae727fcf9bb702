// The vector loops that make the points of trails, and shade those of ribbons.
#pragma once

#include "core/draw/geometry/strip_batcher.hpp"

namespace hibana {

// A few particles as they are now, and how to lay the trail of each.
struct TrailHeads {
    static constexpr uint32_t most = 128;

    // An array with an entry for each particle, which every point of its trail gets.
    struct Copy {
        const float* from;
        const float* to;
    };

    uint32_t count;
    BasicLooks basic;
    ExtraLooks extra; // exact_color and slot; the axes of a locked trail
    std::span<const Copy> copies;

    uint32_t pieces;         // between two remembered moments
    bool follows_orbit;      // the orbit is worked out afresh for each point, and not interpolated
    bool head_on_orbit;      // also for the first, where no sprite shows that it is on a chord
    glm::vec3 orbit_axes[2]; // in the world
};

struct StripLookKernels {
    // Writes points from index `at` on, and returns how many. Entry `spare` of each array is scratch.
    uint32_t (*lay_trails)(const StripBatcher& batcher, const Looks& looks, const TrailHeads& heads,
                           const hibana_batch& batch, uint32_t at, uint32_t spare);

    // Sets `along`, and applies the curves along the strip. It may write up to a vector past the points.
    void (*shade_ribbon)(const StripBatcher& batcher, const hibana_batch& batch, Slice points, float hue_shift);
};

HIBANA_DISPATCH_NARROW(StripLookKernels, strip_look_kernels)

} // namespace hibana
