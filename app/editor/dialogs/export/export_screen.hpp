// What the editor has on show, for an export to start from.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/export/export_request.hpp"

namespace hibana {

struct ExportScreen {
    std::optional<CameraDesc> camera; // when the view has been moved from the preset's
    std::optional<Interval> loop;     // the timeline's, while that is on
    std::vector<bool> visible;        // for each emitter
    double clock = 0;                 // of fields and waves
    Part selected;

    // `view` is the scene pane's camera.
    static ExportScreen of(const Workspace& workspace, const CameraDesc& view);

    bool hides_emitters() const { return std::find(visible.begin(), visible.end(), false) != visible.end(); }

    // The preset's saved settings, with what is on show in place of those that it concerns.
    ExportRequest first_request(const EffectDesc& desc) const;

    // Hidden emitters still play, for the sake of their children and sub-emitters.
    void leave_out_hidden(EffectDesc& desc) const;
};

} // namespace hibana
