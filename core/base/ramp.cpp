#include "core/base/ramp.hpp"

#include <algorithm>

namespace hibana {
namespace {

// Two keys at one place make a hard step.
float inverse_width(float from, float to) { return 1 / std::max(to - from, 1e-6f); }

float progress(float t, float start, float inverse) { return std::clamp((t - start) * inverse, 0.0f, 1.0f); }

// The harmonic mean of the neighbouring slopes never overshoots a key (Fritsch and Butland).
float smooth_slope(const std::vector<Curve::Key>& keys, size_t i) {
    if (i == 0 || i + 1 == keys.size()) return 0;
    const float before = (keys[i].value - keys[i - 1].value) * inverse_width(keys[i - 1].at, keys[i].at);
    const float after = (keys[i + 1].value - keys[i].value) * inverse_width(keys[i].at, keys[i + 1].at);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

} // namespace

CurveRamp::CurveRamp(const Curve& curve, float without_keys)
    : first(curve.keys.empty() ? without_keys : curve.keys.front().value), smooth(curve.smooth) {
    const auto& keys = curve.keys;
    for (size_t i = 1; i < keys.size(); ++i) {
        const float change = keys[i].value - keys[i - 1].value;
        if (change == 0) continue;
        Step step{keys[i - 1].at, inverse_width(keys[i - 1].at, keys[i].at), change, 0, 0};
        if (curve.smooth) {
            const float width = keys[i].at - keys[i - 1].at;
            const float leaving = smooth_slope(keys, i - 1) * width;
            const float arriving = smooth_slope(keys, i) * width;
            step.linear = leaving;
            step.square = 3 * change - 2 * leaving - arriving;
            step.cube = leaving + arriving - 2 * change;
        }
        steps.push_back(step);
    }
}

float CurveRamp::at(float t) const {
    float value = first;
    for (const Step& step : steps) {
        const float u = progress(t, step.start, step.inverse_width);
        value += u * (step.linear + u * (step.square + u * step.cube));
    }
    return value;
}

GradientRamp::GradientRamp(const Gradient& gradient) {
    const auto& keys = gradient.keys;
    if (!keys.empty()) first = keys.front().color;
    for (size_t i = 1; i < keys.size(); ++i) {
        const Color& from = keys[i - 1].color;
        const Color& to = keys[i].color;
        if (from == to) continue;
        steps.push_back({keys[i - 1].at,
                         inverse_width(keys[i - 1].at, keys[i].at),
                         {to.r - from.r, to.g - from.g, to.b - from.b, to.a - from.a}});
    }
}

Color GradientRamp::at(float t) const {
    Color color = first;
    for (const Step& step : steps) {
        const float u = progress(t, step.start, step.inverse_width);
        color = {color.r + u * step.change.r, color.g + u * step.change.g, color.b + u * step.change.b,
                 color.a + u * step.change.a};
    }
    return color;
}

} // namespace hibana
