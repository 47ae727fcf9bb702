#include "app/document/numbers.hpp"
#include "app/editor/widgets/key_editors.hpp"
#include "app/editor/widgets/plot.hpp"
#include "core/base/ramp.hpp"

namespace hibana {
namespace {

struct Shape {
    const char* key;
    Curve curve; // over the unit square
};

const Shape shapes[] = {
    {"rise", {{{0, 0}, {1, 1}}}},
    {"fall", {{{0, 1}, {1, 0}}}},
    {"ease_in_and_out", {{{0, 0}, {1, 1}}, true}},
    {"grow", {{{0, 0.3f}, {0.4f, 0.75f}, {1, 1}}, true}},
    {"swell_and_shrink", {{{0, 0.4f}, {0.25f, 1}, {1, 0.1f}}, true}},
    {"bell", {{{0, 0}, {0.5f, 1}, {1, 0}}, true}},
    {"flash", {{{0, 0}, {0.05f, 1}, {0.3f, 0.25f}, {1, 0}}, true}},
};

// A curve without keys changes nothing: it multiplies by one, or, from -1 to 1, passes values through.
Curve with_keys(const Curve& curve, const Param& param) {
    if (!curve.keys.empty()) return curve;
    const auto first = static_cast<float>(param.domain.min);
    const auto last = static_cast<float>(param.domain.max);
    return {{{first, first < 0 ? first : 1}, {last, first < 0 ? last : 1}}, curve.smooth};
}

Interval values_shown(const Curve& curve, const Param& param) {
    Interval shown = NumberStyle::of(param).slider;
    for (const Curve::Key& key : curve.keys)
        shown = {std::min<double>(shown.min, key.value), std::max<double>(shown.max, key.value)};
    return shown;
}

void draw_curve(const Plot& plot, const Curve& curve, ImU32 color, float thickness) {
    const CurveRamp ramp(curve);
    plot.draw_function([&](double at) { return ramp.at(static_cast<float>(at)); }, plot.x, color, thickness);
}

Curve::Key key_at_pointer(const Plot& plot, const Param& param) {
    const ImVec2 pointer = ImGui::GetMousePos();
    const double value = round_to_resolution(plot.y_at(pointer.y), (plot.y.max - plot.y.min) / 20);
    return {static_cast<float>(std::clamp(round_to_resolution(plot.x_at(pointer.x), 0.01), plot.x.min, plot.x.max)),
            static_cast<float>(std::clamp(value, param.limits.min, param.limits.max))};
}

// Returns the selected key.
int drag_keys(const Area& hit, const Plot& plot, const Param& param, std::vector<Curve::Key>& keys, int selected) {
    const int near = key_near_pointer(keys, [&](const Curve::Key& key) { return plot.point(key.at, key.value); });
    if (hit.pressed && ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
        if (near >= 0) keys.erase(keys.begin() + near);
    } else if (hit.pressed) {
        return near >= 0 || keys.size() >= max_keys ? near : insert_key(keys, key_at_pointer(plot, param));
    } else if (hit.active && selected >= 0 && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        keys[selected] = key_at_pointer(plot, param);
        return reorder_key(keys, selected);
    }
    return selected;
}

void shape_menu(const std::string& name, Curve& curve, const Param& param) {
    if (!begin_dropdown(name + ".shapes",
                        icon_button(name + ".shapes", icon::more, "Ready-made shapes, and smoothing")))
        return;
    const auto stretched = [](float unit, Interval over) {
        return static_cast<float>(round_to_digits(std::lerp(over.min, over.max, double{unit}), 4));
    };
    for (const Shape& shape : shapes) {
        if (menu_item(std::string("shape.") + shape.key, caption(shape.key), "      ")) {
            curve = shape.curve;
            for (Curve::Key& key : curve.keys)
                key = {stretched(key.at, param.domain), stretched(key.value, NumberStyle::of(param).slider)};
        }
        const Box row = Box::of_last_item();
        draw_curve({row.inset(row.width() - 42, 5, 6, 5), {0, 1}, {0, 1}}, shape.curve, palette::accent, 1.5f);
    }
    ImGui::Separator();
    if (menu_item("shape.smooth", "Smooth", {}, curve.smooth)) curve.smooth = !curve.smooth;
    ImGui::EndPopup();
}

int key_fields(const std::string& name, std::vector<Curve::Key>& keys, int selected, const Param& param, float width) {
    const float each = std::floor(width / 2) - 3;
    if (number_field(name + ".at", keys[selected].at, {param.domain, param.domain, "position"}, each))
        selected = reorder_key(keys, selected);
    ImGui::SameLine(0, 3);
    number_field(name + ".value", keys[selected].value, NumberStyle::of(param), each);
    ImGui::SameLine(0, 3);
    return selected;
}

} // namespace

bool curve_strip(const std::string& name, const Curve& curve, const Param& param, float width, bool open) {
    const Area hit = area(name, {width, ImGui::GetFrameHeight()});
    fill_box(hit.box, hit.hovered ? palette::hovered : palette::canvas, 4);
    const Box inside = hit.box.inset(6, 3, 20, 3);
    if (curve.keys.empty()) draw_text_in(inside, "No curve", palette::faint);
    else draw_curve({inside, param.domain, values_shown(curve, param)}, curve, palette::accent, 1.5f);
    draw_text_in(hit.box.inset(3), (open ? icon::open : icon::closed).text(), palette::muted, 1);
    return hit.clicked;
}

void curve_editor(const std::string& name, Curve& curve, const Param& param, float width) {
    static Interval held_scale; // a scale that followed the dragged key would run away
    const IdScope id(name);
    const Curve shown = with_keys(curve, param);
    Curve edited = shown;
    int selected = std::min<int>(ImGui::GetStateStorage()->GetInt(ImGui::GetID("key")), std::ssize(edited.keys) - 1);

    const Area hit = area(name + ".plot", {width, 132}, left_and_right);
    tooltip(key_editor_help);
    if (hit.pressed) held_scale = values_shown(shown, param);
    const Plot plot{hit.box.inset(36, 12, 12, 22), param.domain, hit.active ? held_scale : values_shown(shown, param)};
    probe_box(name + ".axes", plot.box);
    selected = drag_keys(hit, plot, param, edited.keys, selected);
    selected = std::min<int>(std::max(selected, 0), std::ssize(edited.keys) - 1);

    fill_box(hit.box, palette::canvas, 4);
    ImGui::PushClipRect(hit.box.min, hit.box.max, true);
    plot.draw_axes();
    draw_curve(plot, edited, curve.keys.empty() ? palette::faint : palette::accent, 2);
    for (int i = 0; i < std::ssize(edited.keys); ++i) {
        const ImVec2 at = plot.point(edited.keys[i].at, edited.keys[i].value);
        draw_handle(at, palette::accent, i == selected);
        probe_box(name + ".key." + std::to_string(i), Box::around(at, 4));
    }
    ImGui::PopClipRect();

    if (selected >= 0) selected = key_fields(name, edited.keys, selected, param, width - ImGui::GetFrameHeight());
    shape_menu(name, edited, param);
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("key"), selected);
    if (edited != shown) curve = edited.keys.empty() ? Curve{} : edited;
}

} // namespace hibana
