// A one-dimensional wave ready for sampling. Immutable.
#pragma once

#include "core/desc/field_desc.hpp"

namespace hibana {

class NoiseWave {
public:
    // `desc` must be valid.
    explicit NoiseWave(const WaveDesc& desc);

    const WaveDesc& desc() const { return desc_; }

    // The first octave's slope at a knot: from `slopes`, or drawn from the seed.
    float slope(int64_t knot) const;

    // The value at x, in segments. Past the last segment a looping wave repeats, and any other goes on
    // with slopes drawn from the seed.
    float at(double x) const;

    float at_time(double seconds) const { return at(seconds * desc_.speed); }

    // One knot's curve at t segments from it.
    double wavelet(double t, double slope) const;

private:
    float octave_slope(int octave, int64_t knot) const;

    WaveDesc desc_;
};

} // namespace hibana
