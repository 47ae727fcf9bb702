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
};

// clang-format off
// For grey textures. Their dark rims keep them readable on a bright scene.
const Scheme glow_schemes[] = {
    {"fire_glow", {{0.04f, 0xb4200400}, {0.16f, 0xb42004d8}, {0.36f, 0xff7010ff}, {0.62f, 0xffd040ff}, {0.9f, 0xffffffff}}},
    {"blue_glow", {{0.04f, 0x10207c00}, {0.16f, 0x10207cd8}, {0.36f, 0x1e78ffff}, {0.62f, 0x7ce4ffff}, {0.9f, 0xffffffff}}},
    {"violet_glow", {{0.04f, 0x38087800}, {0.16f, 0x380878d8}, {0.36f, 0x8030ffff}, {0.62f, 0xe080ffff}, {0.9f, 0xffffffff}}},
};

// For fields.
const Scheme opaque_schemes[] = {
    {"lava", {{0, 0x0b0909ff}, {0.3f, 0x3a2420ff}, {0.45f, 0x6e1206ff}, {0.58f, 0xc42a04ff}, {0.7f, 0xff7008ff},
              {0.85f, 0xffc232ff}, {1, 0xfff6c0ff}}},
    {"terrain", {{0.15f, 0x08224aff}, {0.42f, 0x1f7fb4ff}, {0.49f, 0x6cc8d0ff}, {0.5f, 0xecdfaeff}, {0.53f, 0x7fae4cff},
                 {0.65f, 0x2c5e30ff}, {0.76f, 0x7c6e62ff}, {0.84f, 0xa49c98ff}, {0.88f, 0xffffffff}}},
    {"marble", {{0, 0x23262eff}, {0.2f, 0x545a66ff}, {0.4f, 0xa9acb2ff}, {0.6f, 0xe2e1deff}, {1, 0xfdfcf8ff}}},
    {"water", {{0, 0x04305eff}, {0.3f, 0x0a6cacff}, {0.55f, 0x1fb0d0ff}, {0.8f, 0x9ceef0ff}, {1, 0xffffffff}}},
    {"wood", {{0, 0x3c2210ff}, {0.25f, 0x6e421eff}, {0.5f, 0xa8743eff}, {0.75f, 0xd0a268ff}, {1, 0xe8c690ff}}},
    {"nebula", {{0, 0x02020aff}, {0.3f, 0x28175cff}, {0.5f, 0x8a2a80ff}, {0.7f, 0xf4786cff}, {1, 0xfffbeeff}}},
};
// clang-format on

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

void reverse_gradient(Gradient& gradient) {
    std::reverse(gradient.keys.begin(), gradient.keys.end());
    for (Gradient::Key& key : gradient.keys) key.at = static_cast<float>(round_to_resolution(1.0 - key.at, 1e-6));
}

void scheme_menu(const std::string& name, Gradient& gradient) {
    if (!begin_dropdown(name + ".schemes",
                        icon_button(name + ".schemes", icon::more, "Reverse, and ready-made gradients")))
        return;
    if (menu_item("scheme.reverse", "Reverse")) reverse_gradient(gradient);
    using Schemes = std::span<const Scheme>;
    for (const Schemes group : {Schemes(schemes), Schemes(glow_schemes), Schemes(opaque_schemes)}) {
        ImGui::Separator();
        for (const Scheme& scheme : group) {
            if (menu_item(std::string("scheme.") + scheme.key, caption(scheme.key), std::string(22, ' ')))
                gradient = gradient_of(scheme);
            const Box row = Box::of_last_item();
            draw_gradient(row.inset(row.width() - 90, 4, 6, 4), gradient_of(scheme));
        }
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
