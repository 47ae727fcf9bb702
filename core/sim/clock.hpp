// Time is counted in whole numbers, so that no pattern of frames can add up differently.
#pragma once

#include <cstdint>

namespace hibana {

// 1/705,600,000 s: every usual frame rate is a whole number of them.
using Flicks = int64_t;

inline constexpr Flicks flicks_per_second = 705'600'000;
inline constexpr int ticks_per_second = 60;
inline constexpr Flicks flicks_per_tick = flicks_per_second / ticks_per_second;
inline constexpr Flicks never = INT64_MAX;
inline constexpr float seconds_per_tick = 1.0f / ticks_per_second;

// Births are stored as floats, in ticks since an epoch that moves this often to keep them exact.
inline constexpr float epoch_ticks = 256;

// For times in presets. Rounding to 10 microseconds makes the float 0.1 mean a tenth exactly.
constexpr Flicks preset_time(float seconds) {
    return static_cast<Flicks>(static_cast<double>(seconds) * 1e5 + 0.5) * (flicks_per_second / 100'000);
}

constexpr float ticks_in(Flicks time) {
    return static_cast<float>(static_cast<double>(time) * (1.0 / flicks_per_tick));
}
constexpr Flicks flicks_in(float ticks) {
    return static_cast<Flicks>(static_cast<double>(ticks) * flicks_per_tick + (ticks < 0 ? -0.5 : 0.5));
}
constexpr double in_seconds(Flicks time) { return static_cast<double>(time) / flicks_per_second; }

} // namespace hibana
