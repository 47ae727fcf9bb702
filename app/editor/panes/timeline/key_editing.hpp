// Selecting, dragging and changing keyframes, alike in the key tracks and in the curve editor.
#pragma once

#include "app/editor/panes/timeline/time_axis.hpp"
#include "app/editor/state/workspace.hpp"

namespace hibana {

class KeyEditing {
public:
    struct Handle {
        KeyRef key;
        ImVec2 at;
        int component = -1; // in the curve editor, the number that it drags up and down
    };

    // Takes the mouse in `lane`, which shows these handles of one animation. `value_per_pixel` is for the curve editor.
    void handle_input(Workspace& workspace, const Area& lane, const TimeAxis& axis, KeyRef animation,
                      std::span<const Handle> handles, double value_per_pixel = 0);

    // After all lanes: finishes a box selection, and draws that and the menu.
    void finish(Workspace& workspace);

    int component() const { return std::max(component_, 0); } // of the handle pressed last

private:
    void press(Workspace& workspace, const TimeAxis& axis, const Handle& handle);
    void drag(Workspace& workspace, const TimeAxis& axis, double value_per_pixel);
    void draw_menu(Workspace& workspace);

    std::vector<Handle> handles_; // of this frame
    bool dragging_ = false;
    bool boxing_ = false;
    bool opens_menu_ = false;

    // As they were at the press.
    std::vector<KeyRef> keys_;
    KeyRef grabbed_;
    int component_ = -1;
    std::map<size_t, std::vector<AnimationDesc>> animations_; // by emitter
    std::vector<double> marks_;
};

bool is_selected(const Workspace& workspace, const KeyRef& key);

// The selected keys' easing, for a toolbar or a menu.
void selected_ease_field(Workspace& workspace, const std::string& name, float width);

} // namespace hibana
