// The selected parts' parameters, laid out from their table.
#pragma once

#include "app/editor/inspector/layer_list.hpp"
#include "app/editor/inspector/value_editor.hpp"

namespace hibana {

class Inspector {
public:
    void draw(Workspace& workspace);
    void focus_search() { focus_search_ = true; }
    bool busy() const { return values_.busy() || layers_.busy(); }

private:
    using Params = std::span<const Param>;

    // A struct whose rows are being drawn. InspectorRow explains the first five members.
    struct Place {
        Group owner;
        std::string path;
        std::string target;
        std::vector<void*> others;
        const void* defaults = owner.table->defaults;
        bool found = false; // a heading above it has matched the search

        bool is_changed(const Param& param) const;
        bool fits_short_form() const; // a file could write it as its first number alone

        // Inside a group, or inside an item of a list.
        Place enter(const Param& param, std::optional<size_t> item = {}) const;
    };

    bool is_filtering() const { return !search_.empty() || only_changed_; }
    bool matches_search(const Param& param) const;
    bool is_shown(const Param& param, const Place& place) const;
    bool is_open(const std::string& name, bool at_first, bool clicked);

    void draw_search_bar(const std::string& kind);
    void draw_table(const Place& place);
    bool draw_section_heading(std::string_view title, Params params, const Place& place);
    void draw_param(const Param& param, const Place& place);
    void draw_group(const InspectorRow& row, const Place& inside);
    void draw_list(const InspectorRow& row, const Place& place);
    void draw_add_button(const InspectorRow& row, const List& list);
    void draw_item(const InspectorRow& row, const Place& item, size_t index);

    // With a `label`, the row stands for its folded group or its list item.
    Area draw_value(const Param& param, const Place& place, std::string_view label = {}, float label_indent = 0,
                    bool resets = true);

    // During draw().
    Workspace* workspace_ = nullptr;
    double key_time_ = 0;
    float control_x_ = 0;

    ValueEditor values_;
    LayerList layers_;
    std::string search_;
    bool only_changed_ = false;
    bool focus_search_ = false;
    std::map<std::string, bool> open_; // sections and groups, by path
};

} // namespace hibana
