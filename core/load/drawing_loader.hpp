#pragma once

#include "core/load/build_asset.hpp"

namespace hibana {

// Fills the asset's textures, meshes and batchers. False when options.progress gave up.
bool load_drawing(Asset& asset, const BuildOptions& options, Problems& problems);

} // namespace hibana
