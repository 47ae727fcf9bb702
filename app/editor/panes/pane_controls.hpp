// Controls that the panes have in common.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/widgets.hpp"

namespace hibana {

// The toolbar's first item: which field or wave the pane shows.
void part_chooser(Workspace& workspace, PartKind kind, const std::string& shown);

// In the middle of `box`: what is missing, and a button that adds it.
void empty_state(Workspace& workspace, PartKind kind, const Box& box, std::string_view purpose);

// The rest of the window, taking no input, so that empty_state() can lie on it.
Box empty_canvas();

const Icon& icon_of(const EffectDesc& effect, Part part);

// For the trees of the outline and the timeline. The switch moves the cursor, and must come before the row under it.
inline constexpr float fold_switch_width = 15;
float tree_indent(int depth);
void fold_switch(Visibility& visibility, const std::string& emitter, const std::string& name, ImVec2 at, float height);

// In the present pane. A narrower one is folded from the View menu.
bool has_room_for_fold_button();

// A toolbar switch, after others.
bool tool(std::string_view name, const Icon& icon, std::string_view help, bool& on);
bool tool_button(std::string_view name, const Icon& icon, std::string_view help, bool lit = false);

} // namespace hibana
