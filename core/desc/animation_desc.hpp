// What changes an emitter's settings while it plays: keyframes, waves and a game's parameters.
// A `target` is a setting's path within its emitter, such as "rate", "shape.radius" or "position.y".
#pragma once

#include "core/base/ease.hpp"

#include <optional>
#include <string>
#include <vector>

namespace hibana {

struct Keyframe {
    float time = 0;
    uint8_t size = 1;             // 1 for a number, 2 for a range, 3 for a vector and 4 for a colour
    std::array<float, 4> value{}; // zero past `size`
    Ease ease;                    // of the way to the next key

    // One number stands for every component, and a colour without alpha is opaque.
    float component(size_t index) const { return size == 1 ? value[0] : index < size ? value[index] : 1; }

    bool operator==(const Keyframe&) const = default;
};

using Keyframes = std::vector<Keyframe>; // in rising order of time

struct AnimationDesc {
    std::string target = "rate";
    Keyframes keys;
    bool loop = false;
    float loop_start = 0; // after the last key, time returns here, or to the first key if that is later

    // The value at `time`. There must be a key.
    std::array<float, 4> at(double time) const;

    bool operator==(const AnimationDesc&) const = default;
};

// Targets of waves and number parameters that multiply more than the one setting, and may pass its limits.
enum class Control : uint8_t { rate, size, brightness, speed, wind, alpha, turbulence };

inline constexpr std::string_view control_names[] = {"rate", "size",  "brightness", "speed",
                                                     "wind", "alpha", "turbulence"};

std::optional<Control> find_control(std::string_view target);

// Multiplies the target by 1 + amount * wave.
struct ModulationDesc {
    std::string wave;
    std::string target = "rate";
    float amount = 1;

    bool operator==(const ModulationDesc&) const = default;
};

// A number multiplies the target, a point replaces it, and a colour always tints.
struct BindingDesc {
    std::string parameter;
    std::string target = "rate";

    bool operator==(const BindingDesc&) const = default;
};

} // namespace hibana
