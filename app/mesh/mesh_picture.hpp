#pragma once

#include "app/common/image.hpp"
#include "core/assets/mesh.hpp"

namespace hibana {

// The mesh, lit and seen from above and to one side, on a transparent square. Needs no OpenGL, so any thread can make
// it.
Image mesh_picture(const hibana_mesh& mesh, uint32_t side);

} // namespace hibana
