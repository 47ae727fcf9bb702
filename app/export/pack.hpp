// Keeps a preset's image files within reach when the preset goes somewhere else.
#pragma once

#include "app/export/common/export.hpp"

namespace hibana {

// Rewrites texture paths that start in the folder `from` so that they name the same files from `to`.
// Absolute paths become relative too. An empty folder means the working directory. Never fails: the
// files need not exist.
EffectDesc rebase_textures(EffectDesc desc, const std::filesystem::path& from, const std::filesystem::path& to);

// Replaces each texture path with a data: URI of the file, so that the preset loads from anywhere.
// Throws when a file is missing, or is neither a PNG nor a JPEG.
EffectDesc embed_textures(EffectDesc desc, const std::filesystem::path& folder);

// The texture paths that the preset depends on, each once.
std::vector<std::string> texture_files(EffectDesc desc);

// Writes the preset with the textures in options.folder embedded.
ExportReport export_pack(const EffectDesc& desc, const std::filesystem::path& file, const BuildOptions& options);

} // namespace hibana
