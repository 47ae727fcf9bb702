// The parts that a field or a wave is a sum of, for showing them one at a time.
#pragma once

#include "core/noise/noise_wave.hpp"

namespace hibana {

// True for the types that keep a slope at each corner of a square lattice.
bool has_slopes(const FieldDesc& desc);

// The first octave's slope, in value per cell, at whole coordinates (x, y) of the plane on show. They
// are absolute: the picture's top left corner is at `offset`. Zero where has_slopes() is false.
glm::vec2 lattice_slope(const FieldDesc& desc, int64_t x, int64_t y, double time = 0);

// An octave's factor in the sum, `normalize` included. Octaves count from 0.
float octave_weight(const FieldDesc& desc, int octave);

// One octave at full weight over the same area, without warp, shaping or gradient. It suits NoiseField
// and whole_grid(), but its cells may pass what a preset allows.
FieldDesc single_octave(const FieldDesc& desc, int octave);

// One knot's wavelet at x, in segments, before it is blended with its neighbour's; zero beyond one
// segment from the knot.
float knot_wavelet(const NoiseWave& wave, int64_t knot, double x);

} // namespace hibana
