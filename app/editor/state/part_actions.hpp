// What the menus, the shortcuts and the outline can do to the selected parts.
#pragma once

#include "app/editor/state/workspace.hpp"

namespace hibana {

void rename(Workspace& workspace, Part part, const std::string& name); // warns when the name is taken
void duplicate_selection(Workspace& workspace);
void delete_selection(Workspace& workspace); // asks first when something refers to it
void copy_selection(Workspace& workspace);
void paste_clipboard(Workspace& workspace);
void move_selection(Workspace& workspace, int places);
void select_neighbour(Workspace& workspace, int step);

} // namespace hibana
