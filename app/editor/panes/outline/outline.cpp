#include "app/editor/panes/outline/outline.hpp"

#include "app/document/starters.hpp"
#include "app/editor/state/part_actions.hpp"
#include "app/editor/widgets/widgets.hpp"

namespace hibana {
namespace {

constexpr float row_height = 24;

const Icon& icon_of(PartKind kind) {
    constexpr const Icon* icons[] = {&icon::effect, &icon::emitter, &icon::field, &icon::wave, &icon::parameter};
    return *icons[static_cast<size_t>(kind)];
}

void draw_heading(Workspace& workspace, PartKind kind) {
    const std::string name(kind_name(kind));
    ImGui::Dummy({1, 6});
    const Area line = area("outline." + name + "s",
                           {ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    draw_text_in(line.box.inset(4, 0, 0, 0), caption(name) + "s", palette::muted);
    tooltip(table_of<EffectDesc>().find(name + "s")->help);
    ImGui::SameLine(0, 0);
    const bool clicked =
        icon_button("add." + name, icon::add, (kind == PartKind::emitter ? "Add an " : "Add a ") + name);
    if (kind != PartKind::emitter) {
        if (clicked)
            workspace.later([&workspace, kind] { workspace.selection.select(add_part(workspace.draft, kind)); });
    } else if (begin_dropdown("add.emitter", clicked)) {
        for (const EmitterStarter& starter : emitter_starters())
            if (menu_item("starter." + std::string(starter.name), caption(starter.name), starter.help))
                workspace.later(
                    [&workspace, &starter] { workspace.selection.select(add_emitter(workspace.draft, starter)); });
        ImGui::EndPopup();
    }
}

void draw_emitter_switches(Workspace& workspace, const std::string& name, const std::string& id) {
    const auto view_switch = [&](const char* suffix, const Icon& icon, ImU32 color, const char* help) {
        ImGui::SameLine(0, 0);
        const Area hit = area(id + suffix, {20, row_height});
        draw_text_in(hit.box, icon.text(), hit.hovered ? palette::text : color, 0.5f);
        tooltip(help, "Only for looking: this is not saved.");
        return hit.clicked;
    };
    const bool solo = workspace.visibility.solo == name;
    const bool hidden = workspace.visibility.hidden.count(name) > 0;
    if (view_switch(".solo", icon::solo, solo ? palette::accent : palette::faint, "Solo: show this emitter alone"))
        workspace.visibility.solo = solo ? "" : name;
    if (view_switch(".hide", hidden ? icon::hidden : icon::shown, hidden ? palette::accent : palette::faint,
                    "Hide or show"))
        if (workspace.visibility.hidden.erase(name) == 0) workspace.visibility.hidden.insert(name);
}

} // namespace

void Outline::start_renaming(const Workspace& workspace) {
    renaming_ = workspace.selection.primary();
    rename_frames_ = 0;
}

void Outline::draw_rename_field(Workspace& workspace, Part part) {
    if (++rename_frames_ == 2) ImGui::SetKeyboardFocusHere();
    std::string name = part_name(workspace.draft, part);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, (row_height - ImGui::GetFontSize()) / 2});
    if (text_field("outline.rename", name, ImGui::GetContentRegionAvail().x)) rename(workspace, part, name);
    ImGui::PopStyleVar();
    if (!ImGui::IsItemActive() && rename_frames_ > 4) renaming_.reset();
}

void Outline::draw_row_menu(Workspace& workspace, const std::string& name, bool open) {
    if (!begin_dropdown(name, open)) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 4});
    const bool listed = workspace.selection.primary().kind != PartKind::effect;
    const auto item = [&](const char* key, bool enabled, auto act) {
        if (menu_item(std::string("row.") + key, caption(key), shortcut_text(key), false, enabled))
            workspace.later([&workspace, act] { act(workspace); });
    };
    item("rename", true, [this](Workspace& target) { start_renaming(target); });
    item("duplicate", listed, duplicate_selection);
    item("copy", true, copy_selection);
    item("paste", true, paste_clipboard);
    item("move_up", listed, [](Workspace& target) { move_selection(target, -1); });
    item("move_down", listed, [](Workspace& target) { move_selection(target, 1); });
    item("delete", listed, delete_selection);
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

