// All that the rest of Hibana knows of a type of field. Each type is a file in this folder that defines NAME_basis and
// NAME_glsl, and a row of one of the lists of types in core/desc/field_desc.hpp.
#pragma once

#include "core/noise/kernels/blocks.hpp"
#include "core/platform/simd.hpp"

#include <string_view>

namespace hibana {

// How a type fills a grid whose rows and columns follow its lattice.
enum class GridMethod : uint8_t {
    points, // as any other points
    rows,   // kernels/row_sweep.hpp
    columns // kernels/column_sweep.hpp
};

// A type's kernels for a lattice of two dimensions, or of three.
struct BasisKernels {
    // Each adds one octave, times its weight, to the sums. Without `add_gradients`, curl takes differences.
    void (*add_values)(const OctaveSum&, const Lattice&, const LatticeBlock&, float weight, float* sum) = nullptr;
    void (*add_gradients)(const OctaveSum&, const Lattice&, const LatticeBlock&, const float weights[3],
                          float* const sums[3]) = nullptr;

    GridMethod grid_method = GridMethod::points;
    void (*fill_rows)(const OctaveSum&, const GridRows&, OctaveCache*) = nullptr;

    // Of one lattice cell, in the field's cells. For a planar type z is how far `speed` travels in one cycle.
    glm::dvec3 cell_size{1, 1, 1};
    double rms_gradient = 1; // measured: of one octave along one axis, in value per cell

    // Optional: adds one octave to displaced rows, or sets them if it is the first.
    void (*add_displaced)(const OctaveSum&, size_t octave, const GridRows&, const OctaveCache&,
                          const GridOffsets&) = nullptr;
};

// Takes coordinates with the origin already added.
using PointKernel = float (*)(const NoisePlan&, double x, double y, double z);

// Optional kernels for a whole fbm sum without warp. Values must have the bits of the general ones.
struct FbmKernels {
    PointKernel (*point_kernel_for)(const NoisePlan&) = nullptr;
    void (*add_values_3d)(const OctaveSum&, const PointBlock&, float* sum) = nullptr;
    void (*add_curl_3d)(const NoisePlan&, const PointBlock&, BlockArray<float> sums[3]) = nullptr;
};

struct NoiseBasis {
    // The keys of a field that matter for this type, beyond those that all share, each between spaces.
    // "octaves" stands for all that shapes a sum of octaves.
    std::string_view keys = " ";

    bool planar = false;        // has no z axis; `speed` drives Lattice::phase
    bool always_3d = false;     // a plane of it is a slice of the volume
    bool spans_picture = false; // one lattice cell covers all the field's cells
    bool same_octaves = false;  // all octaves share the seed as their key, and are not shifted
    bool zero_mean = false;     // values are spread evenly about 0
    bool gradient_at_corners = false;
    enum class Tiling : uint8_t { on_request, always, impossible } tiling = Tiling::on_request;
    double min_loop_cells = 1;
    double cost = 4; // of one octave at one point, in steps of a plain particle

    BasisKernels in_2d;
    BasisKernels in_3d;
    FbmKernels fbm;

    // Scales BasisKernels::rms_gradient for settings that change it.
    double (*scale_gradient)(double rms, const FieldDesc&) = nullptr;

    bool uses(std::string_view key) const;
    const BasisKernels& kernels(int dimensions) const { return dimensions == 3 ? in_3d : in_2d; }
};

// Only the kernels differ between targets.
const NoiseBasis& basis_of(NoiseType type, SimdTarget target = baseline_simd_target);

// Defines `float @_basis($_Point point, uint key)`; app/export/shader/shader_parts.hpp explains the notation. It is not
// a member of the basis, so that games' programs leave it out.
std::string_view glsl_of(NoiseType type);

#define HIBANA_DECLARE_GLSL(name) HIBANA_DISPATCH(std::string_view, name##_glsl)
HIBANA_NOISE_TYPES(HIBANA_DECLARE_GLSL)

#define HIBANA_DECLARE_BASIS(name) HIBANA_DISPATCH(NoiseBasis, name##_basis)
#define HIBANA_DECLARE_SHARED_BASIS(name) HIBANA_DISPATCH_SHARED(NoiseBasis, name##_basis)
HIBANA_LATTICE_TYPES(HIBANA_DECLARE_BASIS)
HIBANA_PATTERN_TYPES(HIBANA_DECLARE_SHARED_BASIS)

} // namespace hibana
