// Small controls. A `name` is a control's identity, for ImGui and for the probe, and is never shown.
// Text is always drawn as it is, so % and ## in a user's names mean nothing.
#pragma once

#include "app/editor/widgets/number_field.hpp"
#include "app/editor/widgets/probe.hpp"
#include "app/editor/widgets/shortcuts.hpp"
#include "app/editor/widgets/theme.hpp"

#include <span>
#include <string>

namespace hibana {

class IdScope {
public:
    explicit IdScope(std::string_view name);
    ~IdScope() { ImGui::PopID(); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
};

// "figure_eight" as "Figure eight".
std::string caption(std::string_view key);
bool contains_ignoring_case(std::string_view text, std::string_view part);

float text_width(std::string_view text);
void text(std::string_view text, ImU32 color = palette::text);
void bold_text(std::string_view text, ImU32 color = palette::text);
void wrapped_text(std::string_view text, ImU32 color = palette::text);
void draw_text(ImVec2 at, std::string_view text, ImU32 color);

// One line, centred in height, placed by `across` from 0 to 1, and cut with an ellipsis where too long.
void draw_text_in(const Box& box, std::string_view text, ImU32 color, float across = 0);

// On a dark plate, for reading over a picture. `pivot` is the part of the plate that lies at `at`.
void draw_badge(ImVec2 at, ImVec2 pivot, std::string_view text, ImU32 color = palette::text);

void fill_box(const Box& box, ImU32 color, float rounding = 0);
void draw_checkerboard(const Box& box);
void draw_handle(ImVec2 at, ImU32 color, bool hot);
void draw_diamond(ImVec2 at, float reach, ImU32 color, bool filled = true);
void draw_arrow(ImVec2 from, ImVec2 to, ImU32 color, float thickness = 1.5f);

// Takes up room and the mouse; the caller draws it. ImGui's item queries apply afterwards.
struct Area {
    Box box;
    bool clicked = false;
    bool hovered = false;
    bool active = false;
    bool pressed = false; // became active in this frame

    bool right_clicked() const { return clicked && ImGui::IsMouseReleased(ImGuiMouseButton_Right); }
    bool double_clicked() const { return hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left); }
};
Area area(std::string_view name, ImVec2 size, ImGuiButtonFlags buttons = ImGuiButtonFlags_MouseButtonLeft);

inline constexpr ImGuiButtonFlags left_and_right = ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight;

// The rest of the window, for all three buttons, on a dark ground.
Area canvas(std::string_view name, float room_below = 0);

// For the last item, once the pointer has rested.
bool wants_tooltip();
void tooltip(std::string_view help, std::string_view detail = {});

bool button(std::string_view name, std::string_view label, float width = 0, bool primary = false);
bool icon_button(std::string_view name, const Icon& icon, std::string_view help, bool lit = false);
bool icon_toggle(std::string_view name, const Icon& icon, std::string_view help, bool& on);

// A row of a menu or list. Inside a popup, picking it closes that.
bool menu_item(std::string_view name, std::string_view label, std::string_view shortcut = {}, bool ticked = false,
               bool enabled = true);

void close_on_escape(); // inside a popup

// Opens the popup `name` under the last item when `open`. While true, add its contents and call ImGui::EndPopup().
bool begin_dropdown(std::string_view name, bool open);
bool begin_context_menu(std::string_view name, bool open); // the same, at the pointer
bool begin_combo(std::string_view name, std::string_view shown, float width);

// Inside a menu. While true, add its items and call ImGui::EndMenu().
bool begin_submenu(std::string_view name, const std::string& label, bool enabled = true);

// Changes `value` only when the typing is over, and is then true.
bool text_field(std::string_view name, std::string& value, float width, const char* hint = "");

// Continues a toolbar's line, or starts another when `width` no longer fits.
void same_line_if_room(float width = 0, float gap = 3);

// A modal dialog in the middle of the window. While true, add its contents and call end_dialog().
// A height of 0 fits the contents.
bool begin_dialog(const char* id, std::string_view title, ImVec2 size, bool& open);
void end_dialog(bool stays_open);

} // namespace hibana
