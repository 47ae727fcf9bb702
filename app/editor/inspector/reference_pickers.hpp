// Controls for parameters that name something: another part, a setting, or a preset file.
#pragma once

#include "app/editor/inspector/row.hpp"
#include "app/editor/state/workspace.hpp"

namespace hibana {

void part_picker(Workspace& workspace, const InspectorRow& row, std::string& name);
void setting_picker(Workspace& workspace, const InspectorRow& row, std::string& target);
void preset_picker(Workspace& workspace, const InspectorRow& row, const std::string& file);

} // namespace hibana
