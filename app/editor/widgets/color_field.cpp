#include "app/editor/widgets/color_field.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/widgets/widgets.hpp"

#include <array>
#include <cstdio>

namespace hibana {
namespace {

constexpr std::array<uint32_t, 10> swatches = {0xffffff, 0xffe9a8, 0xffb347, 0xff6a1f, 0xd92b1c,
                                               0xe05cff, 0x4d7dff, 0x5ee0ff, 0x7dff8a, 0x4a4a4f};

std::string hex_of(const Color& color) {
    const ImU32 bytes = packed(color);
    char text[10];
    std::snprintf(text, sizeof text, "#%02x%02x%02x", bytes >> IM_COL32_R_SHIFT & 255, bytes >> IM_COL32_G_SHIFT & 255,
                  bytes >> IM_COL32_B_SHIFT & 255);
    return text;
}

void draw_swatch(const Area& hit, const Color& color) {
    const ImU32 solid = faded(packed(color), 1);
    if (color.a < 1) {
        const Box see_through{hit.box.at(0.72f, 0), hit.box.max};
        draw_checkerboard(see_through);
        fill_box(see_through, packed(color));
        fill_box({hit.box.min, hit.box.at(0.72f, 1)}, solid);
    } else {
        fill_box(hit.box, solid, 4);
    }
    ImGui::GetWindowDrawList()->AddRect(hit.box.min, hit.box.max, hit.hovered ? palette::text : palette::rule, 3);
    const bool light = 0.3f * color.r + 0.59f * color.g + 0.11f * color.b > 0.5f;
    if (hit.box.width() > 64)
        draw_text_in(hit.box.inset(6, 0, 0, 0), hex_of(color), light ? palette::gap : palette::text);
}

bool pick(const std::string& name, Color& working) {
    constexpr float width = 236;
    ImGui::SetNextItemWidth(width);
    bool changed = ImGui::ColorPicker4("##picker", &working.r,
                                       ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                           ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions |
                                           ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex);
    probe_item(name + ".picker");
    for (const uint32_t rgb : swatches) {
        const Color color = color_from_bytes(rgb << 8 | 255);
        if (rgb != swatches[0]) ImGui::SameLine(0, 4);
        const Area hit = area("swatch." + hex_of(color), {20, 20});
        draw_swatch(hit, color);
        if (hit.clicked) working = {color.r, color.g, color.b, working.a};
        changed |= hit.clicked;
    }
    return changed;
}

} // namespace

ImU32 packed(const Color& color) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a}); }

bool color_field(const std::string& name, Color& color, float width) {
    static Color working; // unrounded, or the hue would drift while saturation is dragged
    const Area hit = area(name, {width, ImGui::GetFrameHeight()});
    draw_swatch(hit, color);
    if (!begin_dropdown(name, hit.clicked)) return false;
    if (round_to_bytes(working) != color) working = color;
    const bool changed = pick(name, working);
    if (changed) color = round_to_bytes(working);
    ImGui::EndPopup();
    return changed;
}

} // namespace hibana
