#pragma once

#include "core/load/build_asset.hpp"
#include "core/sim/program.hpp"

namespace hibana {

// Gives the emitters the meshes and images on which their particles are born. One that cannot be used adds a problem.
void load_shape_sources(Program& program, const BuildOptions& options, Problems& problems);

} // namespace hibana
