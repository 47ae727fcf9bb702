// A preset with the files that it refers to inside it.
#pragma once

#include "app/document/asset_paths.hpp"
#include "app/export/common/export.hpp"

namespace hibana {

// Replaces each placed preset with its emitters, and each path with a data: URI of the file, so that the preset loads
// from anywhere. Throws when a file is missing, or is not an image or a mesh.
EffectDesc embed_assets(EffectDesc desc, const std::filesystem::path& folder);

// Writes the preset with the files in options.folder embedded.
ExportReport export_pack(const EffectDesc& desc, const std::filesystem::path& file, const BuildOptions& options);

} // namespace hibana
