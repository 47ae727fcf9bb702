#include "core/platform/simd.hpp"

#include <algorithm>
#include <array>

#if HIBANA_X86 && !HIBANA_MSVC
#include <cpuid.h>
#endif

#define HIBANA_TARGET_NAME(target, ...) #target,

namespace hibana {
namespace {

constexpr SimdTarget all_targets[] = {HIBANA_EACH_TARGET(HIBANA_TARGET_VALUE, )};
constexpr const char* target_names[] = {HIBANA_EACH_TARGET(HIBANA_TARGET_NAME, )};

#if HIBANA_X86

using Registers = std::array<uint32_t, 4>; // eax, ebx, ecx, edx

#if HIBANA_MSVC
Registers read_cpuid(uint32_t leaf) {
    int r[4];
    __cpuidex(r, static_cast<int>(leaf), 0);
    return {uint32_t(r[0]), uint32_t(r[1]), uint32_t(r[2]), uint32_t(r[3])};
}
uint32_t registers_saved_by_system() { return static_cast<uint32_t>(_xgetbv(0)); }
#else
Registers read_cpuid(uint32_t leaf) {
    Registers r{};
    __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3]);
    return r;
}
uint32_t registers_saved_by_system() {
    uint32_t low = 0, high = 0;
    asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

bool has_bits(uint32_t word, std::initializer_list<int> bits) {
    return std::all_of(bits.begin(), bits.end(), [word](int bit) { return (word >> bit & 1) != 0; });
}

#endif

// Asks for all that Highway's target of this name may use.
bool can_run(std::string_view target) {
#if HIBANA_X86
    enum BasicBit { pclmul = 1, fma = 12, sse4_1 = 19, sse4_2 = 20, aes = 25, xgetbv = 27, avx = 28, f16c = 29 };
    enum ExtendedBit { bmi = 3, avx2 = 5, bmi2 = 8, avx512f = 16, avx512dq = 17, avx512bw = 30, avx512vl = 31 };
    enum SavedBit { xmm = 1, ymm = 2, masks = 5, zmm_low = 6, zmm_high = 7 };
    const uint32_t basic = read_cpuid(1)[2];
    const uint32_t extended = read_cpuid(0)[0] >= 7 ? read_cpuid(7)[1] : 0;
    const uint32_t saved = has_bits(basic, {xgetbv}) ? registers_saved_by_system() : 0;

    const bool has_sse4 = has_bits(basic, {sse4_1, sse4_2, aes, pclmul});
    const bool has_avx2 = has_sse4 && has_bits(basic, {avx, fma, f16c}) && has_bits(extended, {avx2, bmi, bmi2}) &&
                          has_bits(saved, {xmm, ymm});
    if (target == "sse4") return has_sse4;
    if (target == "avx2") return has_avx2;
    if (target == "avx512")
        return has_avx2 && has_bits(extended, {avx512f, avx512dq, avx512bw, avx512vl}) &&
               has_bits(saved, {masks, zmm_low, zmm_high});
#endif
    // The other targets are part of their processor's baseline.
    return !target.empty();
}

} // namespace

std::span<const SimdTarget> usable_simd_targets() {
    static const auto fastest = std::find_if(std::begin(target_names), std::end(target_names), can_run);
    return std::span(all_targets).subspan(static_cast<size_t>(fastest - std::begin(target_names)));
}

const char* simd_name(SimdTarget target) { return target_names[static_cast<size_t>(target)]; }

std::optional<SimdTarget> find_simd_target(std::string_view name) {
    for (const SimdTarget target : usable_simd_targets())
        if (name == simd_name(target)) return target;
    return std::nullopt;
}

} // namespace hibana
