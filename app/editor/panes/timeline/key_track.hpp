// One animation as a lane of keys in the timeline, or as curves.
#pragma once

#include "app/editor/panes/timeline/key_editing.hpp"

namespace hibana {

// In both, the `key` of `animation` is not used.
void draw_key_track(Workspace& workspace, KeyRef animation, const Area& lane, const TimeAxis& axis,
                    KeyEditing& editing);

class CurveView {
public:
    void draw(Workspace& workspace, KeyRef animation, const Area& canvas, const TimeAxis& axis, KeyEditing& editing);

private:
    // True while one of them has the mouse.
    bool drag_ease_handles(Workspace& workspace, const Area& canvas, const Plot& plot, size_t component);

    Interval values_{0, 1}; // held during a drag, or it would run away with the key
    int dragged_handle_ = -1;
};

} // namespace hibana
