// Turns a preset's texture references into textures, each kept once.
#pragma once

#include "core/assets/asset.hpp"
#include "core/assets/material.hpp"
#include "core/load/asset_file.hpp"

#include <map>

namespace hibana {

class TextureLoader {
public:
    TextureLoader(Asset& asset, const BuildOptions& options, Problems& problems)
        : asset_(asset), options_(options), problems_(problems) {}

    struct EmitterTextures {
        MaterialTextures particles, trails;
    };

    // An image that cannot be used adds a problem, and a built-in texture stands in.
    EmitterTextures load(const EmitterDesc& emitter);

private:
    // `layout` says how a field is to be painted.
    const hibana_texture* load(const EmitterDesc& emitter, std::string_view key, std::string_view source,
                               hibana_texture layout);
    const hibana_texture* load_image(std::string_view source, bool premultiplied, std::string path);
    const hibana_texture* keep_builtin(std::string_view name);
    const hibana_texture* keep_field(hibana_texture texture, std::string_view name, std::string path);
    const hibana_texture* keep_gradient(const Gradient& gradient);
    const hibana_texture* keep(hibana_texture texture);
    std::optional<Refusal> measure(hibana_texture& texture);
    void check_total_bytes(std::string path);

    Asset& asset_;
    const BuildOptions& options_;
    Problems& problems_;
    std::map<std::pair<std::string_view, bool>, const hibana_texture*> images_; // by source and premultiplication
    AssetFileReader files_{image_file, options_.limits.texture_bytes};
    uint64_t pixels_ = 0;
    uint64_t file_bytes_ = 0;
    uint64_t generated_bytes_ = 0;
    bool past_byte_limit_ = false;
};

} // namespace hibana
