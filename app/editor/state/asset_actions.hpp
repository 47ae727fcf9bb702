// Giving the draft's parameters image and mesh files, from the inspector or by a drop on the window.
#pragma once

#include "app/editor/state/workspace.hpp"

namespace hibana {

// Opens the file dialog for the texture or mesh parameter at `path`.
void ask_for_asset_file(Workspace& workspace, TextRole role, const std::string& path);

// Gives an image or a mesh to the selected emitter, or to a new one. False for any other kind of file.
bool take_dropped_asset(Workspace& workspace, const std::filesystem::path& file);

// If the draft gives the emitter another flipbook grid or atlas part, and its aspect was that of its image's frame,
// makes it that of the new frame.
void keep_aspect_of_frame(Workspace& workspace, const std::string& name);

// The emitter whose own texture this parameter is; null for any other.
EmitterDesc* emitter_textured_by(const Param& param, const Group& owner);

void set_flipbook_grid(EmitterDesc& emitter, uint32_t columns, uint32_t rows);

} // namespace hibana
