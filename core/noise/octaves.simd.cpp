// One octave of any type over a block of points.
#include "core/noise/cellular.hpp"
#include "core/noise/simplex.hpp"
#include "core/noise/square_lattice.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

using namespace noise;

template <int dimensions>
HWY_INLINE Site load_site(const Sites& sites, size_t i) {
    const Places& x = *sites.axes[0];
    const Places& y = *sites.axes[1];
    const Places& z = *sites.axes[dimensions - 1]; // unused in 2D
    return {{hn::Load(du, x.cell.at + i), hn::Load(du, y.cell.at + i), hn::Load(du, z.cell.at + i)},
            {hn::Load(df, x.t.at + i), hn::Load(df, y.t.at + i), hn::Load(df, z.t.at + i)}};
}

template <class Basis>
HWY_NOINLINE void values_of(const Layer& layer, const Lattice& lattice, const Sites& block, float weight, float* sum) {
    const Basis basis(layer, lattice);
    const Sites sites = block;
    const Fractal fractal = layer.fractal;
    for (size_t i = 0; i < sites.count; i += lanes)
        add_to(sum + i, folded(fractal, basis.at(load_site<Basis::dimensions>(sites, i)).value) * all(weight));
}

// The derivative of folded().
HWY_INLINE Floats fold_rate(Fractal fractal, Floats value) {
    if (fractal == Fractal::fbm) return all(1);
    const Floats rate = (all(1) - hn::Abs(value)) * all(fractal == Fractal::ridged ? -4 : 4);
    return pick(value < all(0), hn::Neg(rate), rate);
}

template <class Basis>
HWY_NOINLINE void slopes_of(const Layer& layer, const Lattice& lattice, const Sites& sites, const float weights[3],
                            Strip<float>* const sums[3]) {
    const Basis basis(layer, lattice);
    for (size_t i = 0; i < sites.count; i += lanes) {
        const Sample sample = basis.at(load_site<Basis::dimensions>(sites, i));
        const Floats rate = fold_rate(layer.fractal, sample.value);
        add_to(sums[0]->at + i, sample.slope[0] * rate * all(weights[0]));
        add_to(sums[1]->at + i, sample.slope[1] * rate * all(weights[1]));
        if constexpr (Basis::dimensions == 3) add_to(sums[2]->at + i, sample.slope[2] * rate * all(weights[2]));
    }
}

struct BasisKernels {
    decltype(&add_values) values;
    decltype(&add_slopes) slopes;
};

template <class Basis>
constexpr BasisKernels kernels_of{values_of<Basis>, slopes_of<Basis>};

// By NoiseType, in 2D and 3D.
constexpr BasisKernels bases[][2] = {
    {kernels_of<SquareLattice<NoiseType::wavelet, 2>>, {}},
    {kernels_of<SquareLattice<NoiseType::perlin, 2>>, kernels_of<SquareLattice<NoiseType::perlin, 3>>},
    {kernels_of<Simplex<2>>, kernels_of<Simplex<3>>},
    {kernels_of<SquareLattice<NoiseType::value, 2>>, kernels_of<SquareLattice<NoiseType::value, 3>>},
    {kernels_of<Cellular<2>>, kernels_of<Cellular<3>>},
};

// Perlin noise's vector potential gives each corner the wavelet (slope x offset), so one hash and one
// slope serve all three components. This is what component `a` of the slopes adds to the curl, where
// corners are numbered with a bit for each axis.
template <int a>
HWY_INLINE void add_swirl(const Words (&hashes)[8], const Weights (&plain)[3], const Weights (&rates)[3],
                          Floats (&curl)[3]) {
    constexpr int b = (a + 1) % 3;
    constexpr int c = (a + 2) % 3;
    Floats mean[2][2];
    Floats rise[2][2];
#pragma GCC unroll 4
    for (int edge = 0; edge < 4; ++edge) {
        const int along_b = edge & 1;
        const int along_c = edge >> 1;
        const int corner = along_b << b | along_c << c;
        const Floats lower = chosen(lattice::solid_slopes.along[a], hashes[corner]);
        rise[along_c][along_b] = chosen(lattice::solid_slopes.along[a], hashes[corner | 1 << a]) - lower;
        mean[along_c][along_b] = lower + rise[along_c][along_b] * plain[a].level[1];
    }
    const auto& [mean_0, mean_1] = mean;
    const auto& [rise_0, rise_1] = rise;
    const Floats(&wb)[2] = plain[b].level;
    const Floats(&wc)[2] = plain[c].level;
    curl[a] =
        curl[a] + (blend(blend(mean_0[0], mean_0[1], rates[b].slope), blend(mean_1[0], mean_1[1], rates[b].slope), wc) +
                   blend(blend(mean_0[0], mean_0[1], wb), blend(mean_1[0], mean_1[1], wb), rates[c].slope));
    curl[b] = curl[b] - rates[a].level[1] * blend(blend(rise_0[0], rise_0[1], plain[b].slope),
                                                  blend(rise_1[0], rise_1[1], plain[b].slope), wc);
    curl[c] = curl[c] - rates[a].level[1] *
                            blend(blend(rise_0[0], rise_0[1], wb), blend(rise_1[0], rise_1[1], wb), plain[c].slope);
}

} // namespace

void add_values(const Layer& layer, const Lattice& lattice, const Sites& sites, float weight, float* sum) {
    bases[static_cast<size_t>(layer.type)][layer.dimensions - 2].values(layer, lattice, sites, weight, sum);
}

void add_slopes(const Layer& layer, const Lattice& lattice, const Sites& sites, const float weights[3],
                Strip<float>* const sums[3]) {
    bases[static_cast<size_t>(layer.type)][layer.dimensions - 2].slopes(layer, lattice, sites, weights, sums);
}

void add_perlin_curl(const Layer& layer, const Lattice& lattice, const Sites& sites, const float weights[3],
                     Strip<float> sums[3]) {
    const SquareLattice<NoiseType::perlin, 3> perlin(layer, lattice);
    for (size_t i = 0; i < sites.count; i += lanes) {
        const Site site = load_site<3>(sites, i);
        const Terms x = perlin.terms(site.cell[0], 0);
        const Terms y = perlin.terms(site.cell[1], 1);
        const Terms z = perlin.terms(site.cell[2], 2);
        Words hashes[8];
#pragma GCC unroll 8
        for (int corner = 0; corner < 8; ++corner)
            hashes[corner] =
                hash(corner & 1 ? x.after : x.own, corner & 2 ? y.after : y.own, corner & 4 ? z.after : z.own);
        const Weights plain[3] = {perlin.weights(site.t[0]), perlin.weights(site.t[1]), perlin.weights(site.t[2])};
        const Weights rates[3] = {perlin.rates(site.t[0]), perlin.rates(site.t[1]), perlin.rates(site.t[2])};
        Floats curl[3] = {all(0), all(0), all(0)};
        add_swirl<0>(hashes, plain, rates, curl);
        add_swirl<1>(hashes, plain, rates, curl);
        add_swirl<2>(hashes, plain, rates, curl);
        for (int axis = 0; axis < 3; ++axis) add_to(sums[axis].at + i, curl[axis] * all(weights[axis]));
    }
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
