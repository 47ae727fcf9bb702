// Scenery is the emitters that only previews show, such as the stones round a fire.
#pragma once

#include "core/desc/effect_desc.hpp"

namespace hibana {

// Leaves of scenery, and of all that is under it, only disabled emitters that name no file. They keep their names, so
// that a game which names one still works. Every effect is built this way.
void remove_scenery(EffectDesc& desc);

// For a preview: makes the scenery ordinary emitters, unless preview.scenery is off. That of placed presets stays out.
EffectDesc with_scenery(EffectDesc desc);

} // namespace hibana
