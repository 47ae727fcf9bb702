// Where the edges of ribbons and strips lie, as one camera sees them.
#pragma once

#include "core/draw/eye.hpp"
#include "core/platform/simd.hpp"

namespace hibana {

// Arrays with an entry for each point, as hibana_batch_strip_edges describes them.
struct StripEdges {
    float* side[3];
    float* v[2];

    StripEdges(float* memory, size_t count)
        : side{memory, memory + count, memory + 2 * count}, v{memory + 3 * count, memory + 4 * count} {}
};

inline bool joins_previous(const hibana_batch& batch, uint32_t i) {
    return i > 0 && i < batch.count && batch.along[i] != 0;
}

// RIBBONS ignore what only STRIPS have.
inline uint32_t strip_facing(const hibana_batch& batch) {
    return batch.geometry == HIBANA_GEOMETRY_STRIPS ? batch.facing : uint32_t{HIBANA_FACING_CAMERA};
}
inline float strip_centre_v(const hibana_batch& batch) {
    return batch.geometry == HIBANA_GEOMETRY_STRIPS ? 0.5f + batch.side_offset / 2 : 0.5f;
}

struct StripKernels {
    // Reads and writes nothing past batch.count.
    void (*find_edges)(const hibana_batch& batch, const Eye& eye, const StripEdges& edges);
};

HIBANA_DISPATCH_SHARED(StripKernels, strip_kernels)

// Trims the inside of a corner between points i and i + 1, whose lines across the strip meet within its width.
void trim_fold(const hibana_batch& batch, const Eye& eye, const StripEdges& edges, uint32_t i);

} // namespace hibana
