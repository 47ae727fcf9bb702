// The curves of a number that changes over a particle's life. Its ranges are TweenValues, in the constants.
#pragma once

#include "core/desc/motion_desc.hpp"

namespace hibana {

struct Tween {
    bool used = false; // false while the value is 0 throughout, or 1 for a factor
    bool is_factor = false;
    bool has_end = false;
    bool has_speed = false;
    bool has_curve = false;
    uint8_t is_random = 0; // a bit for each of its channels
    CurveRamp ease;        // without steps when linear
    CurveRamp over_life;

    Tween() = default;

    template <TweenKind kind>
    Tween(const TweenDesc<kind>& desc, bool driven)
        : used(driven || desc != TweenDesc<kind>{}), is_factor(kind == TweenKind::factor),
          has_end(desc.end.has_value()), has_speed(driven || desc.speed != Range(0) || desc.acceleration != Range(0)),
          has_curve(!desc.over_life.keys.empty()), over_life(desc.over_life) {
        int bit = 0;
        for (const Range& range : {desc.start, desc.end.value_or(0), desc.speed, desc.acceleration})
            is_random |= (driven || range.varies()) << bit++;
        if (has_end && desc.ease != Ease{}) ease = desc.ease.ramp();
    }
};

// The random channels that one tween takes, in a row: start, end, speed and acceleration.
inline constexpr uint32_t channels_per_tween = 4;

} // namespace hibana
