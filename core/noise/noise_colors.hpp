// From a field's values to colours and grey levels.
#pragma once

#include "core/base/ramp.hpp"
#include "core/desc/field_desc.hpp"

#include <span>

namespace hibana {

// A field's gradient, laid over the values -1 to 1. Black to white when it has no keys.
class FieldColors {
public:
    explicit FieldColors(const Gradient& gradient);

    Color at(float value) const { return ramp_.at(value * 0.5f + 0.5f); }

    // Four bytes for each value, with straight alpha.
    void to_rgba8(std::span<const float> values, uint8_t* rgba) const;

private:
    GradientRamp ramp_;
    bool grey_;
};

// -1 to 1 as 0 to `white` (255 or 65535), rounded to nearest and clamped.
inline uint32_t fixed_level(float value, uint32_t white = 255) {
    const double unit = value * 0.5 + 0.5;
    return static_cast<uint32_t>((unit > 0 ? (unit < 1 ? unit : 1) : 0) * white + 0.5);
}

// The largest magnitude; 0 for no values.
float peak_of(std::span<const float> values);

// floor(121 value / peak) + 123, and 123 for a flat plane. With a `white` of 65535 both figures are
// 257 times as large.
uint32_t peak_level(float value, float peak, uint32_t white = 255);

} // namespace hibana
