#pragma once

#include "app/editor/panes/scene/viewport.hpp"

namespace hibana {

// The swirling air round an emitter, as arrows.
void draw_turbulence(const EffectDesc& effect, const EmitterDesc& emitter, const Viewport& viewport,
                     const CameraDesc& camera, double clock);

} // namespace hibana
