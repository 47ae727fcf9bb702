#include "core/noise/basis/basis.hpp"

#include <algorithm>

#define HIBANA_BASIS_GETTER(name) name##_basis_for,
#define HIBANA_GLSL_GETTER(name) name##_glsl_for,

namespace hibana {

bool NoiseBasis::uses(std::string_view key) const { return keys.find(' ' + std::string(key) + ' ') != keys.npos; }

const NoiseBasis& basis_of(NoiseType type, SimdTarget target) {
    static constexpr const NoiseBasis& (*getters[])(SimdTarget) = {HIBANA_NOISE_TYPES(HIBANA_BASIS_GETTER)};
    // Validation asks about descriptions whose type may be out of range.
    return getters[std::min(static_cast<size_t>(type), std::size(getters) - 1)](target);
}

std::string_view glsl_of(NoiseType type) {
    static constexpr const std::string_view& (*getters[])(SimdTarget) = {HIBANA_NOISE_TYPES(HIBANA_GLSL_GETTER)};
    return getters[static_cast<size_t>(type)](baseline_simd_target);
}

} // namespace hibana
