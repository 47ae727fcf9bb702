#pragma once

#include "core/sim/instance_state.hpp"

namespace hibana {

// Carries a playing instance over to a fresh one of an edited effect.
void migrate(const InstanceState& old, InstanceState& instance);

} // namespace hibana
