// One octave of any type over a block of points. Only for *.simd.cpp files.
//
// `Basis` has `dimensions`, a constructor from an OctaveSum and a Lattice, and `Sample at(const LatticePoint&) const`.
#pragma once

#include "core/noise/basis/lattice_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

template <int dimensions>
HWY_INLINE LatticePoint load_point(const LatticeBlock& block, size_t i) {
    const CoordSpan& x = block.axes[0];
    const CoordSpan& y = block.axes[1];
    const CoordSpan& z = block.axes[dimensions - 1]; // unused in 2D
    return {{hn::Load(du, x.cell + i), hn::Load(du, y.cell + i), hn::Load(du, z.cell + i)},
            {hn::Load(df, x.t + i), hn::Load(df, y.t + i), hn::Load(df, z.t + i)}};
}

template <class Basis>
HWY_NOINLINE void add_octave_values(const OctaveSum& sum, const Lattice& lattice, const LatticeBlock& points,
                                    float weight, float* values) {
    const Basis basis(sum, lattice);
    const LatticeBlock block = points; // a copy, which the stores below cannot alias
    const Fractal fractal = sum.fractal;
    for (size_t i = 0; i < block.count; i += lanes)
        add_to(values + i, folded(fractal, basis.at(load_point<Basis::dimensions>(block, i)).value) * splat(weight));
}

// The derivative of folded().
HWY_INLINE Floats fold_rate(Fractal fractal, Floats value) {
    if (fractal == Fractal::fbm) return splat(1);
    const Floats rate = (splat(1) - hn::Abs(value)) * splat(fractal == Fractal::ridged ? -4 : 4);
    return select(value < splat(0), hn::Neg(rate), rate);
}

template <class Basis>
HWY_NOINLINE void add_octave_gradients(const OctaveSum& sum, const Lattice& lattice, const LatticeBlock& block,
                                       const float weights[3], float* const sums[3]) {
    const Basis basis(sum, lattice);
    for (size_t i = 0; i < block.count; i += lanes) {
        const Sample sample = basis.at(load_point<Basis::dimensions>(block, i));
        const Floats rate = fold_rate(sum.fractal, sample.value);
        add_to(sums[0] + i, sample.slope[0] * rate * splat(weights[0]));
        add_to(sums[1] + i, sample.slope[1] * rate * splat(weights[1]));
        if constexpr (Basis::dimensions == 3) add_to(sums[2] + i, sample.slope[2] * rate * splat(weights[2]));
    }
}

// These kernels are shared between targets, so some have none of their own.
template <class Basis>
constexpr decltype(BasisKernels::add_gradients) gradient_kernel() {
    if constexpr (has_shared_kernels) return add_octave_gradients<Basis>;
    else return nullptr;
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
