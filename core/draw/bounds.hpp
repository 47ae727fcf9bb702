#pragma once

#include "core/assets/asset.hpp"
#include "core/draw/batcher.hpp"

namespace hibana {

// As hibana_instance_bounds. The simulation plays the asset's program.
BoundingBox bounds_of(const Asset& asset, const Simulation& simulation);

} // namespace hibana
