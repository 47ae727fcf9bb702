// Exactly four floats with arithmetic operators, on every target. Highway's scalar target has only one lane.
#pragma once

#include "core/platform/compiler.hpp"

namespace hibana {

using Float4 = float __attribute__((vector_size(16)));

// Lanes 0 to 3 are those of `low`, and 4 to 7 those of `high`.
template <int a, int b, int c, int d>
HIBANA_INLINE Float4 shuffle(Float4 low, Float4 high) {
    return __builtin_shufflevector(low, high, a, b, c, d);
}

} // namespace hibana
