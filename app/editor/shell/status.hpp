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

void draw_status_line(const Workspace& workspace, const Box& box, double frame_milliseconds);

// True while there is one.
bool draw_prompt(Workspace& workspace);

} // namespace hibana
