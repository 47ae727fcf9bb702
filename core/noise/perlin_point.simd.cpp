// Perlin noise at one point. It takes the steps of square_lattice.hpp, and gives the same bits, but its
// lanes hold a slope's three components in place of many points.
#include "core/noise/lattice_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

// The compiler's own vector, because Highway's scalar target has only one lane.
using Four = float __attribute__((vector_size(16)));

// The terms that a cell and the next give to the hash.
struct Pair {
    uint32_t own, after;
};

HWY_INLINE Pair terms(uint32_t cell, uint32_t period, int axis, uint32_t key) {
    const uint32_t own = cell * lattice::primes[axis] + key;
    return {own, cell + 1 == period ? key : own + lattice::primes[axis]};
}

HWY_INLINE Four slope_at(const lattice::Slopes& slopes, uint32_t x, uint32_t y, uint32_t z) {
    Four slope;
    __builtin_memcpy(&slope, slopes.whole[lattice::hash(x, y, z) >> 28], sizeof slope);
    return slope;
}

// For one side of the cell, by axis: the weight, and the weight times the offset.
struct Side {
    Four level, slope;

    // Blending along an axis takes that component of a slope times the offset.
    HWY_INLINE Four along_x() const { return __builtin_shufflevector(level, slope, 4, 0, 0, 0); }
    HWY_INLINE Four along_y() const { return __builtin_shufflevector(level, slope, 1, 5, 1, 5); }
    HWY_INLINE Four along_z() const { return __builtin_shufflevector(level, slope, 2, 2, 6, 6); }
};

template <bool solid>
HWY_INLINE Four corner(uint32_t x, uint32_t y, Pair z, const Side& lower, const Side& upper) {
    if constexpr (!solid) return slope_at(lattice::flat_slopes, x, y, 0);
    return slope_at(lattice::solid_slopes, x, y, z.own) * lower.along_z() +
           slope_at(lattice::solid_slopes, x, y, z.after) * upper.along_z();
}

// The level in lane 0 and the slope along y in lane 1.
template <bool solid>
HWY_INLINE Four edge(Pair x, uint32_t y, Pair z, const Side& lower, const Side& upper) {
    const Four blended = corner<solid>(x.own, y, z, lower, upper) * lower.along_x() +
                         corner<solid>(x.after, y, z, lower, upper) * upper.along_x();
    return solid ? blended + __builtin_shufflevector(blended, Four{}, 2, 3, 4, 5) : blended;
}

template <bool solid>
HWY_INLINE float octave_at(const Octave& octave, double x, double y, double z) {
    const Place px = place_on(octave.axes[0], x);
    const Place py = place_on(octave.axes[1], y);
    const Place pz = solid ? place_on(octave.axes[2], z) : Place{};
    const Pair hx = terms(px.cell, octave.axes[0].period, 0, octave.key);
    const Pair hy = terms(py.cell, octave.axes[1].period, 1, 0);
    const Pair hz = terms(pz.cell, octave.axes[2].period, 2, 0);
    const Four t = {px.t, py.t, pz.t, 0};
    const Four fade = (t * t * t) * (t * (t * 6.0f - 15.0f) + 10.0f);
    const Side lower{1.0f - fade, (1.0f - fade) * t};
    const Side upper{fade, fade * (t - 1.0f)};
    const Four sum = edge<solid>(hx, hy.own, hz, lower, upper) * lower.along_y() +
                     edge<solid>(hx, hy.after, hz, lower, upper) * upper.along_y();
    return sum[0] + sum[1];
}

template <bool solid>
HWY_INLINE float sum_at(const NoisePlan& plan, double x, double y, double z) {
    float sum = 0;
    for (const Octave& octave : plan.noise.octaves) sum += octave_at<solid>(octave, x, y, z) * octave.weight;
    return sum;
}

} // namespace

float sample_perlin_point(const NoisePlan& plan, double x, double y, double z) {
    return plan.noise.dimensions == 3 ? sum_at<true>(plan, x, y, z) : sum_at<false>(plan, x, y, z);
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
