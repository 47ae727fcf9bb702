// The state that the panes of one window share, and the way in which their edits reach the document.
#pragma once

#include "app/document/settings.hpp"
#include "app/editor/state/layer_solo.hpp"
#include "app/editor/state/live_preview.hpp"
#include "app/editor/state/messages.hpp"
#include "app/editor/state/selection.hpp"
#include "app/editor/state/visibility.hpp"

#include <utility>

namespace hibana {

class Workspace {
public:
    Workspace(Settings remembered, BuildOptions build) : settings(std::move(remembered)), preview(std::move(build)) {}

    Settings settings;
    Document document;
    LivePreview preview;
    Selection selection;
    Visibility visibility;
    LayerSolo layer_solo;
    Messages messages;

    // Set to have the timeline open its curve editor on this animation; `key` is not used.
    std::optional<KeyRef> curve_request;

    // Panes change this freely; commit() then makes that an edit of the document, or takes it back.
    EffectDesc draft;

    void open(Document opened);
    uint64_t documents_opened() const { return documents_opened_; }

    // For changes to the draft that would move what a pane is still looking at. They run in commit().
    void later(std::function<void()> change) { pending_.push_back(std::move(change)); }
    void commit();

    // In the draft. Null when no emitter is selected, or the effect has no field or wave.
    EmitterDesc* selected_emitter();
    FieldDesc* shown_field();
    WaveDesc* shown_wave();

    // The playhead as a time of each emitter's keys.
    std::vector<double> key_times() const;

private:
    std::vector<std::function<void()>> pending_;
    uint64_t documents_opened_ = 0;
};

} // namespace hibana
