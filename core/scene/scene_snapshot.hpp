// Saving, restoring and hashing a whole scene.
#pragma once

#include "core/scene/scene.hpp"

namespace hibana {

uint64_t hash_scene(const EffectScene& scene);

// Returns the size, and writes nothing when `buffer` is null.
size_t save_scene(const EffectScene& scene, std::byte* buffer);

// False, with nothing changed, for a state that is damaged or needs what the scene does not have.
bool restore_scene(EffectScene& scene, std::span<const std::byte> saved);

} // namespace hibana
