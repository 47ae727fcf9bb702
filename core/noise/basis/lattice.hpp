// The hash and gradients that the noise types share; docs/noise.md gives the formulas. Changing one changes the
// look of every preset.
#pragma once

#include <cstdint>

namespace hibana::lattice {

inline constexpr uint32_t primes[3] = {0x9e3779b1u, 0x6c8e9cf5u, 0xb5297a4du};
inline constexpr uint32_t scrambler = 0x846ca68bu;

constexpr uint32_t fold_bits(uint32_t v) { return v ^ (v >> 15); }

// Each of x, y and z is a coordinate times its prime, with the key added to x.
constexpr uint32_t hash(uint32_t x, uint32_t y, uint32_t z) { return fold_bits((x + y) ^ z) * scrambler; }

// The same hash, arranged so that the corners of a cube share more of the work.
constexpr uint32_t hash_split(uint32_t x_and_y, uint32_t z) { return (fold_bits(x_and_y) ^ fold_bits(z)) * scrambler; }

// A hash's top four bits choose one of these or, from 8 on, its opposite.
struct Gradients {
    alignas(64) float by_axis[3][16];  // for vectors of points
    alignas(64) float by_index[16][4]; // for one point
};

constexpr Gradients with_opposites(const float (&half)[8][3]) {
    Gradients gradients{};
    for (int choice = 0; choice < 16; ++choice)
        for (int axis = 0; axis < 3; ++axis)
            gradients.by_axis[axis][choice] = gradients.by_index[choice][axis] =
                choice < 8 ? half[choice][axis] : -half[choice - 8][axis];
    return gradients;
}

// Evenly round a circle, and evenly over a sphere. The lengths bring Perlin noise to -1..1.
inline constexpr Gradients gradients_2d = with_opposites({
    {1.3870f, 0.2759f},
    {1.1759f, 0.7857f},
    {0.7857f, 1.1759f},
    {0.2759f, 1.3870f},
    {-0.2759f, 1.3870f},
    {-0.7857f, 1.1759f},
    {-1.1759f, 0.7857f},
    {-1.3870f, 0.2759f},
});
inline constexpr Gradients gradients_3d = with_opposites({
    {-0.1166f, 1.0923f, -0.8679f},
    {0.9079f, -0.3778f, -0.9965f},
    {1.3531f, 0.2872f, -0.2158f},
    {0.7148f, 1.1970f, -0.1274f},
    {0.8087f, -1.1392f, -0.0915f},
    {-0.3029f, -1.0181f, -0.9120f},
    {-1.1316f, 0.1470f, -0.8110f},
    {-0.0468f, 0.0927f, -1.3961f},
});

inline constexpr float per_int32 = 0x1p-31f; // from a signed hash to -1..1

// A 2D simplex cell is this many times as tall as wide, which makes its triangles equilateral.
inline constexpr float simplex_height = 1.7320508f;
inline constexpr uint32_t centre_key = 0x68e31da4u; // sets a simplex cell's centre apart from its corner

} // namespace hibana::lattice
