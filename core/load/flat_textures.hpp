#pragma once

#include "core/load/build_asset.hpp"

namespace hibana {

// Warns of each texture whose field is flat at the size that it is painted.
void check_flat_textures(const Asset& asset, Problems& problems);

} // namespace hibana
