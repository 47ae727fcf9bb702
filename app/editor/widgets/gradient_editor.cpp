#include "app/document/numbers.hpp"
#include "app/editor/widgets/color_field.hpp"
#include "app/editor/widgets/key_editors.hpp"
#include "core/base/ramp.hpp"

namespace hibana {
namespace {

struct Stop {
    float at;
    uint32_t rgba;
};

struct Scheme {
    const char* key;
    std::vector<Stop> stops;
};

const Scheme schemes[] = {
    {"fade_out", {{0, 0xffffffff}, {1, 0xffffff00}}},
    {"fade_in_and_out", {{0, 0xffffff00}, {0.15f, 0xffffffff}, {0.6f, 0xffffffff}, {1, 0xffffff00}}},
    {"fire", {{0, 0xffb34700}, {0.12f, 0xff862e66}, {0.5f, 0xff4a1273}, {1, 0x8a120600}}},
    {"embers", {{0, 0xfff3c4ff}, {0.4f, 0xffa033ff}, {1, 0xd92b1c00}}},
    {"smoke", {{0, 0x6e666000}, {0.25f, 0x5c5a5a50}, {1, 0x4a4a4f00}}},
    {"ice", {{0, 0xffffffff}, {0.35f, 0x7ad9ffe0}, {1, 0x2a4dff00}}},
    {"magic", {{0, 0x8affe6ff}, {0.5f, 0xb45cffd0}, {1, 0xff3d9a00}}},
    {"terrain", {{0.3f, 0x123a6bff}, {0.48f, 0x3f8fc4ff}, {0.5f, 0xd9c98aff}, {0.6f, 0x4f8f3fff}, {0.8f, 0xf2f2f2ff}}},
};

Gradient gradient_of(const Scheme& scheme) {
    Gradient gradient;
    for (const Stop& stop : scheme.stops) gradient.keys.push_back({stop.at, color_from_bytes(stop.rgba)});
    return gradient;
}

void draw_gradient(const Box& box, const Gradient& gradient) {
    draw_checkerboard(box);
    Gradient::Key from{0, gradient.keys.front().color};
    for (size_t i = 0; i <= gradient.keys.size(); ++i) {
        const Gradient::Key to = i < gradient.keys.size() ? gradient.keys[i] : Gradient::Key{1, from.color};
        const ImU32 left = ImGui::GetColorU32(packed(from.color));
        const ImU32 right = ImGui::GetColorU32(packed(to.color));
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(box.at(from.at, 0), box.at(to.at, 1), left, right, right,
                                                            left);
        from = to;
    }
}

void draw_marker(ImVec2 tip, const Color& color, bool selected) {
    const ImU32 rim = selected ? palette::accent : palette::muted;
    ImGui::GetWindowDrawList()->AddTriangleFilled(tip, tip + ImVec2(6, 6), tip + ImVec2(-6, 6), rim);
    const Box body = Box::around(tip + ImVec2(0, 12), 6.5f);
    fill_box(body, rim, 2);
    fill_box(body.inset(2), faded(packed(color), 1));
}

// Returns the selected key.
int drag_keys(const Area& hit, const Box& bar, Gradient& gradient, int selected) {
    const ImVec2 pointer = ImGui::GetMousePos();
    const auto at =
        static_cast<float>(std::clamp(round_to_resolution((pointer.x - bar.min.x) / bar.width(), 0.01), 0.0, 1.0));
    auto& keys = gradient.keys;
    const int near =
        key_near_pointer(keys, [&](const Gradient::Key& key) { return ImVec2(bar.at(key.at, 0).x, pointer.y); });
    if (hit.pressed && ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
        if (near >= 0) keys.erase(keys.begin() + near);
    } else if (hit.pressed) {
        if (near >= 0 || keys.size() >= max_keys) return near;
        return insert_key(keys, {at, round_to_bytes(GradientRamp(gradient).at(at))});
    } else if (hit.active && selected >= 0 && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        keys[selected].at = at;
        return reorder_key(keys, selected);
    }
    return selected;
}

void scheme_menu(const std::string& name, Gradient& gradient) {
    if (!begin_dropdown(name + ".schemes", icon_button(name + ".schemes", icon::more, "Ready-made gradients"))) return;
    for (const Scheme& scheme : schemes) {
        if (menu_item(std::string("scheme.") + scheme.key, caption(scheme.key), std::string(22, ' ')))
            gradient = gradient_of(scheme);
        const Box row = Box::of_last_item();
        draw_gradient(row.inset(row.width() - 90, 4, 6, 4), gradient_of(scheme));
    }
    ImGui::EndPopup();
}

int key_fields(const std::string& name, std::vector<Gradient::Key>& keys, int selected, float width) {
    const float quarter = std::floor(width * 0.3f) - 3;
    if (number_field(name + ".at", keys[selected].at, {{0, 1}, {0, 1}, "position"}, quarter))
        selected = reorder_key(keys, selected);
    Color& color = keys[selected].color;
    ImGui::SameLine(0, 3);
    color_field(name + ".color", color, width - 2 * quarter - 9);
    ImGui::SameLine(0, 3);
    if (int percent = static_cast<int>(std::lround(color.a * 100));
        number_field(name + ".alpha", percent, {{0, 100}, {0, 100}, "% alpha"}, quarter))
        color.a = round_to_bytes({0, 0, 0, static_cast<float>(percent) / 100}).a;
    tooltip("Opacity");
    ImGui::SameLine(0, 3);
    return selected;
}

} // namespace

bool gradient_strip(const std::string& name, const Gradient& gradient, float width, bool open) {
    const Area hit = area(name, {width, ImGui::GetFrameHeight()});
    fill_box(hit.box, hit.hovered ? palette::hovered : palette::canvas, 4);
    if (gradient.keys.empty()) draw_text_in(hit.box.inset(6, 0, 20, 0), "No gradient", palette::faint);
    else draw_gradient(hit.box.inset(3, 3, 20, 3), gradient);
    draw_text_in(hit.box.inset(3), (open ? icon::open : icon::closed).text(), palette::muted, 1);
    return hit.clicked;
}

void gradient_editor(const std::string& name, Gradient& gradient, const Gradient& without_keys, float width) {
    const IdScope id(name);
    const Gradient shown = gradient.keys.empty() ? without_keys : gradient;
    Gradient edited = shown;
    int selected = std::min<int>(ImGui::GetStateStorage()->GetInt(ImGui::GetID("key")), std::ssize(edited.keys) - 1);

    const Area hit = area(name + ".plot", {width, 58}, left_and_right);
    tooltip(key_editor_help);
    const Box bar = hit.box.inset(10, 6, 10, 24);
    probe_box(name + ".axes", bar);
    selected = drag_keys(hit, bar, edited, selected);
    selected = std::min<int>(std::max(selected, 0), std::ssize(edited.keys) - 1);

    fill_box(hit.box, palette::canvas, 4);
    if (selected >= 0) draw_gradient(bar, edited);
    for (int i = 0; i < std::ssize(edited.keys); ++i) {
        const ImVec2 tip = bar.at(edited.keys[i].at, 1);
        draw_marker(tip, edited.keys[i].color, i == selected);
        probe_box(name + ".key." + std::to_string(i), Box::around(tip + ImVec2(0, 12), 5));
    }

    if (selected >= 0) selected = key_fields(name, edited.keys, selected, width - ImGui::GetFrameHeight());
    scheme_menu(name, edited);
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("key"), selected);
    if (edited != shown) gradient = edited;
}

} // namespace hibana
