// Run-time choice of instruction set.
//
// Each *.simd.cpp file is compiled once for each target, with HIBANA_TARGET naming the namespace to
// define its kernels in. That needs only Highway's headers, so games do not ship libhwy.
#pragma once

#include "core/platform/compiler.hpp"
#include "simd_targets.hpp" // the lists of targets, fastest first, which cmake/Simd.cmake writes

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#define HIBANA_TARGET_ENUMERATOR(target, ...) target,
#define HIBANA_TARGET_VALUE(target, ...) SimdTarget::target,
#define HIBANA_TARGET_DECLARATION(target, Type, name) \
    namespace target {                                \
    extern const Type name;                           \
    }
#define HIBANA_TARGET_ADDRESS(target, name) &target::name,

#define HIBANA_DISPATCH_AMONG(EACH, Type, name)                                   \
    HIBANA_EACH_TARGET(HIBANA_TARGET_DECLARATION, Type, name)                     \
    inline const Type& name##_for(SimdTarget target) {                            \
        static constexpr const Type* all[] = {EACH(HIBANA_TARGET_ADDRESS, name)}; \
        return *all[static_cast<size_t>(target)];                                 \
    }

// In namespace hibana: declares each target's `const Type name`, and name_for(SimdTarget) to pick one.
#define HIBANA_DISPATCH(Type, name) HIBANA_DISPATCH_AMONG(HIBANA_EACH_TARGET, Type, name)

// The next two keep the library small, as the linker drops what they never pick.
// For kernels that gain little from sixteen lanes: AVX-512 takes AVX2's.
#define HIBANA_DISPATCH_NARROW(Type, name) HIBANA_DISPATCH_AMONG(HIBANA_EACH_NARROW, Type, name)

// For those that take little of a frame: SSE4 takes the scalar ones, too. HIBANA_STAND_IN names the target that is
// taken.
#define HIBANA_DISPATCH_SHARED(Type, name) HIBANA_DISPATCH_AMONG(HIBANA_EACH_STAND_IN, Type, name)

namespace hibana {

enum class SimdTarget : uint8_t { HIBANA_EACH_TARGET(HIBANA_TARGET_ENUMERATOR, ) };

// The last of the list, which every processor can run.
inline constexpr SimdTarget baseline_simd_target = std::max({HIBANA_EACH_TARGET(HIBANA_TARGET_VALUE, )});

// The widest vector of any target, in 32-bit lanes. Arrays that kernels work on are padded to it.
inline constexpr uint32_t max_lanes = 16;

// Those that this processor can run, fastest first. Never empty.
std::span<const SimdTarget> usable_simd_targets();

inline SimdTarget best_simd_target() { return usable_simd_targets().front(); }

const char* simd_name(SimdTarget target);

// Empty for a name that is unknown or that this processor cannot run.
std::optional<SimdTarget> find_simd_target(std::string_view name);

} // namespace hibana
