// What the patterns share. Only for *.simd.cpp files.
#pragma once

#include "core/noise/kernels/octave.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

// A pattern is a struct with this base, and `Floats value(const LatticePoint&) const`.
struct Pattern {
    const FieldDesc& settings;
    Lattice on;
};

template <class Kind>
struct PatternBasis {
    static constexpr int dimensions = 2;

    Kind kind;

    HWY_INLINE PatternBasis(const OctaveSum& sum, const Lattice& lattice) : kind{{*sum.settings, lattice}} {}
    HWY_INLINE Sample at(const LatticePoint& point) const {
        return {kind.value(point), {splat(0), splat(0), splat(0)}};
    }
};

template <class Kind>
constexpr BasisKernels pattern_kernels(glm::dvec3 cell_size = {1, 1, 1}) {
    return {.add_values = add_octave_values<PatternBasis<Kind>>, .cell_size = cell_size};
}

// For a type that spans the picture: from -1 at the picture's left or top edge to 1 at its right or bottom.
HWY_INLINE Floats from_centre(const LatticePoint& point, int axis) {
    return (signed_to_float(point.cell[axis]) + point.t[axis]) * 2.0f - 1.0f;
}

HWY_INLINE Floats length_of(Floats x, Floats y) { return hn::Sqrt(x * x + y * y); }
HWY_INLINE Floats fraction_of(Floats x) { return x - hn::Floor(x); }

// One cycle of a wave from -1 to 1 for each whole step of x.
HWY_INLINE Floats wave_profile(WaveProfile profile, float softness, Floats x) {
    const Floats t = fraction_of(x);
    if (profile == WaveProfile::saw) {
        const float fall = softness * 0.5f;
        const Floats rising = t * (1 / (1 - fall));
        return (fall < 1e-6f ? rising : minimum(rising, (1.0f - t) * (1 / fall))) * 2.0f - 1.0f;
    }
    const Floats triangle = 1.0f - hn::Abs(fraction_of(t + 0.25f) - 0.5f) * 4.0f;
    if (profile == WaveProfile::triangle) return triangle;
    if (profile == WaveProfile::square && softness < 1e-6f) return select(t < splat(0.5f), splat(1), splat(-1));
    const Floats u =
        profile == WaveProfile::sine ? triangle : minimum(maximum(triangle * (1 / softness), splat(-1)), splat(1));
    const Floats s = u * u;
    return u *
           (s * (s * (s * (s * 0.00015148f - 0.00467377f) + 0.07968968f) - 0.64596371f) + 1.57079632f); // sin(u pi / 2)
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
