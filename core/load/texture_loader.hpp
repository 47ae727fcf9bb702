#pragma once

#include "core/load/build_asset.hpp"

namespace hibana {

// Fills the asset's textures and materials.
void load_textures(Asset& asset, const BuildOptions& options, Problems& problems);

} // namespace hibana
