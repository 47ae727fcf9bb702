// The keys of each command. Menus, tooltips and the help sheet all take their texts from here.
#pragma once

#include <span>
#include <string>

namespace hibana {

// GLFW's key and modifier codes, with letters as the keyboard's layout has them.
struct KeyPress {
    int key = 0;
    int modifiers = 0;

    bool operator==(const KeyPress&) const = default;
};

// A command is named by its key in the command list, such as "save_as". All are empty for one without a shortcut.
std::span<const KeyPress> shortcuts_of(std::string_view command);
std::string shortcut_text(std::string_view command); // "Ctrl+Shift+S"

std::string with_shortcut(std::string_view help, std::string_view command); // "Duplicate (Ctrl+D)"

} // namespace hibana
