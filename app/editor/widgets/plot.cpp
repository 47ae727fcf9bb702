#include "app/editor/widgets/plot.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/widgets/widgets.hpp"

namespace hibana {

double tick_step(double span, float pixels, float gap) {
    const double least = std::max(span * gap / pixels, 1e-12);
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double multiple : {1, 2, 5})
        if (multiple * power >= least) return multiple * power;
    return 10 * power;
}

std::vector<double> ticks(Interval within, double step) {
    std::vector<double> values;
    const double first = std::ceil(within.min / step - 1e-6);
    for (int i = 0; i < 1000 && (first + i) * step <= within.max + step * 1e-6; ++i)
        values.push_back((first + i) * step);
    return values;
}

ImVec2 Plot::point(double at, double value) const {
    const auto share = [](double of, Interval range) {
        return static_cast<float>(std::clamp((of - range.min) / (range.max - range.min), -100.0, 100.0));
    };
    return box.at(share(at, x), 1 - share(value, y));
}

void Plot::draw_axes(double smallest_x_step) const {
    for (const double at : ticks(x, std::max(smallest_x_step, tick_step(x.max - x.min, box.width(), 42)))) {
        const float column = std::round(point(at, 0).x);
        fill_box({{column, box.min.y}, {column + 1, box.max.y}}, palette::rule);
        draw_text({column - text_width(format_number(at)) / 2, box.max.y + 5}, format_number(at), palette::faint);
    }
    for (const double value : ticks(y, tick_step(y.max - y.min, box.height(), 22))) {
        const float row = std::round(point(0, value).y);
        const std::string label = format_number(value, 4);
        fill_box({{box.min.x, row}, {box.max.x, row + 1}}, value == 0 ? faded(palette::text, 0.22f) : palette::rule);
        draw_text({box.min.x - 7 - text_width(label), row - ImGui::GetFontSize() / 2}, label, palette::faint);
    }
}

void Plot::draw_function(const std::function<double(double)>& function, Interval over, ImU32 color,
                         float thickness) const {
    const int steps = std::clamp(static_cast<int>((point(over.max, 0).x - point(over.min, 0).x) / 1.5f), 2, 2000);
    std::vector<ImVec2> points;
    for (int i = 0; i <= steps; ++i) {
        const double at = std::lerp(over.min, over.max, static_cast<double>(i) / steps);
        points.push_back(point(at, function(at)));
    }
    draw_polyline(points, ImGui::GetColorU32(color), thickness);
}

} // namespace hibana
