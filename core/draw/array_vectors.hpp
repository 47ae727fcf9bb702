// A batch's arrays, a vector at a time. Only for *.simd.cpp files.
#pragma once

#include "core/draw/kernels.hpp"
#include "core/sim/kernels/color_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

// For a caller's array, which has no padding. Lanes outside it are 0.
HWY_NOINLINE inline Floats load_within(const float* array, int64_t from, int64_t count) {
    HWY_ALIGN float copy[lanes] = {};
    for (int64_t i = std::max<int64_t>(from, 0); i < std::min(from + lanes, count); ++i) copy[i - from] = array[i];
    return hn::Load(df, copy);
}

struct Lanes {
    uint32_t first;

    HWY_INLINE Floats get(const float* array) const { return hn::LoadU(df, array + first); }
    HWY_INLINE Uints get(const uint32_t* array) const { return hn::LoadU(du, array + first); }
    HWY_INLINE V3 get3(const float* const* arrays) const { return {get(arrays[0]), get(arrays[1]), get(arrays[2])}; }

    HWY_INLINE void set(const float* array, Floats values) const { hn::StoreU(values, df, writable(array) + first); }
    HWY_INLINE void set(const uint8_t* colors, const Rgba& values) const {
        hn::StoreU(pack(clamped(values)), du, writable(colors) + first);
    }
    HWY_INLINE void set3(const float* const* arrays, const V3& values) const {
        set(arrays[0], values.x);
        set(arrays[1], values.y);
        set(arrays[2], values.z);
    }
};

// A colour of the preset's, turned as the particles' own have been.
HWY_INLINE Rgba with_hue(const Rgba& color, float turns) {
    return turns != 0 ? shift_hue(clamped(color), turns) : color;
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
