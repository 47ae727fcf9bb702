#include "app/editor/panes/outline/outline.hpp"

#include "app/document/starters.hpp"
#include "app/editor/panes/pane_controls.hpp"
#include "app/editor/state/part_actions.hpp"

namespace hibana {
namespace {

constexpr float row_height = 24;
constexpr float switches_width = 42;

// What a new emitter can start as. With a parent, it becomes that one's last child.
void draw_emitter_starters(Workspace& workspace, std::optional<size_t> parent) {
    const auto add = [&](const std::function<Part(EffectDesc&)>& make) {
        workspace.later([&workspace, make, parent] {
            workspace.selection.select(make(workspace.draft));
            if (!parent) return;
            workspace.selected_emitter()->position = {};
            place_selection(workspace, parent, Placement::inside);
        });
    };
    for (const EmitterStarter& starter : emitter_starters())
        if (menu_item("starter." + std::string(starter.name), caption(starter.name), starter.help))
            add([&starter](EffectDesc& effect) { return add_emitter(effect, starter); });
    ImGui::Separator();
    if (menu_item("starter.group", "Group", "Moves, turns and delays the emitters inside it.")) add(add_group);
    if (!parent && menu_item("starter.preset", "Preset…", "Plays another file inside this effect."))
        place_preset(workspace);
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
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 4});
        draw_emitter_starters(workspace, {});
        ImGui::PopStyleVar();
        ImGui::EndPopup();
    }
}

// Returns the width that it took from the right of `words`.
float draw_particle_count(const Workspace& workspace, const EmitterDesc& emitter, const Box& words, bool selected) {
    const auto& counted = workspace.preview.player.stats().emitters;
    const hibana_stats stats = counted.contains(emitter.name) ? counted.at(emitter.name) : hibana_stats{};
    const bool starved = stats.dropped > 0 && stats.alive * 10.0 > stats.capacity * 9.0;
    if (emitter.is_group() || (!starved && text_width(emitter.name) + text_width("0000") >= words.width())) return 0;
    const std::string count = std::to_string(stats.alive);
    draw_text_in(words, count, starved ? palette::danger : selected ? palette::muted : palette::faint, 1);
    if (starved) tooltip("This emitter is full, so some births are dropped. Raise its capacity.");
    return text_width(count) + 4;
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
    if (++rename_frames_ == 2) {
        ImGui::SetWindowFocus(); // ImGui 1.90.1 moves the keyboard only within the window that has it
        ImGui::SetKeyboardFocusHere();
    }
    std::string name = part_name(workspace.draft, part);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, (row_height - ImGui::GetFontSize()) / 2});
    if (text_field("outline.rename", name, ImGui::GetContentRegionAvail().x)) rename(workspace, part, name);
    ImGui::PopStyleVar();
    if (!ImGui::IsItemActive() && rename_frames_ > 4) renaming_.reset();
}

void Outline::draw_row_menu(Workspace& workspace, const std::string& name, bool open) {
    if (!begin_context_menu(name, open)) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 4});
    const Part part = workspace.selection.primary();
    const bool listed = part.kind != PartKind::effect;
    const auto item = [&](const char* key, bool enabled, auto act) {
        if (menu_item(std::string("row.") + key, caption(key), shortcut_text(key), false, enabled))
            workspace.later([&workspace, act] { act(workspace); });
    };
    if (part.kind == PartKind::emitter) {
        if (begin_submenu("row.add_child", "Add a child")) {
            draw_emitter_starters(workspace, part.index);
            ImGui::EndMenu();
        }
        item("group", true, group_selection);
        item("move_to_the_top_level", !workspace.draft.emitters[part.index].parent.empty(),
             [](Workspace& target) { place_selection(target, {}, Placement::after); });
        ImGui::Separator();
    }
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

void Outline::select_by_click(Workspace& workspace, Part part, const Area& hit) {
    Selection& selection = workspace.selection;
    const ImGuiIO& io = ImGui::GetIO();
    const auto row_of = [&](Part wanted) {
        return std::find_if(rows_.begin(), rows_.end(), [&](const Row& row) { return row.part == wanted; });
    };
    if (hit.pressed && io.KeyCtrl) {
        selection.toggle(part);
    } else if (hit.pressed && io.KeyShift && selection.primary().kind == part.kind &&
               row_of(selection.primary()) != rows_.end()) {
        const auto last = row_of(part);
        for (auto row = row_of(selection.primary()); row != last;) selection.add((row < last ? ++row : --row)->part);
    } else if (hit.pressed) {
        // A press on one of several keeps them all, for a drag or the menu.
        if (selection.contains(part)) selection.add(part);
        else selection.select(part);
    } else if (hit.clicked && !hit.right_clicked() && !dragging_ && !io.KeyCtrl && !io.KeyShift) {
        selection.select(part);
    }
    if (hit.double_clicked() && !io.KeyCtrl && !io.KeyShift) start_renaming(workspace);
    dragging_ |= hit.active && part.kind != PartKind::effect && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
}

