// The Export window. It fills the same settings as the commands do, and runs the same code.
// A change to them is an edit of the document, which keeps them.
#pragma once

#include "app/editor/state/workspace.hpp"

#include <memory>

namespace hibana {

class ExportDialog {
public:
    ExportDialog();
    ~ExportDialog(); // cancels an export that is under way

    // `view` is the scene pane's camera.
    void open(Workspace& workspace, const CameraDesc& view);

    // Each frame, outside other windows. The preview follows edits to the document.
    void draw(Workspace& workspace, const CameraDesc& view);

    bool is_open() const;
    bool busy() const;         // the preview is behind the settings
    bool is_animating() const; // the preview plays, or the progress bar moves

private:
    class Window;
    std::unique_ptr<Window> window_; // made when first opened, as it starts threads
};

} // namespace hibana
