// The draft's fields as the editor shows them.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/preview/plane_sampler.hpp"

namespace hibana {

// The field's whole picture at the playhead: repeating as the effect does, and with the images that have loaded so far.
PlaneRequest previewed_field(const Workspace& workspace, const FieldDesc& field);

// The stack with only its solo layer, where it has one.
FieldDesc with_solo(const Workspace& workspace, FieldDesc field);

} // namespace hibana
