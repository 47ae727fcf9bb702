#include "app/editor/panes/pane_controls.hpp"

#include "app/document/starters.hpp"

namespace hibana {
namespace {

void continue_toolbar() {
    const bool on_first_line = ImGui::GetItemRectMin().y < ImGui::GetWindowPos().y + ImGui::GetFrameHeight();
    same_line_if_room((on_first_line && has_room_for_fold_button() ? 2 : 1) * ImGui::GetFrameHeight(), 1);
}

} // namespace

bool has_room_for_fold_button() { return ImGui::GetWindowWidth() >= 200; }

void part_chooser(Workspace& workspace, PartKind kind, const std::string& shown) {
    const float width =
        std::clamp(text_width(shown) + 28, 64.0f, std::max(64.0f, ImGui::GetContentRegionAvail().x * 0.4f));
    if (!begin_combo("show." + std::string(kind_name(kind)), shown, width)) return;
    for (Part part{kind, 0}; part.index < parts_of(workspace.draft, kind).size(); ++part.index) {
        const std::string& name = part_name(workspace.draft, part);
        if (menu_item("choice." + name, name, {}, name == shown)) workspace.selection.select(part);
    }
    ImGui::EndPopup();
}

void empty_state(Workspace& workspace, PartKind kind, const Box& box, std::string_view purpose) {
    const std::string name(kind_name(kind));
    const std::string label = (kind == PartKind::emitter ? "Add an " : "Add a ") + name;
    draw_text_in({box.at(0, 0.5f) + ImVec2(6, -30), box.at(1, 0.5f) + ImVec2(-6, -8)}, purpose, palette::faint, 0.5f);
    ImGui::SetCursorScreenPos({std::round(box.centre().x - text_width(label) / 2 - 11), std::round(box.centre().y)});
    if (button("invite." + name, label))
        workspace.later([&workspace, kind] { workspace.selection.select(add_part(workspace.draft, kind)); });
}

Box empty_canvas() {
    ImGui::Dummy({1, ImGui::GetFrameHeight()}); // in place of a toolbar
    const Box box{ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + ImGui::GetContentRegionAvail()};
    fill_box(box, palette::canvas);
    return box;
}

const Icon& icon_of(const EffectDesc& effect, Part part) {
    constexpr const Icon* icons[] = {&icon::effect, &icon::emitter, &icon::field, &icon::wave, &icon::parameter};
    if (part.kind == PartKind::emitter && effect.emitters[part.index].scenery) return icon::image;
    if (part.kind == PartKind::emitter && effect.emitters[part.index].is_group())
        return effect.emitters[part.index].preset.empty() ? icon::group : icon::preset;
    return *icons[static_cast<size_t>(part.kind)];
}

// Deep levels step in less, to leave room for the names.
float tree_indent(int depth) { return static_cast<float>(std::min(depth, 4) * 11 + std::clamp(depth - 4, 0, 12) * 3); }

void fold_switch(Visibility& visibility, const std::string& emitter, const std::string& name, ImVec2 at, float height) {
    ImGui::SetCursorScreenPos(at);
    const Area hit = area(name, {fold_switch_width, height});
    draw_text_in(hit.box, (visibility.folded.contains(emitter) ? icon::closed : icon::open).text(),
                 hit.hovered ? palette::text : palette::muted, 0.5f);
    if (hit.clicked && visibility.folded.erase(emitter) == 0) visibility.folded.insert(emitter);
}

bool tool(std::string_view name, const Icon& icon, std::string_view help, bool& on) {
    continue_toolbar();
    return icon_toggle(name, icon, help, on);
}

bool tool_button(std::string_view name, const Icon& icon, std::string_view help, bool lit) {
    continue_toolbar();
    return icon_button(name, icon, help, lit);
}

} // namespace hibana
