#include "app/editor/widgets/widgets.hpp"

#include "app/editor/widgets/fonts.hpp"
#include "core/base/hash.hpp"

#include <imgui_stdlib.h>

#include <cctype>
#include <map>

namespace hibana {
namespace {

constexpr double tooltip_delay = 0.45;

ImDrawList& list() { return *ImGui::GetWindowDrawList(); }

// Fades inside ImGui::BeginDisabled().
ImU32 styled(ImU32 color) { return ImGui::GetColorU32(color); }

std::string fitted(std::string_view text, float width) {
    if (text_width(text) <= width) return std::string(text);
    size_t kept = 0;
    for (size_t end = 1; end < text.size(); ++end) {
        if ((text[end] & 0xc0) == 0x80) continue;
        if (text_width(text.substr(0, end)) + text_width("…") > width) break;
        kept = end;
    }
    return std::string(text.substr(0, kept)) + "…";
}

} // namespace

IdScope::IdScope(std::string_view name) { ImGui::PushID(static_cast<int>(Hasher().text(name).value())); }

std::string caption(std::string_view key) {
    std::string words(key);
    std::replace_if(
        words.begin(), words.end(), [](char letter) { return letter == '_' || letter == '.'; }, ' ');
    if (const size_t at = words.find("color"); at != std::string::npos)
        words.replace(at, 5, "colour"); // as labels spell it
    const size_t capital = words.size() == 2 && std::isdigit(static_cast<unsigned char>(words[0])) ? 1 : 0; // "3D"
    if (!words.empty()) words[capital] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[capital])));
    return words;
}

