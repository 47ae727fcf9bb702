// One noise or pattern, with its own warp, worked out into the lattices that the kernels and the shader export use.
#pragma once

#include "core/desc/field_desc.hpp"
#include "core/platform/compiler.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace hibana {

inline constexpr int max_octaves = 12;
inline constexpr int max_warp_octaves = 4;

// One axis of one octave: the coordinate c lies at c * frequency + phase on the lattice.
struct LatticeAxis {
    double frequency = 1;
    double phase = 0;
    uint32_t period = 0; // in lattice cells; 0 stands for 2^32
};

struct Octave {
    LatticeAxis axes[3];
    uint32_t key = 0;
    float weight = 1;
};

struct OctaveSum {
    NoiseType type = NoiseType::perlin;
    int dimensions = 2; // of the lattice, where time may be the third
    Fractal fractal = Fractal::fbm;
    bool cycles = false; // a planar type that moves, through one cycle for each lattice cell along z
    std::shared_ptr<const FieldDesc> settings; // for those of the type's own; null in a warp
    std::vector<Octave> octaves;
};

struct NoisePlan {
    OctaveSum noise;
    OctaveSum warp;         // without octaves when there is no warp
    bool has_depth = false; // whether the caller's z counts
    glm::dvec3 origin{0, 0, 0};
    glm::dvec3 velocity{0, 0, 0};    // of the origin, in cells per second
    double loop_seconds = 0;         // 0 when it does not loop
    glm::dvec3 loop_travel{0, 0, 0}; // in one loop
    float curl_gain = 1;

    bool warped() const { return !warp.octaves.empty(); }
    bool moves() const { return velocity.x != 0 || velocity.y != 0 || velocity.z != 0; }
    bool is_plain_fbm() const { return noise.fractal == Fractal::fbm && !warped(); }
    int warp_axes() const { return !warped() ? 0 : has_depth ? 3 : 2; }

    // What is added to the caller's coordinates at this time.
    glm::dvec3 origin_at(double time) const { return moves() ? origin + travel(time) : origin; }

    glm::dvec3 travel(double time) const;
};

struct PlanOptions {
    bool in_space = false; // gives a 2D field the third axis that curl in 3D needs
    double wrap_x = 0;     // in cells: a period along x, which closes the seam of a polar map
    int channel = 0;
};

// Leaves out what FieldGraph does: transforms, warp by another field, and all that reshapes the value.
NoisePlan make_plan(const FieldDesc& desc, const PlanOptions& options = {});

// True for a warp by Perlin noise along every axis, which is part of a NoisePlan.
inline bool is_builtin_warp(const WarpDesc& warp) {
    return warp.strength != 0 && warp.field.empty() && warp.direction == glm::vec2(0);
}

// 1 for the types that have no octaves.
int octave_count(const FieldDesc& desc);

// The seed whose first octave has the lattice of this one.
uint32_t octave_seed(const FieldDesc& desc, int octave);

// The warp's axes and the components of a curl's potential are channels: like noise with other keys.
constexpr uint32_t channel_key(uint32_t key, int channel) { return key + static_cast<uint32_t>(channel) * 0x3c6ef372u; }

// A coordinate on one axis of a lattice.
struct LatticeCoord {
    uint32_t cell;
    float t; // 0 to 1
};

// Doubles hold the fraction far from the origin, where floats would have none left.
HIBANA_INLINE LatticeCoord to_lattice(const LatticeAxis& axis, double coordinate) {
    const double at = coordinate * axis.frequency + axis.phase;
    if (!(std::fabs(at) < 0x1p62)) return {0, 0};
    const double whole = std::floor(at);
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
    float phase = 0; // 0 to 1: how far `speed` has moved a planar type through its cycle
};

HIBANA_INLINE Lattice lattice_of(const OctaveSum& sum, const Octave& octave, int channel, double z) {
    return {channel_key(octave.key, channel),
            {octave.axes[0].period, octave.axes[1].period, octave.axes[2].period},
            sum.cycles ? to_lattice(octave.axes[2], z).t : 0};
}

} // namespace hibana
