// The files that a preset refers to: images, meshes and other presets.
#pragma once

#include "app/common/output_file.hpp"
#include "core/preset/preset.hpp"

#include <functional>

namespace hibana {

// Gets the parameter's text, that as the runtime reads it, and the parameter's path.
using AssetFileVisitor =
    std::function<void(std::string& reference, const std::filesystem::path& file, const std::string& path)>;
void for_each_asset_file(EffectDesc& desc, const AssetFileVisitor& visit);

// How a preset in `folder` names this file: by a relative path where there is one.
std::string reference_to(const std::filesystem::path& file, const std::filesystem::path& folder);

// Rewrites paths that start in the folder `from` so that they name the same files from `to`. Absolute paths become
// relative too. An empty folder means the working directory. Never fails: the files need not exist.
EffectDesc rebase_assets(EffectDesc desc, const std::filesystem::path& from, const std::filesystem::path& to);

// Each once, as the preset has them.
std::vector<std::string> asset_files(EffectDesc desc);

void protect_assets(ProtectedInputs& inputs, EffectDesc desc, const std::filesystem::path& folder);

} // namespace hibana
