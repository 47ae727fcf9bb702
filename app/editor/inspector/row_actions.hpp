// What can be done to a parameter besides editing it: copying, pasting, resetting and keying.
#pragma once

#include "app/editor/inspector/row.hpp"
#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/widgets.hpp"

namespace hibana {

// At the end of the present line, while the value is not the default.
inline constexpr float reset_button_width = 20;
void reset_button(const InspectorRow& row);

// A diamond at the right of `label`, for a setting that has keys or that the pointer is near. It must come before
// the label's own item. Returns the width that it takes.
float key_button(Workspace& workspace, const InspectorRow& row, const Box& label, double key_time);

// Opens on a right click anywhere in `box`.
void row_menu(Workspace& workspace, const InspectorRow& row, const Box& box, double key_time);

// The items of a menu of the settings that can be driven, under a search field. Returns the one picked, or nothing.
std::string setting_menu(const EffectDesc& effect, const EmitterDesc& emitter, bool with_controls);

// Runs `edit`, and gives the other selected emitters each value that it changed in the primary one.
void edit_together(Workspace& workspace, const std::function<void()>& edit);

} // namespace hibana
