#include "app/editor/state/part_actions.hpp"

#include "app/document/starters.hpp"
#include "app/editor/widgets/imgui_versions.hpp"
#include "core/platform/files.hpp"

namespace hibana {
namespace {

void select_parts(Selection& selection, const std::vector<Part>& parts) {
    selection.select(parts.front());
    for (const Part part : parts) selection.add(part);
}

std::vector<std::string> names_of_parts(const EffectDesc& effect, const std::vector<Part>& parts) {
    std::vector<std::string> names;
    for (const Part part : parts) names.push_back(part_name(effect, part));
    return names;
}

// The earliest of the copies lands on the playhead.
void copy_keys_to_playhead(Workspace& workspace) {
    const std::vector<double> playhead = workspace.key_times();
    std::vector<KeyRef>& keys = workspace.selection.keys;
    double shift = -INFINITY;
    for (const KeyRef& key : keys)
        shift = std::max(shift, playhead[key.emitter] - keyframe_of(workspace.draft, key).time);
    keys = shift_keys(workspace.draft, keys, shift, true);
}

void move_among_siblings(Workspace& workspace, int places) {
    const std::vector<EmitterDesc>& emitters = workspace.draft.emitters;
    const size_t from = workspace.selection.primary().index;
    for (size_t i = from; i < emitters.size(); i += static_cast<size_t>(places < 0 ? -1 : 1))
        if (emitters[i].parent == emitters[from].parent && !workspace.selection.contains({PartKind::emitter, i}))
            return place_selection(workspace, i, places < 0 ? Placement::before : Placement::after);
}

} // namespace

void rename(Workspace& workspace, Part part, const std::string& name) {
    const std::string old = part_name(workspace.draft, part);
    if (name == old) return;
    if (part.kind != PartKind::effect && find_part(workspace.draft, part.kind, name))
        return workspace.messages.warn("Not renamed: another " + std::string(kind_name(part.kind)) + " is called " +
                                       name + ".");
    rename_part(workspace.draft, part, name);
    if (part.kind == PartKind::emitter) workspace.visibility.rename(old, name);
}

void duplicate_selection(Workspace& workspace) {
    Selection& selection = workspace.selection;
    if (!selection.keys.empty()) return copy_keys_to_playhead(workspace);
    if (selection.primary().kind != PartKind::effect)
        select_parts(selection, duplicate_parts(workspace.draft, selection.parts()));
}

void delete_selection(Workspace& workspace) {
    Selection& selection = workspace.selection;
    if (!selection.keys.empty()) return remove_keys(workspace.draft, std::exchange(selection.keys, {}));
    const PartKind kind = selection.primary().kind;
    if (kind == PartKind::effect) return;
    const std::vector<Part> parts = whole_branches(workspace.draft, selection.parts());
    const std::vector<std::string> names = names_of_parts(workspace.draft, parts);
    const auto remove = [&workspace, first = parts.front(), names] {
        std::vector<Part> found; // by name, as the file may have been reloaded during the question
        for (Part part{first.kind, 0}; part.index < parts_of(workspace.draft, part.kind).size(); ++part.index)
            if (std::find(names.begin(), names.end(), part_name(workspace.draft, part)) != names.end())
                found.push_back(part);
        remove_parts(workspace.draft, found);
        workspace.selection.select(first);
    };

    // References among the deleted parts themselves are nothing to warn of.
    EffectDesc rest = workspace.draft;
    for (const Part part : parts) {
        const Group settings = group_of_part(rest, part);
        assign(settings, Group{const_cast<void*>(settings.table->defaults), settings.table});
        *name_of(settings) = part_name(workspace.draft, part);
    }
    std::string users;
    for (const std::string& path : references_to(rest, parts)) users += "\n    " + path;
    if (users.empty()) return remove();
    const std::string what = names.size() == 1 ? names[0] : std::to_string(names.size()) + " emitters";
    workspace.messages.prompts.push_back({"Delete " + what + "?",
                                          "These use it, and will be switched off:\n" + users,
                                          {{"Delete", remove}, {"Cancel", {}}}});
}

void copy_selection(Workspace& workspace) {
    const std::vector<Part>& parts = workspace.selection.parts();
    ImGui::SetClipboardText(copy_parts(workspace.draft, parts, workspace.document.folder()).c_str());
    workspace.messages.tell(parts.size() > 1 ? "Copied the emitters as JSON, with all that they use."
                                             : "Copied the " + std::string(kind_name(parts[0].kind)) +
                                                   " as JSON, with all that it uses.");
}

void paste_clipboard(Workspace& workspace) {
    try {
        workspace.selection.select(
            paste_parts(workspace.draft, ImGui::GetClipboardText(), workspace.document.folder()));
    } catch (const std::runtime_error& error) {
        workspace.messages.warn(std::string("Nothing pasted. ") + error.what());
    }
}

void move_selection(Workspace& workspace, int places) {
    const Part part = workspace.selection.primary();
    if (part.kind == PartKind::emitter) return move_among_siblings(workspace, places);
    if (part.kind == PartKind::effect) return;
    const int last = static_cast<int>(parts_of(workspace.draft, part.kind).size()) - 1;
    const auto to = static_cast<size_t>(std::clamp(static_cast<int>(part.index) + places, 0, last));
    move_part(workspace.draft, part, to);
    workspace.selection.select({part.kind, to});
}

void place_selection(Workspace& workspace, std::optional<size_t> target, Placement placement) {
    EffectDesc& effect = workspace.draft;
    const std::vector<std::string> names = names_of_parts(effect, workspace.selection.parts());
    if (target && placement == Placement::inside) workspace.visibility.folded.erase(effect.emitters[*target].name);
    if (!move_emitters(effect, workspace.selection.emitters(), target, placement)) return;
    std::vector<Part> moved;
    for (const std::string& name : names)
        moved.push_back({PartKind::emitter, static_cast<size_t>(index_of(effect.emitters, name))});
    select_parts(workspace.selection, moved);
}

void group_selection(Workspace& workspace) {
    const std::vector<size_t> emitters = workspace.selection.emitters();
    if (!emitters.empty()) workspace.selection.select({PartKind::emitter, group_emitters(workspace.draft, emitters)});
}

void select_neighbour(Workspace& workspace, int step) {
    std::vector<Part> rows{Part{}};
    for (const TreeRow& row : workspace.visibility.listed_rows(workspace.draft))
        rows.push_back({PartKind::emitter, row.emitter});
    for (const PartKind kind : listed_kinds)
        for (size_t i = 0; kind != PartKind::emitter && i < parts_of(workspace.draft, kind).size(); ++i)
            rows.push_back({kind, i});
    const auto now = std::find(rows.begin(), rows.end(), workspace.selection.primary()) - rows.begin();
    workspace.selection.select(rows[std::clamp<ptrdiff_t>(now + step, 0, std::ssize(rows) - 1)]);
}

void select_all_emitters(Workspace& workspace) {
    const Part primary = workspace.selection.primary();
    for (size_t i = 0; i < workspace.draft.emitters.size(); ++i) workspace.selection.add({PartKind::emitter, i});
    if (primary.kind == PartKind::emitter) workspace.selection.add(primary);
}

void choose_preset_file(Workspace& workspace, const std::function<void(const std::string& path)>& chosen) {
    const auto take = [&workspace, chosen](const std::filesystem::path& file) {
        std::error_code ignored;
        if (std::filesystem::equivalent(file, workspace.document.file(), ignored))
            return workspace.messages.warn("A preset cannot be placed inside itself.");
        chosen(utf8_of(std::filesystem::absolute(file).lexically_proximate(workspace.document.folder())));
    };
    workspace.messages.file_request = {
        "Place another preset in this one", workspace.document.folder(), {".json"}, false, take};
}

void place_preset(Workspace& workspace) {
    choose_preset_file(workspace, [&workspace](const std::string& path) {
        workspace.selection.select(add_placed_preset(workspace.draft, path));
    });
}

} // namespace hibana
