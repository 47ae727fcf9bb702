// A field ready for sampling. Immutable, cheap to make, and safe to share between threads.
#pragma once

#include "core/base/host.hpp"
#include "core/noise/noise_plan.hpp"
#include "core/platform/simd.hpp"

namespace hibana {

// Sample (i, j, k) lies at origin + (i, j, k) * extent / size; `first` and `count` pick a window.
struct Grid {
    glm::uvec3 size{1, 1, 1};
    glm::dvec3 origin{0, 0, 0};
    glm::dvec3 extent{1, 1, 1};
    glm::ivec3 first{0, 0, 0};
    glm::uvec3 count{1, 1, 1};
};

// All of the field's cells over so many samples.
Grid whole_grid(const FieldDesc& desc, uint32_t width, uint32_t height, uint32_t depth = 1);

// Point i lies at (x[i], y[i], z[i]) * frequency + shift. `z` may be null.
struct Points {
    const float* x = nullptr;
    const float* y = nullptr;
    const float* z = nullptr;
    size_t count = 0;
    float frequency = 1;
    glm::dvec3 shift{0, 0, 0};
};

struct NoiseKernels;

// Takes coordinates with the origin already added.
using PointKernel = float (*)(const NoisePlan&, double x, double y, double z);

// Coordinates are in cells, counted from the description's offset and slice.
class NoiseField {
public:
    // `desc` must be valid.
    explicit NoiseField(const FieldDesc& desc, SimdTarget target = best_simd_target());

    const FieldDesc& desc() const { return desc_; }

    // The same bits as a grid gives at that place.
    float sample(const glm::dvec3& at, double time) const {
        return plan_.speed == 0 ? sample_from(plan_.origin, at.x, at.y, at.z) : sample_moving(at.x, at.y, at.z, time);
    }

    // Allocates nothing, and touches no element past `count`.
    void sample(const Points& points, double time, float* values) const;

    // Writes the window's values, x varying fastest.
    void sample(const Grid& grid, double time, float* values, const Host& host = {}) const;

    // A divergence-free velocity whose typical length is 1. With a null `points.z` it is the curl in
    // the xy plane, and `vz` is left alone. Allocates nothing, and touches no element past `count`.
    void curl(const Points& points, double time, float* vx, float* vy, float* vz) const;

private:
    float sample_from(const glm::dvec3& origin, double x, double y, double z) const {
        return point_(plan_, x + origin.x, y + origin.y, plan_.has_depth ? z + origin.z : origin.z);
    }

    // Not inline, so that a still field's coordinates need not be saved across a call.
    float sample_moving(double x, double y, double z, double time) const;

    FieldDesc desc_;
    NoisePlan plan_;
    NoisePlan in_space_; // for curl in 3D
    const NoiseKernels* kernels_;
    PointKernel point_;
};

} // namespace hibana
