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
        add_to(sum + i, folded(fractal, basis.at(load_site<Basis::dimensions>(sites, i)).value) * splat(weight));
}

// The derivative of folded().
HWY_INLINE Floats fold_rate(Fractal fractal, Floats value) {
    if (fractal == Fractal::fbm) return splat(1);
    const Floats rate = (splat(1) - hn::Abs(value)) * splat(fractal == Fractal::ridged ? -4 : 4);
    return select(value < splat(0), hn::Neg(rate), rate);
}

template <class Basis>
HWY_NOINLINE void slopes_of(const Layer& layer, const Lattice& lattice, const Sites& sites, const float weights[3],
                            Strip<float>* const sums[3]) {
    const Basis basis(layer, lattice);
    for (size_t i = 0; i < sites.count; i += lanes) {
        const Sample sample = basis.at(load_site<Basis::dimensions>(sites, i));
        const Floats rate = fold_rate(layer.fractal, sample.value);
        add_to(sums[0]->at + i, sample.slope[0] * rate * splat(weights[0]));
        add_to(sums[1]->at + i, sample.slope[1] * rate * splat(weights[1]));
        if constexpr (Basis::dimensions == 3) add_to(sums[2]->at + i, sample.slope[2] * rate * splat(weights[2]));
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

} // namespace

void add_values(const Layer& layer, const Lattice& lattice, const Sites& sites, float weight, float* sum) {
    bases[static_cast<size_t>(layer.type)][layer.dimensions - 2].values(layer, lattice, sites, weight, sum);
}

void add_slopes(const Layer& layer, const Lattice& lattice, const Sites& sites, const float weights[3],
                Strip<float>* const sums[3]) {
    bases[static_cast<size_t>(layer.type)][layer.dimensions - 2].slopes(layer, lattice, sites, weights, sums);
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
