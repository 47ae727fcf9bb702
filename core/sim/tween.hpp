// The curves of a number that changes over a particle's life. Its ranges are TweenValues, in the constants.
#pragma once

#include "core/desc/motion_desc.hpp"

namespace hibana {

struct Tween {
    bool used = false; // false while the value is 0 throughout, or 1 for a factor
    bool is_factor = false;
    bool has_end = false;
    bool has_curve = false;
    CurveRamp ease, over_life;

    Tween() = default;

    template <TweenKind kind>
    explicit Tween(const TweenDesc<kind>& desc)
        : used(desc != TweenDesc<kind>{}), is_factor(kind == TweenKind::factor), has_end(desc.end.has_value()),
          has_curve(!desc.over_life.keys.empty()), over_life(desc.over_life) {
        if (has_end) ease = desc.ease.ramp();
    }
};

// The random channels that one tween takes, in a row: start, end, speed and acceleration.
inline constexpr uint32_t channels_per_tween = 4;

} // namespace hibana
