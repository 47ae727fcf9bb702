// Decodes the images whose pixels decide results, such as where particles are born. Images that are only drawn stay
// encoded: see texture_loader.hpp.
#pragma once

#include "core/base/pixels.hpp"
#include "core/load/asset_file.hpp"

#include <map>

namespace hibana {

class PixelLoader {
public:
    PixelLoader(const BuildOptions& options, Problems& problems) : options_(options), problems_(problems) {}

    // `reference` is a path, a data: URI or builtin:NAME, and has passed validation. Null for an image that cannot be
    // used, which adds a problem at the parameter `path`: only a warning with options.replace_bad_textures.
    std::shared_ptr<const Pixels> load(const std::string& reference, std::string path);

private:
    std::optional<Refusal> read(std::string_view reference, Pixels& pixels);

    const BuildOptions& options_;
    Problems& problems_;
    AssetFileReader files_{image_file, options_.limits.texture_bytes};
    uint64_t pixel_count_ = 0;
    std::map<std::string, std::shared_ptr<const Pixels>> loaded_; // by reference
};

} // namespace hibana
