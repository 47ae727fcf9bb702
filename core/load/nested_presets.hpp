// Presets placed inside a preset.
#pragma once

#include "core/load/build_asset.hpp"

namespace hibana {

inline constexpr size_t max_preset_nesting = 8;

// Turns each emitter that names a preset into a group, followed by that preset's emitters as "group/name". Its fields
// and waves come along under such names too, and its parameters are shared by name. `desc` must be valid, and stays so
// unless an error is added to `problems`.
void expand_nested_presets(EffectDesc& desc, const BuildOptions& options, Problems& problems);

} // namespace hibana
