// Hashes and gradients for a vector of lattice points. Only for *.simd.cpp files.
#pragma once

#include "core/noise/basis/basis.hpp"
#include "core/noise/basis/lattice.hpp"
#include "core/platform/assert.hpp"
#include "core/platform/permutes.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

HWY_INLINE void add_to(float* sum, Floats v) { hn::StoreU(hn::LoadU(df, sum) + v, df, sum); }
HWY_INLINE size_t whole_vectors(size_t count) { return (count + lanes - 1) / lanes * lanes; }

// For cells below twice the period. Leaves all alone when the period is 0.
HWY_INLINE Uints wrap_once(Uints cell, uint32_t period) { return hn::Min(cell, cell - splat_u32(period)); }

// Whole numbers, of any sign, modulo a period.
HWY_INLINE Uints wrap(Floats whole, uint32_t period) {
    const Floats length = splat(static_cast<float>(period));
    return truncated(whole - length * hn::Floor(whole / length));
}

// The same for signed cells within 2^24 of 0. Leaves all alone when the period is 0.
HWY_INLINE Uints wrap_any(Uints cell, uint32_t period) {
    return period == 0 ? cell : wrap(signed_to_float(cell), period);
}

// One axis's term in the hash, for a cell and its two neighbours on a periodic lattice.
struct HashTerms {
    Uints before, own, after;
};

HWY_INLINE HashTerms hash_terms(Uints cell, int axis, const Lattice& on) {
    const uint32_t prime = lattice::primes[axis];
    const uint32_t last = on.period[axis] - 1;
    const Uints key = splat_u32(axis == 0 ? on.key : 0);
    const Uints own = cell * splat_u32(prime) + key;
    return {hn::IfThenElse(cell == splat_u32(0), splat_u32(last * prime) + key, own - splat_u32(prime)), own,
            hn::IfThenElse(cell == splat_u32(last), key, own + splat_u32(prime))};
}

// The vector forms of those in lattice.hpp.
HWY_INLINE Uints fold_bits(Uints v) { return hn::Xor(v, hn::ShiftRight<15>(v)); }

HWY_INLINE Uints hash(Uints x, Uints y, Uints z) {
    return fold_bits(hn::Xor(x + y, z)) * splat_u32(lattice::scrambler);
}

HWY_INLINE Uints hash_split(Uints x_and_y, Uints z) {
    return hn::Xor(fold_bits(x_and_y), fold_bits(z)) * splat_u32(lattice::scrambler);
}

// Narrow vectors hold only the first eight gradients, and negate those to get the other eight.
inline constexpr bool half_table = permute_table_size == 8;

HWY_INLINE Floats with_sign_of(Uints hashed, Floats value) {
    return half_table ? hn::Xor(value, from_bits(hn::And(hashed, splat_u32(0x80000000u)))) : value;
}

HWY_INLINE Floats look_up(const float (&table)[16], Uints hashed) {
    return permute_table(table, hn::ShiftRight<28>(hashed));
}

// One component of the gradient that a hash chooses.
HWY_INLINE Floats gradient_component(const float (&table)[16], Uints hashed) {
    return with_sign_of(hashed, look_up(table, hashed));
}

// gradient_component() * weight, in a form where components that share a weight share its negation too.
HWY_INLINE Floats weighted_component(const float (&table)[16], Uints hashed, Floats weight) {
    return look_up(table, hashed) * with_sign_of(hashed, weight);
}

// An octave's value after ridged or billow folding.
HWY_INLINE Floats folded(Fractal fractal, Floats value) {
    if (fractal == Fractal::fbm) return value;
    const Floats crest = splat(1) - hn::Abs(value);
    const Floats ridge = crest * crest * splat(2) - splat(1);
    return fractal == Fractal::ridged ? ridge : hn::Neg(ridge);
}

// A vector of points on a lattice.
struct LatticePoint {
    Uints cell[3];
    Floats t[3];
};

// Kernels that want only the value leave the compiler to drop the gradient.
struct Sample {
    Floats value;
    Floats slope[3]; // along each axis of the lattice
};

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
