// Saving, restoring and hashing an instance's state.
#pragma once

#include "core/sim/instance_state.hpp"

namespace hibana {

uint64_t hash_state(const InstanceState& instance);

size_t saved_size(const InstanceState& instance);
void save_state(const InstanceState& instance, std::byte* buffer);

// False, with nothing changed, for a state that is damaged or was saved by another effect.
bool restore_state(InstanceState& instance, std::span<const std::byte> saved);

} // namespace hibana
