// The effect's emitters, fields, waves and parameters.
#pragma once

#include "app/editor/state/workspace.hpp"

namespace hibana {

class Outline {
public:
    void draw(Workspace& workspace);
    void start_renaming(const Workspace& workspace);

private:
    void draw_row(Workspace& workspace, Part part);
    void draw_rename_field(Workspace& workspace, Part part);
    void draw_row_menu(Workspace& workspace, const std::string& name, bool open);
    void drag_to_reorder(Workspace& workspace, Part part, float first_row_y);

    std::optional<Part> renaming_;
    int rename_frames_ = 0;
    std::optional<Part> dragged_;
};

} // namespace hibana
