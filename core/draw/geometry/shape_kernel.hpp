// A shape's radii, heights, arc and colours over its life.
#pragma once

#include "core/draw/kernels.hpp"

#include <array>

namespace hibana {

struct FormCurves {
    struct Number {
        Tween tween;
        TweenValues EmitterConstants::Form::*values; // null for 0 throughout
    };
    struct Tint {
        const ColorTween* desc;
        CurveRamp ease;
    };

    std::array<Number, 7> numbers; // inner and outer radius, inner and outer height, middle, arc start, arc
    std::array<Tint, 3> tints;     // inner, outer, middle
    bool one_radius;               // the inner radius is the outer one, with the same random numbers
};

struct ShapeKernels {
    // Fills the batch's arrays for shapes, and tints its colours.
    void (*evaluate_forms)(const Entries& entries, const FormCurves& curves, const EmitterConstants::Form& form,
                           float hue_shift, const hibana_batch& batch);
};

HIBANA_DISPATCH_SHARED(ShapeKernels, shape_kernels)

} // namespace hibana
