// Curves and gradients as sums of clamped steps, which vector code evaluates without look-ups.
#pragma once

#include "core/base/values.hpp"

#include <vector>

namespace hibana {

struct CurveRamp {
    // With u = clamp((t - start) * inverse_width, 0, 1), adds u * (linear + u * (square + u * cube)).
    struct Step {
        float start, inverse_width, linear, square, cube;
    };
    float first = 1;
    bool smooth = false; // without it, `square` and `cube` are 0
    std::vector<Step> steps;

    CurveRamp() = default;
    explicit CurveRamp(const Curve& curve, float without_keys = 1);

    float at(float t) const;
    bool is_one() const { return steps.empty() && first == 1; }
};

struct GradientRamp {
    struct Step {
        float start, inverse_width;
        Color change;
    };
    Color first; // white without keys
    std::vector<Step> steps;

    GradientRamp() = default;
    explicit GradientRamp(const Gradient& gradient);

    Color at(float t) const;
};

} // namespace hibana
