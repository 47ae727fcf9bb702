// A rectangle of the screen with a range of values along each side; y runs upwards.
#pragma once

#include "app/editor/widgets/box.hpp"
#include "core/preset/table.hpp"

#include <functional>

namespace hibana {

// 1, 2 or 5 times a power of ten: the smallest that puts marks at least `gap` pixels apart.
double tick_step(double span, float pixels, float gap);

// The multiples of `step` within an interval.
std::vector<double> ticks(Interval within, double step);

struct Plot {
    Box box;
    Interval x;
    Interval y;

    ImVec2 point(double at, double value) const;
    double x_at(float screen_x) const { return std::lerp(x.min, x.max, double{(screen_x - box.min.x) / box.width()}); }
    double y_at(float screen_y) const { return std::lerp(y.max, y.min, double{(screen_y - box.min.y) / box.height()}); }

    // Grid lines, with labels to the left of the box and below it.
    void draw_axes(double smallest_x_step = 0) const;
    void draw_function(const std::function<double(double)>& function, Interval over, ImU32 color,
                       float thickness) const;
};

} // namespace hibana
