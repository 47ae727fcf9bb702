#pragma once

#include "core/preset/preset.hpp"

namespace hibana {

// That the emitter's keyframes, waves, parameters and target fit the settings that they drive.
void check_drivers(const EmitterDesc& emitter, const EffectDesc& effect, Problems& problems);

} // namespace hibana
