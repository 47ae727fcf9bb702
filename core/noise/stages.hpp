// The steps that one instruction set's kernels share. Only for *.simd.cpp files.
#pragma once

#include "core/noise/noise_kernels.hpp"

namespace hibana::HIBANA_TARGET {

// One block's worth of a quantity.
template <class T>
struct alignas(64) Strip {
    T at[block_points];
};

struct Places {
    Strip<uint32_t> cell;
    Strip<float> t;
};

// Where a block's points lie on one octave's lattice. `count` is a whole number of vectors.
struct Sites {
    const Places* axes[3];
    size_t count;
};

// A block of points at centre + offsets * scale, a null offset being 0. On a grid, `columns` holds
// each octave's places along x, and stands in for centre.x.
struct Spots {
    glm::dvec3 centre;
    const float* offsets[3];
    float scale;
    size_t count;
    const Places* columns = nullptr;
};

// octaves.simd.cpp: each adds one octave's share to its sums.
void add_values(const Layer& layer, const Lattice& lattice, const Sites& sites, float weight, float* sum);
void add_slopes(const Layer& layer, const Lattice& lattice, const Sites& sites, const float weights[3],
                Strip<float>* const sums[3]);

// perlin_cubes.simd.cpp: all octaves of plain 3D Perlin noise, for spots that are not a grid's.
void add_perlin_values(const Layer& layer, const Spots& spots, float* sum);
void add_perlin_curl(const NoisePlan& plan, const Spots& spots, Strip<float> sums[3]);

// points.simd.cpp
Spots block_of(const NoisePlan& plan, const Points& points, const glm::dvec3& origin, size_t first,
               Strip<float> padded[3]);
Sites locate(const Octave& octave, int axes, const Spots& spots, const Places* columns, Places storage[3]);
Spots warp(const NoisePlan& plan, const Spots& spots, Strip<float> moved[3]);
// place_on() for a whole number of vectors of a grid's columns (axis 0) or rows (axis 1).
void place_samples(const Octave& octave, const GridPart& part, int axis, uint32_t first, size_t count, uint32_t* cells,
                   float* t);
void clear(float* values, size_t count);
void copy_floats(const float* from, size_t count, float* to);
void remap(const CurveRamp& curve, float* values, size_t count);

// The members of NoiseKernels that other files define.
PointKernel perlin_point_kernel(const NoisePlan& plan);
void sample_grid_by_rows(const NoisePlan& plan, const GridPart& part);
void sample_grid_by_columns(const NoisePlan& plan, const GridPart& part);
void sample_curl(const NoisePlan& plan, const Points& points, double time, float* const velocity[3]);

} // namespace hibana::HIBANA_TARGET
