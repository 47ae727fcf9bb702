// A field ready for sampling. Immutable, and safe to share between threads.
#pragma once

#include "core/base/host.hpp"
#include "core/noise/graph/compile.hpp"
#include "core/noise/samples.hpp"

namespace hibana {

struct NoiseKernels;

// Getting a stack ready for curl takes as long as sampling a few thousand points.
enum class FieldUse : uint8_t { values, values_and_curl };

// Coordinates are in cells, counted from the description's offset and slice.
class NoiseField {
public:
    // `desc` must be valid, and `fields` hold those that it names. It keeps no reference to either.
    NoiseField(const FieldDesc& desc, FieldList fields, SimdTarget target = best_simd_target(),
               FieldUse use = FieldUse::values_and_curl);

    // For a field that names no other.
    explicit NoiseField(const FieldDesc& desc, SimdTarget target = best_simd_target()) : NoiseField(desc, {}, target) {}

    const FieldDesc& desc() const { return desc_; }
    const FieldGraph& graph() const { return graph_; }

    // Whether it, or any field that it uses, changes with time.
    bool moves() const;
    bool repeats_after(double seconds) const;

    // The length of a flipbook: the description's, unless only its sources loop, and do so together.
    double period() const;

    // The same bits as a grid gives at that place.
    float sample(const glm::dvec3& at, double time) const {
        if (!still_point_) return sample_any(at.x, at.y, at.z, time);
        return sample_from(still_point_, point_plan_.origin, at.x, at.y, at.z);
    }

    // Allocates nothing, and touches no element past `count`.
    void sample(const Points& points, double time, float* values) const;

    // Writes the window's values, x varying fastest.
    void sample(const Grid& grid, double time, float* values, const Host& host = {}) const;

    // A divergence-free velocity whose typical length is 1. With a null `points.z` it is the curl in
    // the xy plane, and `vz` is left alone. Allocates nothing, and touches no element past `count`.
    void curl(const Points& points, double time, float* vx, float* vy, float* vz) const;

private:
    float sample_from(PointKernel kernel, const glm::dvec3& origin, double x, double y, double z) const {
        return kernel(point_plan_, x + origin.x, y + origin.y, point_plan_.has_depth ? z + origin.z : origin.z);
    }

    // Not inline, so that a still field's coordinates need not be saved across a call.
    float sample_any(double x, double y, double z, double time) const;

    FieldDesc desc_;
    FieldGraph graph_;
    FieldGraph curl_graphs_[2]; // in the plane, and in space
    const NoiseKernels* kernels_;
    PointKernel point_ = nullptr;       // where the type has one for this field
    PointKernel still_point_ = nullptr; // the same, if the field does not move
    NoisePlan point_plan_; // a copy for those, as one more pointer to follow costs them a fifth of their speed
};

} // namespace hibana
