// The vectors of one instruction set, for noise and particles alike. Only for *.simd.cpp files.
#pragma once

#include "core/platform/simd.hpp"

#include <hwy/highway.h>

// On x86, few processors lack SSE4. The scalar kernels are compiled for size there, and the compiler chooses what to
// inline.
#ifdef HIBANA_LAST_RESORT
#undef HWY_INLINE
#define HWY_INLINE inline
#endif

// Goes after the parameters of a lambda that is the body of a vector loop.
#if HIBANA_MSVC
#define HIBANA_VECTOR_LAMBDA
#else
#define HIBANA_VECTOR_LAMBDA HWY_ATTR __attribute__((always_inline))
#endif

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> df;
inline constexpr hn::ScalableTag<uint32_t> du;
inline constexpr hn::ScalableTag<int32_t> di;
inline constexpr uint32_t lanes = hn::MaxLanes(df);

// They also leave out the kernels that only make a result faster.
#ifdef HIBANA_LAST_RESORT
inline constexpr bool is_last_resort = true;
#else
inline constexpr bool is_last_resort = false;
#endif

inline constexpr bool has_shared_kernels = SimdTarget::HIBANA_STAND_IN == SimdTarget::HIBANA_TARGET;

using Floats = hn::Vec<hn::ScalableTag<float>>;
using Uints = hn::Vec<hn::ScalableTag<uint32_t>>;
using Mask = hn::Mask<hn::ScalableTag<float>>;

HWY_INLINE Floats splat(float value) { return hn::Set(df, value); }
HWY_INLINE Uints splat_u32(uint32_t value) { return hn::Set(du, value); }
HWY_INLINE Uints iota(uint32_t first) { return hn::Iota(du, 0) + splat_u32(first); }

HWY_INLINE Uints bits_of(Floats value) { return hn::BitCast(du, value); }
HWY_INLINE Floats from_bits(Uints bits) { return hn::BitCast(df, bits); }
HWY_INLINE Floats signed_to_float(Uints value) { return hn::ConvertTo(df, hn::BitCast(di, value)); }
HWY_INLINE Uints truncated(Floats value) { return hn::BitCast(du, hn::ConvertTo(di, value)); }

HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Uints select(Mask mask, Uints yes, Uints no) { return hn::IfThenElse(hn::RebindMask(du, mask), yes, no); }

HWY_INLINE Floats operator+(Floats a, float b) { return hn::Add(a, splat(b)); }
HWY_INLINE Floats operator-(Floats a, float b) { return hn::Sub(a, splat(b)); }
HWY_INLINE Floats operator*(Floats a, float b) { return hn::Mul(a, splat(b)); }
HWY_INLINE Floats operator-(float a, Floats b) { return hn::Sub(splat(a), b); }

// Min and Max of +0 and -0 differ by target; these give x86's answer everywhere.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
HWY_INLINE Floats minimum(Floats a, Floats b) { return hn::Min(a, b); }
HWY_INLINE Floats maximum(Floats a, Floats b) { return hn::Max(a, b); }
#else
HWY_INLINE Floats minimum(Floats a, Floats b) { return select(hn::Lt(a, b), a, b); }
HWY_INLINE Floats maximum(Floats a, Floats b) { return select(hn::Gt(a, b), a, b); }
#endif

HWY_INLINE Floats positive_part(Floats value) { return maximum(value, splat(0)); }
HWY_INLINE Floats saturate(Floats value) { return minimum(positive_part(value), splat(1)); }

// Moves a vector's chosen lanes to its front, bit for bit.
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_ARCH_ARM && HWY_TARGET != HWY_SCALAR
// Highway 1.0's Compress copies its table to the stack at every call, which is ten times slower than this.
struct PackingOrders {
    alignas(8) uint8_t from[1 << lanes][lanes] = {};

    constexpr PackingOrders() {
        for (uint32_t chosen = 0; chosen < 1 << lanes; ++chosen)
            for (uint32_t lane = 0, to = 0; lane < lanes; ++lane)
                if (chosen >> lane & 1) from[chosen][to++] = static_cast<uint8_t>(lane);
    }
};
inline constexpr PackingOrders packing_orders;

struct Packer {
    decltype(hn::IndicesFromVec(df, Uints())) order;

    HWY_INLINE Floats operator()(Floats values) const { return hn::TableLookupLanes(values, order); }
};

HWY_INLINE Packer packer_for(Mask chosen) {
    uint8_t bits[8];
    hn::StoreMaskBits(df, chosen, bits);
    const auto order = hn::Load(hn::Rebind<uint8_t, decltype(du)>(), packing_orders.from[bits[0]]);
    return {hn::IndicesFromVec(df, hn::PromoteTo(du, order))};
}
#else
struct Packer {
    Mask chosen;

    HWY_INLINE Floats operator()(Floats values) const { return hn::Compress(values, chosen); }
};

HWY_INLINE Packer packer_for(Mask chosen) { return {chosen}; }
#endif

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
