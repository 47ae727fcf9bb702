// An effect as a sprite sheet with its atlas, as numbered frames, or as an animated WebP.
#pragma once

#include "app/export/bake/bake_plan.hpp"

namespace hibana {

// Throws BadSettings for what is impossible whatever the effect is.
void check_bake_settings(const BakeSettings& settings, const std::filesystem::path& file);

// Says what export_bake would write, or throws BadSettings if there would be too much. Draws nothing.
ExportReport check_bake(const BakePlan& plan, const BakeSettings& settings, const std::filesystem::path& file);

// No file is touched until all are ready. Makes an OpenGL context, so the calling thread must not have one.
ExportReport export_bake(const EffectDesc& desc, const BakeSettings& settings, const std::filesystem::path& file,
                         const ExportJob& job);

} // namespace hibana
