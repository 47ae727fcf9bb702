#include "app/editor/widgets/number_field.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/widgets/widgets.hpp"
#include "core/preset/wording.hpp"

#include <imgui_stdlib.h>

#include <utility>

namespace hibana {
namespace {

constexpr float drag_threshold = 3;
constexpr float shortest_sweep = 200; // pixels that the slider's span takes, however narrow the field

// Only one field at a time has the keyboard, and only one the mouse.
struct Typing {
    ImGuiID field = 0;
    int started = 0; // frame
    int last_seen = 0;
    bool had_focus = false;
    int tabbed = -1; // the frame in which Tab passed the keyboard to the next field
    std::string text;
    std::string original;
} typing;

std::string typing_error;

struct Dragging {
    bool moved = false;
    double place = 0;
    double other_place = 0;
    bool began_above_zero = false;
    int grip = 0; // of a range: -1 the low end, 1 the high end, 0 both
} dragging;

// Logarithmic for large magnitudes, and linear through zero.
double warped(const NumberStyle& style, double value, bool inverse = false) {
    if (!style.logarithmic) return value;
    const double knee = style.slider.min > 0 ? style.slider.min : style.slider.max / 400;
    return inverse ? knee * std::sinh(std::clamp(value, -60.0, 60.0)) : std::asinh(value / knee);
}

double clamped(const NumberStyle& style, double value) {
    return std::clamp(style.whole ? std::round(value) : value, style.limits.min, style.limits.max);
}

std::string shown_text(double value, const NumberStyle& style) {
    return format_number(value, style.whole ? 15 : style.digits);
}

void start_typing(ImGuiID field, double value, const NumberStyle& style) {
    const int frame = ImGui::GetFrameCount();
    const std::string text = style.mixed ? "" : shown_text(value, style);
    typing = {field, frame, frame, false, -1, text, text};
}

bool type_number(std::string_view name, double& value, const NumberStyle& style, float width) {
    const int frame = ImGui::GetFrameCount();
    typing.last_seen = frame;
    if (frame == typing.started + 1) ImGui::SetKeyboardFocusHere();
    bool tabbed = false;
    ImGui::SetNextItemWidth(width);
    const bool entered = ImGui::InputText(
        "##typed", &typing.text,
        ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackCompletion |
            ImGuiInputTextFlags_EnterReturnsTrue,
        [](ImGuiInputTextCallbackData* data) {
            *static_cast<bool*>(data->UserData) = true;
            return 0;
        },
        &tabbed);
    probe_item(name);
    typing.had_focus |= ImGui::IsItemActive();
    if (!tabbed && (ImGui::IsItemActive() || (!typing.had_focus && frame < typing.started + 5))) return false;

    typing.field = 0;
    if (tabbed) typing.tabbed = frame;
    if (typing.text.empty() || (typing.text == typing.original && !(entered && style.rounded))) return false;
    const bool relative = typing.text.starts_with('*') || typing.text.starts_with('/');
    const auto result_for = [&](const std::string& start) {
        return evaluate_number(relative ? start + typing.text : typing.text);
    };
    const std::optional<double> typed = result_for(shown_text(value, style));
    if (!typed) {
        typing_error = "Not changed: " + in_quotes(typing.text) + " is neither a number nor a sum such as 1.6*3.";
        return false;
    }
    value = clamped(style, *typed);
    if (const double offset = result_for("0").value_or(0); style.change)
        *style.change = {result_for("1").value_or(0) - offset, offset};
    if (*typed < style.limits.min || *typed > style.limits.max)
        typing_error =
            format_number(*typed) + " is past the limit, so the value is now " + shown_text(value, style) + ".";
    return true;
}

void draw_number(const Area& hit, double value, const NumberStyle& style) {
    fill_box(hit.box, hit.hovered || hit.active ? palette::hovered : palette::control, 4);
    const float share = static_cast<float>(std::clamp(style.place_of(style.mixed ? 0 : value), 0.0, 1.0));
    const float zero = static_cast<float>(std::clamp(style.place_of(0), 0.0, 1.0));
    if (style.stripe) fill_box({hit.box.at(0, 0.2f), hit.box.at(0, 0.8f) + ImVec2(2, 0)}, style.stripe);
    else if (std::abs(share - zero) * hit.box.width() >= 2)
        fill_box({hit.box.at(std::min(zero, share), 0), hit.box.at(std::max(zero, share), 1)}, palette::filled, 4);

    const Box inside = hit.box.inset(6, 0, 4, 0);
    if (style.mixed) return draw_text_in(inside, "Mixed", palette::muted);
    std::string number = shown_text(value, style);
    for (int digits = style.digits - 1; digits >= 2 && text_width(number) > inside.width(); --digits)
        number = format_number(round_to_digits(value, digits));
    draw_text_in(inside, number, palette::text);
    if (text_width(number) + text_width(style.unit) + 6 < inside.width())
        draw_text_in(inside.inset(0, 0, 2, 0), style.unit, palette::muted, 1);
}

// How far the pointer moved in this frame, as a share of `sweep`. Shift makes it finer.
double drag_step(float sweep, double& grain) {
    const double fineness = ImGui::GetIO().KeyShift ? 0.1 : 1;
    grain = fineness / sweep;
    return ImGui::GetIO().MouseDelta.x * grain;
}

bool drag_range(const Area& hit, Range& range, const NumberStyle& style) {
    if (hit.pressed) {
        dragging = {false, style.place_of(range.min), style.place_of(range.max)};
        const float pointer = ImGui::GetMousePos().x;
        const float low = hit.box.at(static_cast<float>(std::clamp(dragging.place, 0.0, 1.0)), 0).x;
        const float high = hit.box.at(static_cast<float>(std::clamp(dragging.other_place, 0.0, 1.0)), 0).x;
        if (pointer <= low + 5 || pointer >= high - 5) dragging.grip = pointer < (low + high) / 2 ? -1 : 1;
    }
    double grain = 0;
    const double step = drag_step(hit.box.width(), grain);
    if (!hit.active || hit.pressed || step == 0) return false;
    if (dragging.grip <= 0) range.min = static_cast<float>(style.value_at(dragging.place += step, grain));
    if (dragging.grip >= 0) range.max = static_cast<float>(style.value_at(dragging.other_place += step, grain));
    if (range.min > range.max) range = dragging.grip < 0 ? range.max : range.min;
    return true;
}

} // namespace

std::string take_typing_error() { return std::exchange(typing_error, {}); }

NumberStyle NumberStyle::of(const Param& param, bool whole) {
    const Interval slider = param.slider.max > param.slider.min ? param.slider : param.limits;
    return {param.limits, slider, param.unit, whole, param.logarithmic};
}

double NumberStyle::place_of(double value) const {
    const double first = warped(*this, slider.min);
    return (warped(*this, value) - first) / std::max(warped(*this, slider.max) - first, 1e-12);
}

double NumberStyle::value_at(double place, double grain) const {
    const auto exact = [&](double at) {
        return warped(*this, std::lerp(warped(*this, slider.min), warped(*this, slider.max), at), true);
    };
    return clamped(*this, round_to_resolution(exact(place), 2 * (exact(place + grain) - exact(place))));
}

bool number_field(std::string_view name, double& value, const NumberStyle& style, float width) {
    const IdScope scope(name);
    const ImGuiID id = ImGui::GetID("##typed");
    if (typing.tabbed == ImGui::GetFrameCount()) start_typing(id, value, style);
    if (typing.field == id && typing.last_seen + 1 >= ImGui::GetFrameCount())
        return type_number(name, value, style, width);

    const Area hit = area(name, {width, ImGui::GetFrameHeight()});
    const double before = value;
    if (hit.pressed) dragging = {.place = style.place_of(value), .began_above_zero = value > 0};
    if (hit.active && !hit.pressed) {
        double grain = 0;
        const double step = drag_step(std::max(width, shortest_sweep), grain);
        dragging.place =
            std::clamp(dragging.place + step, style.place_of(style.limits.min), style.place_of(style.limits.max));
        // Where negative values are unusual, a drag rests at zero, and it takes a second to go below.
        if (style.slider.min >= 0 && dragging.began_above_zero)
            dragging.place = std::max(dragging.place, style.place_of(0));
        dragging.moved |= ImGui::IsMouseDragging(ImGuiMouseButton_Left, drag_threshold);
        if (dragging.moved && step != 0) value = style.value_at(dragging.place, grain);
    }
    if (hit.clicked && !dragging.moved) start_typing(id, value, style);
    if (hit.hovered || hit.active) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    draw_number(hit, value, style);
    if (style.change && value != before)
        *style.change = style.mixed ? NumberChange{1, value - before} : NumberChange{0, value};
    return value != before;
}

bool range_field(const std::string& name, Range& range, const NumberStyle& style, float width) {
    const Range before = range;
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {3, 0});
    NumberStyle end_style = style;
    end_style.stripe = palette::faint;
    const float half = std::floor((width - 3) / 2);
    if (number_field(name + ".min", range.min, end_style, half)) range.max = std::max(range.min, range.max);
    ImGui::SameLine();
    if (number_field(name + ".max", range.max, end_style, width - 3 - half)) range.min = std::min(range.min, range.max);
    Area hit = area(name + ".span", {width, 12});
    ImGui::PopStyleVar();
    ImGui::EndGroup();

    hit.box = hit.box.inset(4, 0, 4, 0);
    drag_range(hit, range, style);
    const auto point = [&](float value) {
        return hit.box.at(static_cast<float>(std::clamp(style.place_of(value), 0.0, 1.0)), 0.55f);
    };
    const ImVec2 thickness{0, 1.5f};
    const ImU32 color = hit.hovered || hit.active ? palette::accent : palette::muted;
    fill_box({hit.box.at(0, 0.55f) - thickness, hit.box.at(1, 0.55f) + thickness}, palette::control, 2);
    fill_box({point(range.min) - thickness, point(range.max) + thickness}, color);
    for (const float end : {range.min, range.max}) fill_box(Box::around(point(end), 4), color, 4);
    probe_box(name + ".high_end", Box::around(point(range.max), 4));
    return range != before;
}

} // namespace hibana
