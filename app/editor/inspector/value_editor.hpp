// The control for one parameter's value, chosen by its type.
#pragma once

#include "app/editor/inspector/asset_picker.hpp"
#include "app/editor/inspector/row.hpp"

namespace hibana {

class ValueEditor {
public:
    // For any value but a group or a list. An edit reaches all the selected parts.
    void draw(Workspace& workspace, const InspectorRow& row);

    // What opens under the row, across the inspector: a curve's plot, a gradient's keys, a wave's slopes.
    void draw_details(const InspectorRow& row);

    bool busy() const { return assets_.busy(); }

private:
    class Controls;

    std::set<std::string> unfolded_; // paths with their details open, or with both ends of an equal range on show
    AssetPicker assets_;
};

} // namespace hibana
