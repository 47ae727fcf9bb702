// The effect's emitters as a tree, and its fields, waves and parameters.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/widgets.hpp"

namespace hibana {

class Outline {
public:
    void draw(Workspace& workspace);
    void start_renaming(const Workspace& workspace);

private:
    struct Row {
        Part part;
        int depth = 0;
        bool has_children = false;
        bool visible = true;
        Box box; // across the whole outline; set when it is drawn
    };

    void list_rows(const Workspace& workspace);
    void draw_row(Workspace& workspace, Row& row);
    void draw_rename_field(Workspace& workspace, Part part);
    void draw_row_menu(Workspace& workspace, const std::string& name, bool open);
    void select_by_click(Workspace& workspace, Part part, const Area& hit);
    void drag_selection(Workspace& workspace);

    std::vector<Row> rows_;
    bool has_branches_ = false;
    std::optional<Part> renaming_;
    int rename_frames_ = 0;
    bool dragging_ = false;
    Part revealed_; // the selection that was last scrolled into view
};

} // namespace hibana
