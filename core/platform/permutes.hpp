// Small table look-ups by permuting registers, which is far faster than gathering. Only for *.simd.cpp files.
#pragma once

#include "core/platform/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

inline constexpr bool has_permutes = HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128;

// How many entries of a table permute_table() reaches.
inline constexpr uint32_t permute_table_size = has_permutes && lanes < 16 ? 8 : 16;

// table[index % permute_table_size], for an index below 16 and a table that is aligned for vectors.
HWY_INLINE Floats permute_table(const float (&table)[16], Uints index) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
    return hn::GatherIndex(df, table, hn::BitCast(di, index));
#else
    // From AVX2 on, a permute reads only an index's low bits.
    const bool needs_mask = lanes != 16 && HWY_TARGET != HWY_AVX2;
    const auto order = hn::IndicesFromVec(df, needs_mask ? hn::And(index, splat_u32(lanes - 1)) : index);
    const Floats first = hn::TableLookupLanes(hn::Load(df, table), order);
    if constexpr (lanes != 4) return first;
    return select(hn::RebindMask(df, hn::TestBit(index, splat_u32(4))),
                  hn::TableLookupLanes(hn::Load(df, table + 4), order), first);
#endif
}

// from[index], for indices below the number of lanes.
HWY_INLINE Floats permute(Floats from, [[maybe_unused]] Uints index) {
#if HWY_TARGET == HWY_SCALAR
    return from;
#else
    return hn::TableLookupLanes(from, hn::IndicesFromVec(df, index));
#endif
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
