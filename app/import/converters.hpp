// The steps from a file's settings to a finished description.
#pragma once

#include "app/import/import.hpp"
#include "app/import/settings.hpp"

namespace hibana {

// One emitter's worth of settings. Values may still lie outside the parameters' limits.
EmitterDesc convert_designer(SourceSettings& settings, const ImportOptions& options); // .pex and .plist
EmitterDesc convert_xna(SourceSettings& settings, const ImportOptions& options);

// Sets the blend mode nearest to the file's two OpenGL factors, adjusting colours to suit.
// Returns whether the source factor is the sprite's alpha.
bool convert_blend_factors(SourceSettings& settings, EmitterDesc& emitter);

// maxParticles as a capacity.
int convert_capacity(SourceSettings& settings);

// Brings each number within its parameter's limits, with a warning for each that was not.
void clamp_to_limits(EffectDesc& desc, std::vector<std::string>& warnings);

// Plays a valid one-emitter effect, and sets the preview's camera and times to show it.
// Returns whether there was anything to see.
bool frame_preview(EffectDesc& desc, double scale);

// To six digits, so that 0.99 - 0.13 is saved as 0.86.
float tidy(double value);

// In either order.
Range range_between(double a, double b);

} // namespace hibana
