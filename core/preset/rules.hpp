#pragma once

#include "core/preset/preset.hpp"

namespace hibana {

// What must hold between parameters, as opposed to each one's own limits.
void check_rules(const EffectDesc& desc, const Limits& limits, Problems& problems);

} // namespace hibana
