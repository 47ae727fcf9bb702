// Transport, ruler, and a track for each emitter.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/plot.hpp"
#include "app/editor/widgets/widgets.hpp"

namespace hibana {

class Timeline {
public:
    void draw(Workspace& workspace);

private:
    enum class DragTarget : uint8_t { playhead, loop_start, loop_end, span, span_end, burst };

    void draw_ruler(Workspace& workspace, const Area& hit, const Plot& scale);
    void draw_track(Workspace& workspace, size_t index, const Plot& scale);
    void drag_track(EmitterDesc& emitter, const Area& hit, const Plot& scale);
    void scrub(Player& player, const Area& hit, const Plot& scale);

    Interval page_; // an endless effect plays on past the timeline's length, a page at a time
    DragTarget drag_target_ = DragTarget::playhead;
    size_t burst_ = 0;
    float grabbed_value_ = 0;
};

// Pauses, and moves by whole frames.
void step_frames(Player& player, int frames);

} // namespace hibana
