#include "app/editor/panes/timeline/time_axis.hpp"

#include "app/document/numbers.hpp"

namespace hibana {

double TimeAxis::dragged(double from, std::span<const double> marks) const {
    return snapped(from + ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0).x * seconds_per_pixel(), marks);
}

double TimeAxis::snapped(double time, std::span<const double> marks) const {
    if (snaps == ImGui::GetIO().KeyShift) return round_to_resolution(time, std::max(2 * seconds_per_pixel(), 1e-3));
    const double step = tick_step(plot.x.max - plot.x.min, plot.box.width(), 54) / 5;
    double best = std::round(time / step) * step;
    double reach = 5 * seconds_per_pixel();
    const auto consider = [&](double mark) {
        if (std::abs(mark - time) >= reach) return;
        best = mark;
        reach = std::abs(mark - time);
    };
    consider(playhead);
    for (const double mark : marks) consider(mark);
    return best;
}

void drag_tooltip(const std::string& what, double seconds, std::string_view note) {
    ImGui::BeginTooltip();
    text(what + " " + format_number(seconds, 5) + " s");
    if (!note.empty()) text(note, palette::accent);
    ImGui::EndTooltip();
    probe_value("tooltip", note);
}

} // namespace hibana
