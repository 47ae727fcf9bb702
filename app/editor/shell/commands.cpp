#include "app/editor/shell/commands.hpp"

#include "app/editor/widgets/widgets.hpp"

#include <utility>

namespace hibana {
namespace {

constexpr std::pair<const char*, const char*> gestures[] = {{"Change a number", "Drag it; with Shift, finely"},
                                                            {"Type a number", "Click it; Tab goes to the next"},
                                                            {"Copy, reset or key a value", "Right-click it"},
                                                            {"Add a keyframe", "Double-click its track"},
                                                            {"Select several", "Ctrl or Shift click"},
                                                            {"Zoom the timeline", "Ctrl and the wheel"},
                                                            {"Pan the timeline", "Middle drag, or Shift and the wheel"},
                                                            {"Orbit the scene", "Drag"},
                                                            {"Pan the scene", "Right, middle or Shift drag"},
                                                            {"Pan the noise", "Drag"},
                                                            {"Zoom", "Wheel"},
                                                            {"Rename", "Double-click in the outline"},
                                                            {"Reorder or reparent", "Drag in the outline"},
                                                            {"Open, or set a texture", "Drop a file on the window"}};

bool is_enabled(const EditorCommand& command) { return !command.enabled || command.enabled(); }

void help_row(std::string_view what, std::string_view how) {
    ImGui::TableNextColumn();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetFontSize()});
    const Box row{corner, ImGui::GetItemRectMax() - ImVec2(16, 0)};
    draw_text_in(row.inset(0, 0, text_width(how) + 6, 0), what, palette::muted);
    draw_text_in(row, how, palette::text, 1);
}

} // namespace

void Commands::draw_menu(std::string_view menu) {
    for (const EditorCommand& command : list_) {
        if (command.menu != menu) continue;
        const std::string name = "command." + std::string(command.key);
        if (command.key.empty()) {
            ImGui::Separator();
        } else if (command.submenu) {
            if (!begin_submenu(name, caption(command.key), is_enabled(command))) continue;
            command.submenu();
            ImGui::EndMenu();
        } else if (menu_item(name, caption(command.key) + (command.asks ? "…" : ""), shortcut_text(command.key),
                             command.ticked && *command.ticked, is_enabled(command))) {
            command.run();
        }
    }
    close_on_escape(); // last, or a submenu under the pointer would open again
}

void Commands::draw_menus() {
    std::string_view previous;
    for (const EditorCommand& command : list_) {
        if (command.menu.empty() || std::exchange(previous, command.menu) == command.menu) continue;
        if (ImGui::BeginMenu(std::string(command.menu).c_str())) {
            draw_menu(command.menu);
            ImGui::EndMenu();
        }
        probe_item("menu." + std::string(command.menu));
    }
}

void Commands::run_shortcuts(const std::vector<KeyPress>& keys) {
    if (waiting_ && --frames_to_wait_ == 0) std::exchange(waiting_, nullptr)->run();
    // Shortcuts wait while a drag, a menu or a dialog is in progress.
    if (ImGui::IsAnyMouseDown() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    for (const KeyPress& press : keys) {
        for (const EditorCommand& command : list_) {
            const auto shortcuts = shortcuts_of(command.key);
            if (std::find(shortcuts.begin(), shortcuts.end(), press) == shortcuts.end()) continue;
            if (!is_enabled(command)) continue;
            if (!ImGui::IsAnyItemActive()) {
                command.run();
            } else if (command.menu == "File") {
                ImGui::SetWindowFocus(nullptr);
                waiting_ = &command;
                frames_to_wait_ = 2;
            }
        }
    }
}

void Commands::draw_help_sheet(bool& open) const {
    if (!begin_dialog("help", "Shortcuts and gestures", {720, 0}, open)) return;
    if (ImGui::BeginTable("sheet", 2)) {
        for (const EditorCommand& command : list_)
            if (!shortcuts_of(command.key).empty()) help_row(caption(command.key), shortcut_text(command.key));
        ImGui::EndTable();
    }
    ImGui::Separator();
    if (ImGui::BeginTable("gestures", 2)) {
        for (const auto& gesture : gestures) help_row(gesture.first, gesture.second);
        ImGui::EndTable();
    }
    end_dialog(open);
}

} // namespace hibana