void Outline::drag_selection(Workspace& workspace) {
    const Part dragged = workspace.selection.primary();
    const bool dropped = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    dragging_ = !dropped && !ImGui::IsKeyPressed(ImGuiKey_Escape);
    const float pointer = ImGui::GetMousePos().y;
    const Row* target = nullptr;
    for (const Row& row : rows_)
        if (row.part.kind == dragged.kind && (!target || row.box.min.y <= pointer)) target = &row;
    if (!target) return;

    const bool is_emitter = dragged.kind == PartKind::emitter;
    const float down = (pointer - target->box.min.y) / row_height;
    const float edge = is_emitter ? 0.27f : 0.5f;
    const Placement placement = down < edge       ? Placement::before
                                : down < 1 - edge ? Placement::inside
                                                  : Placement::after;
    const bool to_top_level = is_emitter && down >= 1;
    const std::vector<Part> moving = whole_branches(workspace.draft, workspace.selection.parts());
    if (!to_top_level && std::find(moving.begin(), moving.end(), target->part) != moving.end()) return;

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Box box = target->box.inset(to_top_level ? 0 : tree_indent(target->depth), 0, 0, 0);
    const float y = placement == Placement::before ? box.min.y : box.max.y;
    if (placement == Placement::inside) list.AddRect(box.min, box.max, palette::accent, 4);
    else list.AddRectFilled({box.min.x, y - 1}, {box.max.x, y + 1}, palette::accent);

    const Box window{ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()};
    const float outside = pointer - std::clamp(pointer, window.min.y + 8, window.max.y - 8);
    if (outside != 0) ImGui::SetScrollY(ImGui::GetScrollY() + std::clamp(outside, -12.0f, 12.0f));
    if (!dropped) return;

    const size_t index = target->part.index;
    const int slot = static_cast<int>(index) + (placement == Placement::after) - (index > dragged.index);
    workspace.later([=, &workspace] {
        if (is_emitter) place_selection(workspace, to_top_level ? std::nullopt : std::optional(index), placement);
        else move_selection(workspace, slot - static_cast<int>(dragged.index));
    });
}

void Outline::draw_row(Workspace& workspace, Row& row) {
    const Part part = row.part;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    row.box = {corner, corner + ImVec2(ImGui::GetContentRegionAvail().x, row_height)};
    if (renaming_ == part) return draw_rename_field(workspace, part);

    const std::string& name = part_name(workspace.draft, part);
    const EmitterDesc* emitter = part.kind == PartKind::emitter ? &workspace.draft.emitters[part.index] : nullptr;
    const std::string id =
        part.kind == PartKind::effect ? "outline.effect" : "outline." + std::string(kind_name(part.kind)) + "s." + name;
    const bool selected = workspace.selection.contains(part);
    const bool hovered = ImGui::IsWindowHovered() && row.box.contains(ImGui::GetMousePos());
    if (selected || hovered) fill_box(row.box, selected ? palette::selected : palette::heading, 4);

    const float indent = emitter && has_branches_ ? tree_indent(row.depth) + fold_switch_width : 0;
    if (row.has_children)
        fold_switch(workspace.visibility, name, id + ".fold", corner + ImVec2(tree_indent(row.depth), 0), row_height);
    ImGui::SetCursorScreenPos(corner);
    const Area hit = area(id, {row.box.width() - (emitter ? switches_width : 0), row_height}, left_and_right);
    select_by_click(workspace, part, hit);
    if (hit.pressed) revealed_ = workspace.selection.primary();
    if (part == workspace.selection.primary() && std::exchange(revealed_, part) != part && !ImGui::IsItemVisible())
        ImGui::SetScrollHereY();

    draw_text_in(hit.box.inset(indent + (indent > 0 ? 1 : 5), 0, 0, 0), icon_of(workspace.draft, part).text(),
                 selected ? palette::accent : palette::muted);
    Box words = hit.box.inset(indent + (indent > 0 ? 20 : 26), 0, 2, 0);
    if (emitter) words.max.x -= draw_particle_count(workspace, *emitter, words, selected);
    draw_text_in(words, name.empty() ? "Effect" : name, row.visible ? palette::text : palette::faint);
    draw_row_menu(workspace, id, hit.right_clicked());
    if (emitter) draw_emitter_switches(workspace, name, id);
}

void Outline::list_rows(const Workspace& workspace) {
    const EffectDesc& effect = workspace.draft;
    const Hierarchy hierarchy(effect);
    const std::vector<bool> visible = workspace.visibility.visible(effect);
    rows_ = {Row{}};
    has_branches_ = false;
    for (const TreeRow& row : workspace.visibility.listed_rows(effect)) {
        rows_.push_back({{PartKind::emitter, row.emitter},
                         row.depth,
                         row.descendants > 0,
                         visible[row.emitter] && hierarchy.enabled(row.emitter)});
        has_branches_ |= row.descendants > 0;
    }
    for (const PartKind kind : listed_kinds)
        for (size_t i = 0; kind != PartKind::emitter && i < parts_of(effect, kind).size(); ++i)
            rows_.push_back({{kind, i}});
}

void Outline::draw(Workspace& workspace) {
    if (renaming_ && renaming_ != workspace.selection.primary() && !ImGui::IsAnyItemActive()) renaming_.reset();
    list_rows(workspace);
    ImGui::BeginChild("rows", {0, -ImGui::GetFrameHeightWithSpacing()});
    probe_box("outline.rows", {ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 0});
    draw_row(workspace, rows_.front());
    for (const PartKind kind : listed_kinds) {
        draw_heading(workspace, kind);
        for (Row& row : rows_)
            if (row.part.kind == kind) draw_row(workspace, row);
    }
    if (dragging_) drag_selection(workspace);
    ImGui::PopStyleVar();
    ImGui::EndChild();

    const auto action = [&](const char* key, const Icon& icon, bool enabled, void (*act)(Workspace&)) {
        ImGui::BeginDisabled(!enabled);
        if (icon_button(std::string("outline.") + key, icon, with_shortcut(caption(key), key)))
            workspace.later([&workspace, act] { act(workspace); });
        ImGui::EndDisabled();
        ImGui::SameLine();
    };
    const PartKind kind = workspace.selection.primary().kind;
    action("duplicate", icon::duplicate, kind != PartKind::effect, duplicate_selection);
    action("group", icon::group, kind == PartKind::emitter, group_selection);
    action("delete", icon::remove, kind != PartKind::effect, delete_selection);
}

} // namespace hibana
