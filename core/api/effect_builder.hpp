// An effect's handle straight from a description, for the editor and the commands.
#pragma once

#include "core/load/build_asset.hpp"

#include <hibana/hibana.hpp>

namespace hibana {

struct BuiltEffect {
    Effect effect; // empty when any problem is an error
    Problems problems;
};

// Validates, loads the textures and compiles.
BuiltEffect build_effect(const EffectDesc& desc, const BuildOptions& options = {});

} // namespace hibana
