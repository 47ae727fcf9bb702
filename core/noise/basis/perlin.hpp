// Perlin noise: a gradient at each corner of a square lattice. Only for *.simd.cpp files.
#pragma once

#include "core/noise/basis/square_lattice.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

template <int dimensions_>
struct PerlinCorners : QuinticCorners {
    static constexpr int dimensions = dimensions_;
    static constexpr bool has_gradient = true;
    static constexpr bool has_level = dimensions == 3;
    static constexpr bool has_windows = dimensions == 2;

    HWY_INLINE PerlinCorners(const OctaveSum& sum, const Lattice& lattice) : QuinticCorners(sum, lattice) {}

    static HWY_INLINE Corner corner(Uints x, Uints y, const HashTerms& z, const Weights& wz) {
        if constexpr (dimensions == 3) return between(hash_split(x + y, z.own), hash_split(x + y, z.after), wz);
        const Uints hashed = hash(x, y, splat_u32(0));
        const auto& table = lattice::gradients_2d.by_axis;
        return {splat(0), gradient_component(table[0], hashed), gradient_component(table[1], hashed)};
    }

    // Blends two hashed lattice points along z.
    static HWY_INLINE Corner between(Uints lower, Uints upper, const Weights& wz) {
        const auto& table = lattice::gradients_3d.by_axis;
        return {weighted_component(table[2], lower, wz.slope[0]) + weighted_component(table[2], upper, wz.slope[1]),
                weighted_component(table[0], lower, wz.level[0]) + weighted_component(table[0], upper, wz.level[1]),
                weighted_component(table[1], lower, wz.level[0]) + weighted_component(table[1], upper, wz.level[1])};
    }
};

template <int dimensions>
using Perlin = SquareLattice<PerlinCorners<dimensions>>;

// Games and particles ask most for single points and 3D batches of it, so those have kernels of their own in
// kernels/perlin_point.simd.cpp and kernels/perlin_batch.simd.cpp.
PointKernel perlin_point_kernel(const NoisePlan& plan);
void add_perlin_values(const OctaveSum& sum, const PointBlock& block, float* values);
void add_perlin_curl(const NoisePlan& plan, const PointBlock& block, BlockArray<float> sums[3]);

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
