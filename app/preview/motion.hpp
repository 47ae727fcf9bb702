// Plays an instance along the preview's motion path, alike in the editor and in every command.
#pragma once

#include "core/desc/effect_desc.hpp"

#include <hibana/hibana.hpp>

namespace hibana {

// Where the preview has the instance at `time`. Paths of a 2D effect lie in the xy plane.
glm::mat4 motion_transform(const MotionDesc& motion, EffectMode mode, double time);

// Shows the moment `time`: plays on from where the instance is, or from the start if that is later.
// Along a path it moves tick by tick, so the result does not depend on the calls that led there. Keep
// your own clock and pass it here each frame.
hibana_status play_to(Instance& instance, const EffectDesc& desc, double time);

} // namespace hibana
