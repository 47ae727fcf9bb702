// One list of commands gives the menus, the shortcuts and the help sheet.
#pragma once

#include "app/editor/widgets/shortcuts.hpp"

#include <functional>
#include <vector>

namespace hibana {

struct EditorCommand {
    std::string_view menu; // empty for a shortcut that is only on the help sheet
    std::string_view key;  // "save_as" is shown as "Save as"; empty for a separator

    std::function<void()> run;
    std::function<bool()> enabled;
    const bool* ticked = nullptr;
    std::function<void()> submenu; // in place of `run`: draws the items
    bool asks = false;             // opens a dialog, and so ends with an ellipsis
};

class Commands {
public:
    explicit Commands(std::vector<EditorCommand> list) : list_(std::move(list)) {}

    void draw_menus();
    void run_shortcuts(const std::vector<KeyPress>& keys);
    void draw_help_sheet(bool& open) const;
    bool busy() const { return waiting_ != nullptr; }

private:
    void draw_menu(std::string_view menu);

    std::vector<EditorCommand> list_;
    const EditorCommand* waiting_ = nullptr; // for a text field to hand over what was typed
    int frames_to_wait_ = 0;
};

} // namespace hibana
