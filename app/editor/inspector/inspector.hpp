// The selected part's parameters, laid out from their table.
#pragma once

#include "app/editor/inspector/value_editor.hpp"

namespace hibana {

class Inspector {
public:
    void draw(Workspace& workspace);
    void focus_search() { focus_search_ = true; }
    bool busy() const { return values_.busy(); }

private:
    using Params = std::span<const Param>;

    // Where some rows stand. `found` means that a heading above them has matched the search.
    struct Place {
        Group owner;
        std::string path;
        bool found = false;
    };

    bool is_shown(const Param& param, const Place& place) const;
    bool section_heading(std::string_view title, Params params, const Place& place);
    void draw_table(const Place& place);
    void draw_param(const Param& param, const Place& place);
    void draw_value(const Param& param, const Place& place, const std::string& path);
    void draw_list(const Param& param, const List& list, const Place& inside);

    Workspace* workspace_ = nullptr; // during draw()
    ValueEditor values_;
    std::string search_;
    bool focus_search_ = false;
    std::map<std::string, bool> open_sections_;
    float control_x_ = 0;
};

} // namespace hibana
