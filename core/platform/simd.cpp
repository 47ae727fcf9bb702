#include "core/platform/simd.hpp"

#include <algorithm>

#define HIBANA_TARGET_VALUE(target, ...) SimdTarget::target,
#define HIBANA_TARGET_NAME(target, ...) #target,

namespace hibana {
namespace {

constexpr SimdTarget all_targets[] = {HIBANA_EACH_TARGET(HIBANA_TARGET_VALUE, )};
constexpr const char* target_names[] = {HIBANA_EACH_TARGET(HIBANA_TARGET_NAME, )};

bool can_run(std::string_view target) {
#if HIBANA_X86
    __builtin_cpu_init();
    const bool sse4 =
        __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul");
    const bool avx2 =
        sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    if (target == "sse4") return sse4;
    if (target == "avx2") return avx2;
    if (target == "avx512")
        return avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw");
#endif
    // The other targets are part of their processor's baseline.
    return !target.empty();
}

} // namespace

std::span<const SimdTarget> usable_simd_targets() {
    const auto fastest = std::find_if(std::begin(target_names), std::end(target_names), can_run);
    return std::span(all_targets).subspan(static_cast<size_t>(fastest - std::begin(target_names)));
}

const char* simd_name(SimdTarget target) { return target_names[static_cast<size_t>(target)]; }

std::optional<SimdTarget> find_simd_target(std::string_view name) {
    for (const SimdTarget target : usable_simd_targets())
        if (name == simd_name(target)) return target;
    return std::nullopt;
}

} // namespace hibana
