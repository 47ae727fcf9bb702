// The angle of a vector, from + - * / alone. Only for *.simd.cpp files.
#pragma once

#include "core/platform/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

// In turns from 0 to 1, clockwise from the top of a picture whose y runs down. For floats or doubles.
template <class Tag, class Vector = hn::Vec<Tag>>
HWY_INLINE Vector turns_from_top(Tag d, Vector x, Vector y) {
    using Number = hn::TFromD<Tag>;
    // Abramowitz and Stegun's polynomial 4.4.49 for atan(r) / r, which is within 2e-8 from 0 to 1.
    constexpr double terms[] = {-0.0161657367, 0.0429096138, -0.0752896400, 0.1065626393,
                                -0.1420889944, 0.1999355085, -0.3333314528, 1};
    const Vector across = hn::Abs(x);
    const Vector down = hn::Abs(y);
    const auto sideways = across > down;
    const Vector ratio = hn::IfThenElse(sideways, down, across) /
                         (hn::IfThenElse(sideways, across, down) + hn::Set(d, static_cast<Number>(1e-30)));
    Vector sum = hn::Set(d, static_cast<Number>(0.0028662257));
    for (const double term : terms) sum = sum * (ratio * ratio) + hn::Set(d, static_cast<Number>(term));
    Vector turns = sum * ratio * hn::Set(d, static_cast<Number>(0.15915494309));
    turns = hn::IfThenElse(sideways, hn::Set(d, 0.25f) - turns, turns);
    turns = hn::IfThenElse(y > hn::Zero(d), hn::Set(d, 0.5f) - turns, turns);
    return hn::IfThenElse(x < hn::Zero(d), hn::Set(d, 1) - turns, turns);
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
