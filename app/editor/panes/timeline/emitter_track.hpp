// An emitter's lane in the timeline: when it is on, and its bursts.
#pragma once

#include "app/editor/panes/timeline/time_axis.hpp"
#include "app/editor/state/workspace.hpp"

namespace hibana {

class EmitterTracks {
public:
    // True while the lane is held somewhere that has nothing to drag.
    bool draw(Workspace& workspace, size_t index, const Area& lane, const TimeAxis& axis);

private:
    enum class DragTarget : uint8_t { nothing, delay, duration, burst };

    void grab(const EmitterDesc& emitter, size_t index, const TimeAxis& axis);
    void drag(EmitterDesc& emitter, const TimeAxis& axis) const;

    // As they were at the press.
    DragTarget target_ = DragTarget::nothing;
    size_t burst_ = 0;
    EmitterDesc grabbed_;
    double start_ = 0;
    std::vector<double> marks_;
};

} // namespace hibana
