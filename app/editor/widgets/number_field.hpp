// Drag sideways to change a number, or click to type a number or a sum. "*3" triples the value.
#pragma once

#include "app/editor/widgets/imgui_versions.hpp"
#include "core/preset/table.hpp"

namespace hibana {

// What was done to a field, in a form that suits other numbers too.
struct NumberChange {
    double factor = 0;
    double offset = 0;

    double applied_to(double value) const { return value * factor + offset; }
};

struct NumberStyle {
    Interval limits{-1e9, 1e9};
    Interval slider{0, 1}; // what a drag across the field covers; it may go on to the limits
    std::string_view unit;
    bool whole = false;
    bool logarithmic = false;
    ImU32 stripe = 0; // marks an axis, in place of the bar that shows the value
    int digits = 7;
    bool mixed = false;             // stands for several values that differ, and so shows none
    bool rounded = false;           // stands for a finer value, so entering it unchanged is an edit too
    NumberChange* change = nullptr; // when given, is told of each edit

    static NumberStyle of(const Param& param, bool whole = false);

    // 0 to 1 across the slider, and beyond. Values come back within the limits, and no longer than it
    // takes to tell places `grain` apart.
    double place_of(double value) const;
    double value_at(double place, double grain) const;
};

bool number_field(std::string_view name, double& value, const NumberStyle& style, float width);

template <class Number>
bool number_field(std::string_view name, Number& value, NumberStyle style, float width) {
    style.whole |= std::is_integral_v<Number>;
    auto wide = static_cast<double>(value);
    if (!number_field(name, wide, static_cast<const NumberStyle&>(style), width)) return false;
    value = static_cast<Number>(wide);
    return true;
}

// Why the last number typed was refused or limited, once; otherwise empty.
std::string take_typing_error();

// Two fields over a bar whose ends, or whole span, can be dragged.
bool range_field(const std::string& name, Range& range, const NumberStyle& style, float width);

} // namespace hibana
