// Placing an instance, and keeping the point that its positions are measured from near it.
#pragma once

#include "core/sim/instance_state.hpp"

namespace hibana {

// Works out SharedState::transform again from the game's transform, the scales and the anchor.
void update_transform(InstanceState& instance);

// Moves the anchor to the instance when they have drifted apart.
void follow_with_anchor(InstanceState& instance);

// Moves the instance and all its particles, which only takes moving the anchor.
void shift_world(InstanceState& instance, const glm::vec3& by);

} // namespace hibana