bool contains_ignoring_case(std::string_view text, std::string_view part) {
    const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

float text_width(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void text(std::string_view text, ImU32 color) {
    need_glyphs(text);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
}

void bold_text(std::string_view words, ImU32 color) {
    push_font(bold_font());
    text(words, color);
    ImGui::PopFont();
}

void wrapped_text(std::string_view words, ImU32 color) {
    ImGui::PushTextWrapPos(0);
    text(words, color);
    ImGui::PopTextWrapPos();
}

void draw_text(ImVec2 at, std::string_view text, ImU32 color) {
    if (text.empty()) return;
    need_glyphs(text);
    list().AddText({std::round(at.x), std::round(at.y)}, styled(color), text.data(), text.data() + text.size());
}

void draw_text_in(const Box& box, std::string_view text, ImU32 color, float across) {
    const std::string shown = fitted(text.substr(0, std::min<size_t>(text.find('\n'), 600)), box.width());
    draw_text(
        {box.min.x + (box.width() - text_width(shown)) * across, box.centre().y - ImGui::GetFontSize() / 2 - 0.1f},
        shown, color);
}

void draw_badge(ImVec2 at, ImVec2 pivot, std::string_view text, ImU32 color) {
    const ImVec2 size{std::min(text_width(text) + 12, ImGui::GetWindowWidth() - 28), ImGui::GetFontSize() + 6};
    const ImVec2 corner = at - ImVec2(size.x * pivot.x, size.y * pivot.y);
    const Box plate{corner, corner + size};
    fill_box(plate, faded(palette::gap, 0.78f), 4);
    draw_text_in(plate.inset(5, 0, 5, 0), text, color, 0.5f);
}

void fill_box(const Box& box, ImU32 color, float rounding) {
    list().AddRectFilled(box.min, box.max, styled(color), rounding);
}

void draw_checkerboard(const Box& box) {
    const float side = std::max(5.5f, box.height() / 12);
    fill_box(box, IM_COL32(44, 44, 48, 255));
    for (int row = 0; row * side < box.height(); ++row) {
        for (int column = row % 2; column * side < box.width(); column += 2) {
            const ImVec2 corner = box.min + ImVec2(column * side, row * side);
            fill_box({corner, {std::min(corner.x + side, box.max.x), std::min(corner.y + side, box.max.y)}},
                     IM_COL32(68, 68, 74, 255));
        }
    }
}

void draw_handle(ImVec2 at, ImU32 color, bool hot) {
    list().AddCircleFilled(at, hot ? 7 : 5.5f, palette::gap);
    list().AddCircleFilled(at, hot ? 5.5f : 4, hot ? palette::text : color);
}

void draw_diamond(ImVec2 at, float reach, ImU32 color, bool filled) {
    const ImVec2 across{reach, 0}, down{0, reach};
    if (filled) list().AddQuadFilled(at - down, at + across, at + down, at - across, styled(color));
    else list().AddQuad(at - down, at + across, at + down, at - across, styled(color), 1.3f);
}

void draw_arrow(ImVec2 from, ImVec2 to, ImU32 color, float thickness) {
    const float reach = length(to - from);
    if (!(reach > 1)) return;
    const ImVec2 back = (from - to) * (std::min(reach * 0.45f, 3 + 3 * thickness) / reach);
    const ImVec2 side{-back.y * 0.45f, back.x * 0.45f};
    const ImVec2 shaft[] = {from, to + back * 0.8f};
    draw_polyline(shaft, color, thickness);
    list().AddTriangleFilled(to, to + back + side, to + back - side, color);
}

Area area(std::string_view name, ImVec2 size, ImGuiButtonFlags buttons) {
    const IdScope id(name);
    const bool clicked = ImGui::InvisibleButton("area", {std::max(size.x, 1.0f), std::max(size.y, 1.0f)}, buttons);
    probe_item(name);
    return {Box::of_last_item(), clicked, ImGui::IsItemHovered(), ImGui::IsItemActive(), ImGui::IsItemActivated()};
}

Area canvas(std::string_view name, float room_below) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const Area whole =
        area(name, {std::max(16.0f, std::floor(room.x)), std::max(16.0f, std::floor(room.y - room_below))},
             ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    fill_box(whole.box, palette::canvas);
    return whole;
}

bool wants_tooltip() {
    static ImVec2 resting_at;
    static double resting_since = 0;
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return false;
    if (length(ImGui::GetMousePos() - resting_at) > 4 || ImGui::IsAnyMouseDown()) {
        resting_at = ImGui::GetMousePos();
        resting_since = ImGui::IsAnyMouseDown() ? ImGui::GetTime() + 1e9 : ImGui::GetTime();
    }
    return ImGui::GetTime() - resting_since > tooltip_delay;
}

void tooltip(std::string_view help, std::string_view detail) {
    if (help.empty() || !wants_tooltip()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0f);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(320);
    text(help);
    if (!detail.empty()) text(detail, palette::muted);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
    probe_value("tooltip", help);
}

bool button(std::string_view name, std::string_view label, float width, bool primary) {
    const Area hit = area(name, {width > 0 ? width : text_width(label) + 22, ImGui::GetFrameHeight()});
    if (primary) fill_box(hit.box, faded(palette::accent, hit.hovered ? 1 : 0.88f), 4);
    else fill_box(hit.box, hit.active ? palette::filled : hit.hovered ? palette::hovered : palette::control, 4);
    draw_text_in(hit.box.inset(3), label, primary ? palette::gap : palette::text, 0.5f);
    return hit.clicked;
}

bool icon_button(std::string_view name, const Icon& icon, std::string_view help, bool lit) {
    const Area hit = area(name, {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    if (lit || hit.hovered) fill_box(hit.box, hit.hovered ? palette::hovered : palette::control, 4);
    draw_text_in(hit.box, icon.text(), lit ? palette::accent : hit.hovered ? palette::text : palette::muted, 0.5f);
    tooltip(help);
    return hit.clicked;
}

bool icon_toggle(std::string_view name, const Icon& icon, std::string_view help, bool& on) {
    if (!icon_button(name, icon, help, on)) return false;
    on = !on;
    return true;
}

bool menu_item(std::string_view name, std::string_view label, std::string_view shortcut, bool ticked, bool enabled) {
    const IdScope id(name);
    constexpr float margin = 22;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width =
        margin + std::min(text_width(label), 420.0f) + (shortcut.empty() ? 12 : 28 + text_width(shortcut));
    const float height = ImGui::GetFontSize() + 4;
    // The dummy alone asks for room, so that a menu can shrink to its widest row.
    ImGui::Dummy({width, height});
    ImGui::SetCursorScreenPos(corner);
    const bool picked = ImGui::Selectable("##item", false, enabled ? 0 : ImGuiSelectableFlags_Disabled, {0, height});
    probe_item(name);
    const Box row{corner, {ImGui::GetItemRectMax().x - 4, corner.y + height}};
    if (ticked) draw_text_in(row, icon::check.text(), palette::accent);
    draw_text_in(row.inset(margin, 0, 0, 0), label, enabled ? palette::text : palette::faint);
    draw_text_in(row, shortcut, enabled ? palette::muted : palette::faint, 1);
    return picked;
}

void close_on_escape() {
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) ImGui::CloseCurrentPopup();
}

bool begin_dropdown(std::string_view name, bool open) {
    const std::string id = std::to_string(Hasher().text(name).value());
    if (open) ImGui::OpenPopup(id.c_str());
    if (!ImGui::IsPopupOpen(id.c_str())) return false;
    const Box item = Box::of_last_item();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const bool upwards = screen.y - item.max.y < 300 && item.centre().y > screen.y / 2;
    const ImVec2 pivot{item.centre().x > screen.x / 2 ? 1.0f : 0.0f, upwards ? 1.0f : 0.0f};
    ImGui::SetNextWindowPos(item.at(pivot.x, 1 - pivot.y) + ImVec2(0, upwards ? -2 : 2), ImGuiCond_Always, pivot);
    const ImVec2 room{pivot.x > 0 ? item.max.x : screen.x - item.min.x, upwards ? item.min.y : screen.y - item.max.y};
    ImGui::SetNextWindowSizeConstraints({item.width(), 0},
                                        {std::max(item.width(), room.x - 6), std::max(40.0f, room.y - 6)});
    if (!ImGui::BeginPopup(id.c_str(), ImGuiWindowFlags_NoMove)) return false;
    close_on_escape();
    return true;
}

bool begin_context_menu(std::string_view name, bool open) {
    const std::string id = std::to_string(Hasher().text(name).value());
    if (open) ImGui::OpenPopup(id.c_str());
    if (!ImGui::BeginPopup(id.c_str(), ImGuiWindowFlags_NoMove)) return false;
    close_on_escape();
    return true;
}

bool begin_submenu(std::string_view name, const std::string& label, bool enabled) {
    constexpr float margin = 22; // as menu_item() leaves for a tick
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    probe_box(name, {corner, corner + ImVec2(margin + text_width(label), ImGui::GetFontSize())});
    ImGui::SetCursorScreenPos(corner + ImVec2(margin, 0));
    return ImGui::BeginMenu(label.c_str(), enabled);
}

bool begin_combo(std::string_view name, std::string_view shown, float width) {
    const Area hit = area(name, {width, ImGui::GetFrameHeight()});
    fill_box(hit.box, hit.hovered ? palette::hovered : palette::control, 4);
    draw_text_in(hit.box.inset(7, 0, 18, 0), shown, palette::text);
    draw_text_in(hit.box.inset(3), icon::open.text(), palette::muted, 1);
    return begin_dropdown(name, hit.clicked);
}

bool text_field(std::string_view name, std::string& value, float width, const char* hint) {
    static std::map<ImGuiID, std::string> being_typed;
    const IdScope id(name);
    const ImGuiID key = ImGui::GetID("##text");
    std::string shown = being_typed.count(key) ? being_typed[key] : value;
    need_glyphs(shown);
    ImGui::SetNextItemWidth(width);
    ImGui::InputTextWithHint("##text", hint, &shown, ImGuiInputTextFlags_AutoSelectAll);
    probe_item(name);
    if (ImGui::IsItemActive()) {
        being_typed[key] = shown;
        return false;
    }
    if (being_typed.erase(key) == 0 || !ImGui::IsItemDeactivated() || shown == value) return false;
    value = shown;
    return true;
}

void same_line_if_room(float width, float gap) {
    ImGui::SameLine(0, gap);
    if (ImGui::GetContentRegionAvail().x < std::max(width, ImGui::GetFrameHeight())) ImGui::NewLine();
}

bool begin_dialog(const char* id, std::string_view title, ImVec2 size, bool& open) {
    if (!open) return false;
    if (!ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    const ImVec2 room = ImGui::GetIO().DisplaySize - ImVec2(24, 24);
    ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5f, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::min(size.x, room.x), std::min(size.y, room.y)});
    ImGui::SetNextWindowSizeConstraints({0, 0}, room);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {14, 12});
    const bool shown = ImGui::BeginPopupModal(
        id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!shown) return false;
    probe_value("dialog", id);
    ImGui::AlignTextToFramePadding();
    bold_text(title);
    ImGui::SameLine(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
    if (icon_button("dialog.close", icon::close, "Close (Esc)")) open = false;
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !ImGui::IsWindowAppearing()) open = false;
    ImGui::Spacing();
    return true;
}

void end_dialog(bool stays_open) {
    if (!stays_open) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

} // namespace hibana
