// A preset with the files that it refers to inside it.
#pragma once

#include "app/document/asset_paths.hpp"
#include "app/export/common/export.hpp"

namespace hibana {

// Replaces each texture path with a data: URI of the file, so that the preset loads from anywhere.
// Throws when a file is missing, or is neither a PNG nor a JPEG.
EffectDesc embed_textures(EffectDesc desc, const std::filesystem::path& folder);

// Writes the preset with the textures in options.folder embedded.
ExportReport export_pack(const EffectDesc& desc, const std::filesystem::path& file, const BuildOptions& options);

} // namespace hibana
