#include "app/editor/widgets/ease_field.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/widgets/plot.hpp"
#include "app/editor/widgets/widgets.hpp"

namespace hibana {
namespace {

const ImVec2 ease_cell{46, 34};
constexpr size_t ease_columns = 6;

std::string_view ease_key(const Ease& ease) {
    return ease.type == EaseType::bezier ? "bezier" : ease_names()[static_cast<size_t>(ease.type)];
}

std::string ease_label(const Ease& ease) { return ease.type == EaseType::bezier ? "Bézier" : caption(ease_key(ease)); }

Plot draw_ease(const Box& box, const Ease& ease, ImU32 color, Interval shown = {-0.15, 1.15}) {
    const Plot plot{box, {0, 1}, shown};
    plot.draw_function([&](double t) { return ease.at(t); }, plot.x, color, 1.5f);
    return plot;
}

bool ease_choice(Ease& ease, const Ease& offered, std::string& pointed) {
    const Area hit = area("ease." + std::string(ease_key(offered)), ease_cell);
    const bool current = ease.type == offered.type;
    fill_box(hit.box.inset(1), current ? palette::selected : hit.hovered ? palette::hovered : palette::canvas, 3);
    draw_ease(hit.box.inset(7, 4, 7, 4), offered, current || hit.hovered ? palette::accent : palette::muted);
    if (hit.hovered) pointed = ease_label(offered);
    if (!hit.clicked) return false;
    if (!current) ease = offered;
    if (offered.type != EaseType::bezier) ImGui::CloseCurrentPopup();
    return true;
}

bool drag_bezier(Ease& ease) {
    static int dragged = -1;
    const Area hit = area("ease.handles", {ease_cell.x * ease_columns, 130});
    fill_box(hit.box, palette::canvas, 3);
    const Plot plot = draw_ease(hit.box.inset(24, 6, 24, 6), ease, palette::accent, {-0.5, 1.5});
    const auto handle = [&](size_t end) { return plot.point(ease.handles[2 * end], ease.handles[2 * end + 1]); };
    const ImVec2 pointer = ImGui::GetMousePos();
    if (hit.pressed) dragged = length(handle(1) - pointer) < length(handle(0) - pointer);
    for (size_t end = 0; end < 2; ++end) {
        const ImVec2 arm[] = {plot.point(static_cast<double>(end), static_cast<double>(end)), handle(end)};
        draw_polyline(arm, palette::faint, 1);
        draw_handle(arm[1], palette::violet, length(arm[1] - pointer) < 8);
    }
    if (!hit.active) return false;
    const size_t first = dragged ? 2 : 0;
    ease.handles[first] = static_cast<float>(std::clamp(round_to_resolution(plot.x_at(pointer.x), 0.01), 0.0, 1.0));
    ease.handles[first + 1] =
        static_cast<float>(std::clamp(round_to_resolution(plot.y_at(pointer.y), 0.01), -0.5, 1.5));
    return true;
}

} // namespace

bool ease_field(const std::string& name, Ease& ease, float width) {
    const Area hit = area(name, {width, ImGui::GetFrameHeight()});
    fill_box(hit.box, hit.hovered ? palette::hovered : palette::control, 4);
    draw_ease(hit.box.inset(6, 3, hit.box.width() - 24, 3), ease, palette::accent);
    draw_text_in(hit.box.inset(31, 0, 16, 0), ease_label(ease), palette::text);
    draw_text_in(hit.box.inset(3), icon::open.text(), palette::muted, 1);
    if (!begin_dropdown(name, hit.clicked)) return false;

    // The first row has the plain ones; each later row has two families, as in, out and in-out.
    std::string pointed = ease_label(ease);
    bool changed = false;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const auto first_family = static_cast<size_t>(EaseType::in_sine);
    for (size_t i = 0; i < first_family; ++i) {
        changed |= ease_choice(ease, {static_cast<EaseType>(i)}, pointed);
        ImGui::SameLine();
    }
    changed |= ease_choice(ease, {EaseType::bezier, {0.4f, 0, 0.2f, 1}}, pointed);
    const Box last = Box::of_last_item();
    for (size_t i = first_family; i < static_cast<size_t>(EaseType::bezier); ++i) {
        if ((i - first_family) % ease_columns != 0) ImGui::SameLine();
        changed |= ease_choice(ease, {static_cast<EaseType>(i)}, pointed);
    }
    draw_text_in({last.at(1, 0), last.max + ImVec2(2 * ease_cell.x, 0)}, pointed, palette::text, 0.5f);
    if (ease.type == EaseType::bezier) changed |= drag_bezier(ease);
    ImGui::PopStyleVar();
    ImGui::EndPopup();
    return changed;
}

} // namespace hibana
