// The title, the banner of problems, the status line and prompts.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/box.hpp"

namespace hibana {

// The file's name, with a mark while there are unsaved changes.
std::string document_title(const Document& document);
void draw_document_title(const Document& document); // in the rest of the menu bar

// Across the top of `room`, for as long as the file or a texture is broken. Returns the height taken.
float draw_problems(const Workspace& workspace, const Box& room);

// The notice, a progress bar for slow work, and the particle count.
class StatusLine {
public:
    // `drawing` says that the scene's picture is out of date.
    void draw(const Workspace& workspace, bool drawing, const Box& box, double frame_milliseconds);

private:
    float draw_activity(const Player& player, bool drawing, const Box& room); // returns the width taken

    double idle_at_ = 0; // ImGui's time when there was last nothing to wait for
    uint64_t revision_ = 0;
};

// True while there is one.
bool draw_prompt(Workspace& workspace);

} // namespace hibana
