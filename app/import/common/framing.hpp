#pragma once

#include "app/import/common/importer.hpp"

namespace hibana {

// Plays a valid effect, and sets the preview's camera and times to show it. Returns whether there was anything to see.
bool frame_preview(EffectDesc& desc, const FramingHints& hints);

} // namespace hibana