void Outline::drag_to_reorder(Workspace& workspace, Part part, float first_row_y) {
    const auto count = static_cast<float>(parts_of(workspace.draft, part.kind).size());
    const float slot = std::clamp(std::round((ImGui::GetMousePos().y - first_row_y) / row_height), 0.0f, count);
    const Box row = Box::of_last_item();
    const float y = first_row_y + slot * row_height;
    ImGui::GetForegroundDrawList()->AddRectFilled({row.min.x, y - 1}, {row.max.x + 40, y + 1}, palette::accent);
    if (ImGui::IsItemActive()) return;
    dragged_.reset();
    const int from = static_cast<int>(part.index);
    const int to = static_cast<int>(slot) - (slot > static_cast<float>(from) ? 1 : 0);
    workspace.later([&workspace, places = to - from] { move_selection(workspace, places); });
}

void Outline::draw_row(Workspace& workspace, Part part) {
    if (renaming_ == part) return draw_rename_field(workspace, part);
    const std::string& name = part_name(workspace.draft, part);
    const bool is_effect = part.kind == PartKind::effect;
    const bool is_emitter = part.kind == PartKind::emitter;
    const std::string id = is_effect ? "outline.effect" : "outline." + std::string(kind_name(part.kind)) + "s." + name;
    const float width = ImGui::GetContentRegionAvail().x;
    const Area hit = area(id, {width - (is_emitter ? 42 : 0), row_height},
                          ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    if (hit.pressed) workspace.selection.select(part);
    if (hit.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) start_renaming(workspace);
    if (hit.active && !is_effect && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) dragged_ = part;
    if (dragged_ == part) drag_to_reorder(workspace, part, hit.box.min.y - static_cast<float>(part.index) * row_height);

    const bool selected = workspace.selection.primary() == part;
    if (selected || hit.hovered)
        fill_box({hit.box.min, hit.box.min + ImVec2(width, row_height)},
                 selected ? palette::selected : palette::heading, 4);
    const bool dim =
        is_emitter && !(workspace.draft.emitters[part.index].enabled && workspace.visibility.is_visible(name));
    draw_text_in(hit.box.inset(5, 0, 0, 0), icon_of(part.kind).text(), selected ? palette::accent : palette::muted);
    Box words = hit.box.inset(26, 0, 2, 0);
    if (is_emitter) {
        const auto& counted = workspace.preview.player.stats().emitters;
        const hibana_stats stats = counted.contains(name) ? counted.at(name) : hibana_stats{};
        const bool starved = stats.dropped > 0 && stats.alive * 10.0 > stats.capacity * 9.0;
        const std::string count = std::to_string(stats.alive);
        if (text_width(name) + text_width("0000") < words.width() || starved) {
            draw_text_in(words, count, starved ? palette::danger : selected ? palette::muted : palette::faint, 1);
            words.max.x -= text_width(count) + 4;
        }
        if (starved) tooltip("This emitter is full, so some births are dropped. Raise its capacity.");
    }
    draw_text_in(words, name.empty() ? "Effect" : name, dim ? palette::faint : palette::text);
    draw_row_menu(workspace, id, hit.clicked && ImGui::IsMouseReleased(ImGuiMouseButton_Right));
    if (is_emitter) draw_emitter_switches(workspace, name, id);
}

void Outline::draw(Workspace& workspace) {
    if (renaming_ && renaming_ != workspace.selection.primary() && !ImGui::IsAnyItemActive()) renaming_.reset();
    ImGui::BeginChild("rows", {0, -ImGui::GetFrameHeightWithSpacing()});
    probe_box("outline.rows", {ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 0});
    draw_row(workspace, {});
    for (const PartKind kind : listed_kinds) {
        draw_heading(workspace, kind);
        for (Part part{kind, 0}; part.index < parts_of(workspace.draft, kind).size(); ++part.index)
            draw_row(workspace, part);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();

    ImGui::BeginDisabled(workspace.selection.primary().kind == PartKind::effect);
    if (icon_button("outline.duplicate", icon::duplicate, with_shortcut("Duplicate", "duplicate")))
        duplicate_selection(workspace);
    ImGui::SameLine();
    if (icon_button("outline.delete", icon::remove, with_shortcut("Delete", "delete"))) delete_selection(workspace);
    ImGui::EndDisabled();
}

} // namespace hibana
