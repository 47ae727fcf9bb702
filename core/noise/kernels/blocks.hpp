// The blocks of points and rows that the noise kernels pass to each other.
#pragma once

#include "core/noise/graph/noise_plan.hpp"

namespace hibana {

// Points go through the kernels this many at a time, so that what is passed between them stays in cache.
inline constexpr uint32_t block_points = 128;

// The largest block of a grid.
inline constexpr uint32_t max_block_columns = 1024;
inline constexpr uint32_t max_block_rows = 32;

template <class T>
struct alignas(64) BlockArray {
    T at[block_points];
};

// Storage for a block's LatticeCoords along one axis.
struct CoordArrays {
    BlockArray<uint32_t> cell;
    BlockArray<float> t;
};

struct CoordSpan {
    const uint32_t* cell;
    const float* t;
};

// Where a block's points lie on one octave's lattice. `count` is a whole number of vectors.
struct LatticeBlock {
    CoordSpan axes[3];
    size_t count;
};

// What one octave keeps while a strip of a grid is filled from top to bottom.
struct OctaveCache {
    uint32_t* cell; // each column's LatticeCoord
    float* t;

    // The rest is for GridMethod::rows.
    float* edges[2]; // the lattice rows above and below, blended along x for each column
    uint32_t row;    // of edges[0]
    bool has_edges;  // false at the top of each slice
    bool examined;   // `dense` is known
    bool dense;      // columns are less than a cell apart, and `cell` counts from `first_cell`
    uint32_t first_cell;
};

// Some rows of a strip, in the field's cells.
struct GridRows {
    const double* y; // row i lies at y[i] * y_scale + y_origin; padded to a whole number of vectors
    double y_scale;
    double y_origin;
    double z;
    double spacing; // the larger of that between columns and that between rows
    uint32_t count;
    uint32_t width; // a whole number of vectors
    int channel;
    float* out;
    size_t stride;
};

// How far each sample of some GridRows is moved along x and y: values * scale, or not at all where they are null.
struct GridOffsets {
    const float* values[2]; // with rows of the GridRows' width
    float scale[2];
};

// Point i lies at base + offsets[i] * scale, a null offset being 0. The base is `centre`, except along x where there
// are `columns`, and along x and y where there are `positions`.
struct PointBlock {
    glm::dvec3 centre;
    const float* offsets[3];
    float scale[3];
    size_t count; // a whole number of vectors

    const OctaveCache* columns = nullptr; // one for each octave
    size_t first_column = 0;

    const double* positions[2] = {}; // the base is positions[i] * position_scale + centre
    double position_scale[2] = {};
};

} // namespace hibana
