#include "app/editor/widgets/theme.hpp"

#include "app/editor/widgets/fonts.hpp"

#include <initializer_list>

namespace hibana {

const char* Icon::text() const { return has_icon_font() ? glyph : plain; }

void apply_theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {8, 8};
    style.FramePadding = {7, 3.5f};
    style.ItemSpacing = {6, 4};
    style.ItemInnerSpacing = {4, 4};
    style.IndentSpacing = 10;
    style.ScrollbarSize = 11;
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = 1;
    style.ChildBorderSize = 0;
    style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = 6;
    style.FrameRounding = style.ChildRounding = style.GrabRounding = 4;
    style.DisabledAlpha = 0.4f;

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::muted, {ImGuiCol_TextDisabled});
    paint(palette::gap, {ImGuiCol_MenuBarBg});
    paint(palette::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(palette::heading,
          {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed, ImGuiCol_TableHeaderBg});
    paint(palette::control, {ImGuiCol_FrameBg, ImGuiCol_Button});
    paint(palette::hovered,
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
           ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_ResizeGrip});
    paint(palette::filled, {ImGuiCol_ButtonActive, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(palette::selected, {ImGuiCol_Header, ImGuiCol_HeaderActive});
    paint(palette::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
                            ImGuiCol_DragDropTarget, ImGuiCol_ResizeGripHovered, ImGuiCol_ResizeGripActive});
    paint(faded(palette::accent, 0.4f), {ImGuiCol_TextSelectedBg});
    paint(IM_COL32(0, 0, 0, 150), {ImGuiCol_ModalWindowDimBg});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg});
}

} // namespace hibana
