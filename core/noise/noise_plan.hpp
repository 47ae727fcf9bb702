// A field's description worked out into the numbers that the kernels and the shader export use.
#pragma once

#include "core/base/ramp.hpp"
#include "core/desc/field_desc.hpp"
#include "core/platform/compiler.hpp"

#include <glm/vec3.hpp>

namespace hibana {

inline constexpr int max_octaves = 12;
inline constexpr int max_warp_octaves = 4;

// One axis of one octave: the coordinate c lies at c * frequency + phase on the lattice.
struct Axis {
    double frequency = 1;
    double phase = 0;
    uint32_t period = 0; // in lattice cells; 0 stands for 2^32
};

struct Octave {
    Axis axes[3];
    uint32_t key = 0;
    float weight = 1;
};

// A sum of octaves of one type.
struct Layer {
    NoiseType type = NoiseType::perlin;
    int dimensions = 2; // of the lattice, where time may be the third
    Fractal fractal = Fractal::fbm;
    CellFeature feature = CellFeature::f1;
    float jitter = 1;
    float scale = 1;
    bool turning = false; // wavelets whose slopes make one turn for each step along the third axis
    std::vector<Octave> octaves;
};

struct NoisePlan {
    Layer noise;
    Layer warp; // without octaves when there is no warp
    CurveRamp remap;
    bool remapped = false;
    bool has_depth = false; // whether the caller's z counts
    glm::dvec3 origin{0, 0, 0};
    double speed = 0;
    double loop_seconds = 0; // 0 when it does not loop
    double loop_cells = 0;   // travelled along z in one loop
    float curl_gain = 1;

    bool warped() const { return !warp.octaves.empty(); }

    // What is added to the caller's coordinates at this time.
    glm::dvec3 origin_at(double time) const { return {origin.x, origin.y, origin.z + (speed == 0 ? 0 : travel(time))}; }

    double travel(double time) const;
};

// The commonest field has kernels of its own for single points, batches and curl.
inline bool is_plain_perlin(const NoisePlan& plan) {
    return plan.noise.type == NoiseType::perlin && plan.noise.fractal == Fractal::fbm && !plan.warped();
}

// `in_space` gives a 2D field the third axis that curl in 3D needs.
NoisePlan make_plan(const FieldDesc& desc, bool in_space = false);

// The seed whose first octave has the lattice of this one.
uint32_t octave_seed(const FieldDesc& desc, int octave);

// The warp's axes and the components of a curl's potential are channels: like noise with other keys.
constexpr uint32_t channel_key(uint32_t key, int channel) { return key + static_cast<uint32_t>(channel) * 0x3c6ef372u; }

// A place on one axis of a lattice.
struct Place {
    uint32_t cell;
    float t; // 0 to 1
};

// Doubles hold the fraction far from the origin, where floats would have none left.
HIBANA_INLINE Place place_on(const Axis& axis, double coordinate) {
    const double at = coordinate * axis.frequency + axis.phase;
    if (!(__builtin_fabs(at) < 0x1p62)) return {0, 0};
    const double whole = __builtin_floor(at);
    auto cell = static_cast<int64_t>(whole);
    if (axis.period != 0) {
        cell %= axis.period;
        if (cell < 0) cell += axis.period;
    }
    return {static_cast<uint32_t>(cell), static_cast<float>(at - whole)};
}

// What a kernel needs to know of one channel of one octave.
struct Lattice {
    uint32_t key;
    uint32_t period[3];
    float cos = 1; // of the angle that turning slopes have reached
    float sin = 0;
};

Lattice lattice_of(const Layer& layer, const Octave& octave, int channel, double z);

} // namespace hibana
