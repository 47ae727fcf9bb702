#include "app/editor/state/part_actions.hpp"

#include "app/editor/widgets/imgui_versions.hpp"

namespace hibana {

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
    if (workspace.selection.primary().kind != PartKind::effect)
        workspace.selection.select(duplicate_part(workspace.draft, workspace.selection.primary()));
}

void delete_selection(Workspace& workspace) {
    const Part part = workspace.selection.primary();
    if (part.kind == PartKind::effect) return;
    const std::string name = part_name(workspace.draft, part);
    const auto remove = [&workspace, kind = part.kind, name] {
        if (const auto found = find_part(workspace.draft, kind, name)) remove_part(workspace.draft, *found);
    };
    const std::vector<std::string> users = references_to(workspace.draft, part);
    if (users.empty()) return remove();
    std::string message = "These use it, and will be switched off:\n";
    for (const std::string& path : users) message += "\n    " + path;
    workspace.messages.prompts.push_back({"Delete " + name + "?", message, {{"Delete", remove}, {"Cancel", {}}}});
}

void copy_selection(Workspace& workspace) {
    ImGui::SetClipboardText(
        copy_part(workspace.draft, workspace.selection.primary(), workspace.document.folder()).c_str());
    workspace.messages.tell("Copied the " + std::string(kind_name(workspace.selection.primary().kind)) +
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
    if (part.kind == PartKind::effect) return;
    const int last = static_cast<int>(parts_of(workspace.draft, part.kind).size()) - 1;
    const auto to = static_cast<size_t>(std::clamp(static_cast<int>(part.index) + places, 0, last));
    move_part(workspace.draft, part, to);
    workspace.selection.select({part.kind, to});
}

void select_neighbour(Workspace& workspace, int step) {
    std::vector<Part> rows{Part{}};
    for (const PartKind kind : listed_kinds)
        for (size_t i = 0; i < parts_of(workspace.draft, kind).size(); ++i) rows.push_back({kind, i});
    const auto now = std::find(rows.begin(), rows.end(), workspace.selection.primary()) - rows.begin();
    workspace.selection.select(rows[std::clamp<ptrdiff_t>(now + step, 0, std::ssize(rows) - 1)]);
}

} // namespace hibana
