// The transport, the ruler, and tracks for the emitters and their keys; or the curve editor in their place.
#pragma once

#include "app/editor/panes/timeline/emitter_track.hpp"
#include "app/editor/panes/timeline/key_track.hpp"
#include "app/editor/panes/timeline/ruler.hpp"

namespace hibana {

class Timeline {
public:
    void draw(Workspace& workspace);

    bool show_curves = false;

private:
    void draw_tools(Workspace& workspace);
    void draw_tracks(Workspace& workspace, const Plot& scale, const TimeAxis& axis);
    void draw_curves(Workspace& workspace, const TimeAxis& axis);
    void choose_curve(Workspace& workspace);
    void draw_emitter_label(Workspace& workspace, const TreeRow& row, float width);
    void draw_animation_label(Workspace& workspace, KeyRef animation, int depth, float width);

    Ruler ruler_;
    EmitterTracks emitters_;
    KeyEditing keys_;
    CurveView curve_view_;
    bool showed_curves_ = false;
    KeyRef curve_;  // the animation in the curve editor
    Part revealed_; // the selection that was last scrolled into view
};

// Pauses, and moves by whole frames.
void step_frames(Player& player, int frames);

} // namespace hibana
