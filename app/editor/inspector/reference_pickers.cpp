#include "app/editor/inspector/reference_pickers.hpp"

#include "app/document/starters.hpp"
#include "app/editor/inspector/row_actions.hpp"
#include "app/editor/state/part_actions.hpp"

namespace hibana {
namespace {

// It moves the emitters in the outline too, as a drag there would.
void draw_parent_choices(Workspace& workspace, const std::string& parent) {
    const EffectDesc& effect = workspace.draft;
    const auto choose = [&](std::optional<size_t> target) {
        workspace.later([&workspace, target] { place_selection(workspace, target, Placement::inside); });
    };
    if (menu_item("choice.none", "None", {}, parent.empty())) choose({});
    const std::vector<size_t> moving = with_descendants(effect, workspace.selection.emitters());
    for (const TreeRow& row : tree_rows(effect)) {
        const std::string& name = effect.emitters[row.emitter].name;
        if (std::find(moving.begin(), moving.end(), row.emitter) != moving.end()) continue;
        if (menu_item("choice." + name, std::string(2 * static_cast<size_t>(row.depth), ' ') + name, {},
                      name == parent))
            choose(row.emitter);
    }
}

void add_and_refer(Workspace& workspace, PartKind kind, const std::string& path, bool wants_point) {
    EffectDesc& effect = workspace.draft;
    const Part added = add_part(effect, kind);
    if (kind == PartKind::emitter) effect.emitters[added.index].rate = 0; // as a sub-emitter, it is given its births
    if (wants_point)
        effect.parameters[added.index] = {.name = unique_name(effect, kind, "target"),
                                          .type = ParameterType::point,
                                          .position = glm::vec3(2, 1, 0) * world_scale(effect)};
    edit_together(workspace, [&] { set_text(effect, path, part_name(effect, added)); });
}

void draw_part_choices(Workspace& workspace, const InspectorRow& row, std::string& name, PartKind kind) {
    const EffectDesc& effect = workspace.draft;
    const bool wants_point = row.owner.table == &table_of<TargetDesc>();
    const auto choice = [&](const std::string& key, const std::string& label, const std::string& value) {
        if (!menu_item("choice." + key, label, {}, value == name && !row.is_mixed())) return;
        name = value;
        row.share();
    };
    if (row.param.may_be_empty) choice("none", "None", "");
    for (Part part{kind, 0}; part.index < parts_of(effect, kind).size(); ++part.index) {
        if (workspace.selection.contains(part) || (kind == PartKind::emitter && effect.emitters[part.index].is_group()))
            continue;
        const std::string& other = part_name(effect, part);
        if (!wants_point || effect.parameters[part.index].type == ParameterType::point) choice(other, other, other);
    }
    ImGui::Separator();
    if (menu_item("choice.new", "New " + std::string(wants_point ? "point" : kind_name(kind))))
        workspace.later(
            [&workspace, kind, path = row.path, wants_point] { add_and_refer(workspace, kind, path, wants_point); });
}

} // namespace

void part_picker(Workspace& workspace, const InspectorRow& row, std::string& name) {
    if (!begin_combo(row.path, row.is_mixed() ? mixed_text : name.empty() ? "None" : name, row.width)) return;
    if (&row.param == table_of<EmitterDesc>().find("parent")) draw_parent_choices(workspace, name);
    else if (const auto kind = kind_referred_to(row.param.role)) draw_part_choices(workspace, row, name, *kind);
    ImGui::EndPopup();
}

void setting_picker(Workspace& workspace, const InspectorRow& row, std::string& target) {
    if (!begin_combo(row.path, row.is_mixed() ? mixed_text : caption(target), row.width)) return;
    if (const std::string picked = setting_menu(workspace.draft, *workspace.selected_emitter(), true);
        !picked.empty()) {
        target = picked;
        row.share();
    }
    ImGui::EndPopup();
}

void preset_picker(Workspace& workspace, const InspectorRow& row, const std::string& file) {
    const bool clicked = button(row.path,
                                row.is_mixed()                  ? mixed_text
                                : file.empty()                  ? "Place a preset…"
                                : file.starts_with(data_prefix) ? "Embedded"
                                                                : file,
                                row.width);
    if (!clicked) return;
    choose_preset_file(workspace, [&workspace, path = row.path](const std::string& chosen) {
        edit_together(workspace, [&] { set_text(workspace.draft, path, chosen); });
    });
}

} // namespace hibana
