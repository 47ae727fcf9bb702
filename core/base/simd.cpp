#include "core/base/simd.hpp"

#define HIBANA_TARGET_VALUE(target, ...) SimdTarget::target,
#define HIBANA_TARGET_NAME(target, ...) #target,

namespace hibana {
namespace {

constexpr SimdTarget all_targets[] = {HIBANA_EACH_TARGET(HIBANA_TARGET_VALUE, )};
constexpr const char* target_names[] = {HIBANA_EACH_TARGET(HIBANA_TARGET_NAME, )};

SimdTarget fastest_usable() {
#if defined(__x86_64__)
    __builtin_cpu_init();
    if (!(__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul")))
        return SimdTarget::scalar;
    if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")))
        return SimdTarget::sse4;
    if (!(__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
          __builtin_cpu_supports("avx512bw")))
        return SimdTarget::avx2;
    return SimdTarget::avx512;
#else
    return SimdTarget::neon;
#endif
}

} // namespace

std::span<const SimdTarget> usable_simd_targets() {
    return std::span(all_targets).subspan(static_cast<size_t>(fastest_usable()));
}

const char* simd_name(SimdTarget target) { return target_names[static_cast<size_t>(target)]; }

std::optional<SimdTarget> find_simd_target(std::string_view name) {
    for (const SimdTarget target : usable_simd_targets())
        if (name == simd_name(target)) return target;
    return std::nullopt;
}

} // namespace hibana
