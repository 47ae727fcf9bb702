// What the menus, the shortcuts and the outline can do to the selection. An emitter brings its descendants along.
#pragma once

#include "app/editor/state/workspace.hpp"

namespace hibana {

void rename(Workspace& workspace, Part part, const std::string& name); // warns when the name is taken

// While keyframes are selected, these two act on those.
void duplicate_selection(Workspace& workspace);
void delete_selection(Workspace& workspace); // asks first when something else refers to it

void copy_selection(Workspace& workspace);
void paste_clipboard(Workspace& workspace);
void move_selection(Workspace& workspace, int places); // an emitter moves among its siblings
void place_selection(Workspace& workspace, std::optional<size_t> target, Placement placement);
void group_selection(Workspace& workspace);
void select_neighbour(Workspace& workspace, int step);
void select_all_emitters(Workspace& workspace);

// Asks for a preset file, and gives its path from the document's folder.
void choose_preset_file(Workspace& workspace, const std::function<void(const std::string& path)>& chosen);
void place_preset(Workspace& workspace);

} // namespace hibana
