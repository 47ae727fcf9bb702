#include "core/noise/noise_colors.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

uint8_t to_byte(float unit) { return static_cast<uint8_t>(std::clamp(unit, 0.0f, 1.0f) * 255 + 0.5f); }

} // namespace

FieldColors::FieldColors(const Gradient& gradient) : ramp_(gradient), grey_(gradient.keys.empty()) {
    if (grey_) ramp_ = GradientRamp(Gradient{{{0, {0, 0, 0, 1}}, {1, {1, 1, 1, 1}}}});
}

void FieldColors::to_rgba8(std::span<const float> values, uint8_t* rgba) const {
    for (const float value : values) {
        if (grey_) {
            std::fill_n(rgba, 3, static_cast<uint8_t>(fixed_level(value)));
            rgba[3] = 255;
        } else {
            const Color color = at(value);
            rgba[0] = to_byte(color.r);
            rgba[1] = to_byte(color.g);
            rgba[2] = to_byte(color.b);
            rgba[3] = to_byte(color.a);
        }
        rgba += 4;
    }
}

float peak_of(std::span<const float> values) {
    float peak = 0;
    for (const float value : values) peak = std::max(peak, std::abs(value));
    return peak;
}

uint32_t peak_level(float value, float peak, uint32_t white) {
    const uint32_t step = white / 255;
    const double share = peak > 0 ? std::clamp(static_cast<double>(value) / peak, -1.0, 1.0) : 0;
    return static_cast<uint32_t>(std::floor(121.0 * step * share) + 123.0 * step);
}

} // namespace hibana
