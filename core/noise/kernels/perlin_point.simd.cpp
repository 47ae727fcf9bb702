// Perlin noise at one point. It takes the steps of square_lattice.hpp, and gives the same bits, but its
// lanes hold a gradient's three components in place of many points.
#include "core/noise/basis/perlin.hpp"
#include "core/platform/float4.hpp"

#include <bit>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {
namespace {

// The terms that a cell and the next give to the hash.
struct Pair {
    uint32_t own, after;
};

HWY_INLINE Pair terms(uint32_t cell, uint32_t period, int axis, uint32_t key) {
    const uint32_t own = cell * lattice::primes[axis] + key;
    return {own, cell + 1 == period ? key : own + lattice::primes[axis]};
}

HWY_INLINE Float4 gradient_at(const lattice::Gradients& gradients, uint32_t x_and_y, uint32_t z) {
    // A hash's top four bits, times the size of a gradient.
    const size_t offset = lattice::hash_split(x_and_y, z) >> 24 & 0xf0;
    Float4 gradient;
    std::memcpy(&gradient, reinterpret_cast<const char*>(gradients.by_index) + offset, sizeof gradient);
    return gradient;
}

// For one side of the cell, by axis: the weight, and the weight times the offset.
struct Side {
    Float4 level, slope;

    // Blending along an axis takes that component of a gradient times the offset.
    HWY_INLINE Float4 along_x() const { return shuffle<4, 0, 0, 0>(level, slope); }
    HWY_INLINE Float4 along_y() const { return shuffle<1, 5, 1, 5>(level, slope); }
    HWY_INLINE Float4 along_z() const { return shuffle<2, 2, 6, 6>(level, slope); }
};

template <bool in_3d>
HWY_INLINE Float4 corner(uint32_t x_and_y, Pair z, const Side& lower, const Side& upper) {
    if constexpr (!in_3d) return gradient_at(lattice::gradients_2d, x_and_y, 0);
    return gradient_at(lattice::gradients_3d, x_and_y, z.own) * lower.along_z() +
           gradient_at(lattice::gradients_3d, x_and_y, z.after) * upper.along_z();
}

// The level in lane 0 and the gradient along y in lane 1.
template <bool in_3d>
HWY_INLINE Float4 edge(Pair x, uint32_t y, Pair z, const Side& lower, const Side& upper) {
    const Float4 blended = corner<in_3d>(x.own + y, z, lower, upper) * lower.along_x() +
                           corner<in_3d>(x.after + y, z, lower, upper) * upper.along_x();
    return in_3d ? blended + shuffle<2, 3, 2, 3>(blended, blended) : blended;
}

template <bool in_3d>
HWY_INLINE float in_cell(Pair x, Pair y, Pair z, Float4 t) {
    const Float4 fade = (t * t * t) * (t * (t * 6.0f - 15.0f) + 10.0f);
    const Side lower{1.0f - fade, (1.0f - fade) * t};
    const Side upper{fade, fade * (t - 1.0f)};
    const Float4 sum = edge<in_3d>(x, y.own, z, lower, upper) * lower.along_y() +
                       edge<in_3d>(x, y.after, z, lower, upper) * upper.along_y();
    return sum[0] + sum[1];
}

// Adds the octaves from `first` on.
template <bool in_3d>
HWY_NOINLINE float add_point_octaves(const NoisePlan& plan, double x, double y, double z, size_t first, float sum) {
    for (const Octave& octave : std::span(plan.noise.octaves).subspan(first)) {
        const LatticeCoord px = to_lattice(octave.axes[0], x);
        const LatticeCoord py = to_lattice(octave.axes[1], y);
        const LatticeCoord pz = in_3d ? to_lattice(octave.axes[2], z) : LatticeCoord{};
        sum += in_cell<in_3d>(terms(px.cell, octave.axes[0].period, 0, octave.key),
                              terms(py.cell, octave.axes[1].period, 1, 0), terms(pz.cell, octave.axes[2].period, 2, 0),
                              Float4{px.t, py.t, pz.t, 0}) *
               octave.weight;
    }
    return sum;
}

// to_lattice() and terms() where lattice cells are the caller's own, and there is no period.
struct UnitCoord {
    // Adding this leaves a whole number of less than 2^51 in a double's low bits, and its exponent as it was.
    static constexpr double shifter = 0x1.8p52;

    uint64_t shifted;
    float t;

    HWY_INLINE explicit UnitCoord(double at)
        : shifted(std::bit_cast<uint64_t>(std::floor(at) + shifter)), t(static_cast<float>(at - std::floor(at))) {}

    HWY_INLINE bool is_near() const { return shifted >> 52 == std::bit_cast<uint64_t>(shifter) >> 52; }

    HWY_INLINE Pair terms(int axis, uint32_t key = 0) const {
        const uint32_t own = static_cast<uint32_t>(shifted) * lattice::primes[axis] + key;
        return {own, own + lattice::primes[axis]};
    }
};

// The first octave of a field that does not repeat needs no scaling and no remainders.
template <bool in_3d>
float sum_open(const NoisePlan& plan, double x, double y, double z) {
    const UnitCoord px(x);
    const UnitCoord py(y);
    const UnitCoord pz(in_3d ? z : 0);
    if (HWY_UNLIKELY(!px.is_near() || !py.is_near() || !pz.is_near()))
        return add_point_octaves<in_3d>(plan, x, y, z, 0, 0);
    const Octave& octave = plan.noise.octaves.front();
    const float sum =
        0 + in_cell<in_3d>(px.terms(0, octave.key), py.terms(1), pz.terms(2), Float4{px.t, py.t, pz.t, pz.t}) *
                octave.weight;
    return &octave == &plan.noise.octaves.back() ? sum : add_point_octaves<in_3d>(plan, x, y, z, 1, sum);
}

template <bool in_3d>
float sum_periodic(const NoisePlan& plan, double x, double y, double z) {
    return add_point_octaves<in_3d>(plan, x, y, z, 0, 0);
}

} // namespace

PointKernel perlin_point_kernel(const NoisePlan& plan) {
    const auto& [x, y, z] = plan.noise.octaves.front().axes;
    const bool in_3d = plan.noise.dimensions == 3;
    if ((x.period | y.period | z.period) != 0) return in_3d ? sum_periodic<true> : sum_periodic<false>;
    return in_3d ? sum_open<true> : sum_open<false>;
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
