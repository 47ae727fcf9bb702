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

HWY_INLINE Four slope_at(const lattice::Slopes& slopes, uint32_t x_and_y, uint32_t z) {
    // A hash's top four bits, times the size of a slope.
    const size_t offset = lattice::hash_apart(x_and_y, z) >> 24 & 0xf0;
    Four slope;
    __builtin_memcpy(&slope, reinterpret_cast<const char*>(slopes.whole) + offset, sizeof slope);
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
HWY_INLINE Four corner(uint32_t x_and_y, Pair z, const Side& lower, const Side& upper) {
    if constexpr (!solid) return slope_at(lattice::flat_slopes, x_and_y, 0);
    return slope_at(lattice::solid_slopes, x_and_y, z.own) * lower.along_z() +
           slope_at(lattice::solid_slopes, x_and_y, z.after) * upper.along_z();
}

// The level in lane 0 and the slope along y in lane 1.
template <bool solid>
HWY_INLINE Four edge(Pair x, uint32_t y, Pair z, const Side& lower, const Side& upper) {
    const Four blended = corner<solid>(x.own + y, z, lower, upper) * lower.along_x() +
                         corner<solid>(x.after + y, z, lower, upper) * upper.along_x();
    return solid ? blended + __builtin_shufflevector(blended, blended, 2, 3, 2, 3) : blended;
}

template <bool solid>
HWY_INLINE float in_cell(Pair x, Pair y, Pair z, Four t) {
    const Four fade = (t * t * t) * (t * (t * 6.0f - 15.0f) + 10.0f);
    const Side lower{1.0f - fade, (1.0f - fade) * t};
    const Side upper{fade, fade * (t - 1.0f)};
    const Four sum = edge<solid>(x, y.own, z, lower, upper) * lower.along_y() +
                     edge<solid>(x, y.after, z, lower, upper) * upper.along_y();
    return sum[0] + sum[1];
}

// Adds the octaves from `first` on.
template <bool solid>
HWY_NOINLINE float add_octaves(const NoisePlan& plan, double x, double y, double z, size_t first, float sum) {
    for (const Octave& octave : std::span(plan.noise.octaves).subspan(first)) {
        const Place px = place_on(octave.axes[0], x);
        const Place py = place_on(octave.axes[1], y);
        const Place pz = solid ? place_on(octave.axes[2], z) : Place{};
        sum += in_cell<solid>(terms(px.cell, octave.axes[0].period, 0, octave.key),
                              terms(py.cell, octave.axes[1].period, 1, 0), terms(pz.cell, octave.axes[2].period, 2, 0),
                              Four{px.t, py.t, pz.t, 0}) *
               octave.weight;
    }
    return sum;
}

// place_on() and terms() where lattice cells are the caller's own, and there is no period.
struct UnitPlace {
    // Adding this leaves a whole number of less than 2^51 in a double's low bits, and its exponent as it was.
    static constexpr double shifter = 0x1.8p52;

    uint64_t shifted;
    float t;

    HWY_INLINE explicit UnitPlace(double at)
        : shifted(__builtin_bit_cast(uint64_t, __builtin_floor(at) + shifter)),
          t(static_cast<float>(at - __builtin_floor(at))) {}

    HWY_INLINE bool is_near() const { return shifted >> 52 == __builtin_bit_cast(uint64_t, shifter) >> 52; }

    HWY_INLINE Pair terms(int axis, uint32_t key = 0) const {
        const uint32_t own = static_cast<uint32_t>(shifted) * lattice::primes[axis] + key;
        return {own, own + lattice::primes[axis]};
    }
};

// The first octave of a field that does not repeat needs no scaling and no remainders.
template <bool solid>
float sum_open(const NoisePlan& plan, double x, double y, double z) {
    const UnitPlace px(x);
    const UnitPlace py(y);
    const UnitPlace pz(solid ? z : 0);
    if (HWY_UNLIKELY(!px.is_near() || !py.is_near() || !pz.is_near())) return add_octaves<solid>(plan, x, y, z, 0, 0);
    const Octave& octave = plan.noise.octaves.front();
    const float sum =
        0 +
        in_cell<solid>(px.terms(0, octave.key), py.terms(1), pz.terms(2), Four{px.t, py.t, pz.t, pz.t}) * octave.weight;
    return &octave == &plan.noise.octaves.back() ? sum : add_octaves<solid>(plan, x, y, z, 1, sum);
}

template <bool solid>
float sum_periodic(const NoisePlan& plan, double x, double y, double z) {
    return add_octaves<solid>(plan, x, y, z, 0, 0);
}

} // namespace

PointKernel perlin_point_kernel(const NoisePlan& plan) {
    const auto& [x, y, z] = plan.noise.octaves.front().axes;
    const bool solid = plan.noise.dimensions == 3;
    if ((x.period | y.period | z.period) != 0) return solid ? sum_periodic<true> : sum_periodic<false>;
    return solid ? sum_open<true> : sum_open<false>;
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
