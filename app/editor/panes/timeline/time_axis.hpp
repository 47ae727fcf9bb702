// How the timeline's tracks map time to the screen, and what a drag snaps to.
#pragma once

#include "app/document/schedules.hpp"
#include "app/editor/widgets/plot.hpp"
#include "app/editor/widgets/widgets.hpp"

namespace hibana {

inline constexpr float track_height = 19;

// Times are seconds of the schedule, which a time scale makes differ from the ruler's.
struct TimeAxis {
    Plot plot;
    std::vector<EmitterSchedule> schedules;
    double playhead = 0;
    bool snaps = true;

    float x_of(double time) const { return plot.point(time, 0).x; }
    double pointed() const { return plot.x_at(ImGui::GetMousePos().x); }
    double seconds_per_pixel() const { return (plot.x.max - plot.x.min) / plot.box.width(); }
    bool near_pointer(double time) const { return std::abs(x_of(time) - ImGui::GetMousePos().x) < 6; }

    // Where a drag has taken something that began at `from`: onto the playhead or one of `marks` if that is close,
    // and else onto the ruler's small ticks. Shift inverts `snaps`.
    double dragged(double from, std::span<const double> marks = {}) const;
    double snapped(double time, std::span<const double> marks = {}) const;
};

// Beside the pointer, during a drag.
void drag_tooltip(const std::string& what, double seconds, std::string_view note = {});

} // namespace hibana
