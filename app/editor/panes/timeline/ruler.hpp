// The timeline's ruler: the stretch of time on show, the loop's range and the stop time. In played seconds.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/plot.hpp"
#include "app/editor/widgets/widgets.hpp"

namespace hibana {

class Ruler {
public:
    // Takes a line of this width, and returns its scale.
    Plot draw(Workspace& workspace, float width);

    // Zooms and pans by the mouse over `region`. Where the wheel alone scrolls, zooming needs Ctrl.
    void navigate(const Plot& scale, const Box& region, bool wheel_scrolls);

    void scrub(Player& player, const Plot& scale) const;
    void fit() { zoomed_ = false; }
    bool is_zoomed() const { return zoomed_; }

private:
    enum class DragTarget : uint8_t { playhead, loop_start, loop_end, stop };

    void follow_playhead(const Workspace& workspace);
    void drag(Workspace& workspace, const Area& hit, const Plot& scale);

    Interval shown_;
    bool zoomed_ = false; // otherwise it shows the timeline's length, a page at a time
    bool panning_ = false;
    double followed_time_ = 0;
    uint64_t document_ = 0;
    DragTarget target_ = DragTarget::playhead;
};

} // namespace hibana
