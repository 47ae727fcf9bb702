// What the formats that hold exactly one emitter share.
#pragma once

#include "app/import/common/importer.hpp"
#include "app/import/common/settings.hpp"

namespace hibana {

// maxParticles as a capacity.
int convert_capacity(SourceSettings& settings);

// Applies the options' rate and burst, and warns of the settings that were never read.
Conversion single_emitter_effect(EmitterDesc emitter, EffectMode mode, SourceSettings& settings,
                                 const ImportOptions& options);

} // namespace hibana
