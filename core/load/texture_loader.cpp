#include "core/load/texture_loader.hpp"

#include "core/assets/asset.hpp"
#include "core/load/asset_file.hpp"
#include "core/noise/noise_rules.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>
#include <map>

namespace hibana {
namespace {

constexpr uint32_t field_texture_side = 256;
constexpr uint32_t largest_field_sheet = 1024;
constexpr uint32_t erosion_side = 128;

// All of one field's own settings but its name. An image counts by its pixels, wherever they came from.
void hash_settings(Hasher& hasher, const FieldDesc& field) {
    for (const Param& param : table_of<FieldDesc>().params)
        if (param.role != TextRole::name && param.role != TextRole::texture)
            hasher.text(write_value(param, param.in(&field)));
    hasher.number(field.pixels ? field.pixels->key : 0);
}

class TextureLoader {
public:
    TextureLoader(Asset& asset, const BuildOptions& options, Problems& problems)
        : asset_(asset), options_(options), problems_(problems) {}

    Asset::Material material(const EmitterProgram& emitter) {
        const EmitterDesc& desc = *emitter.desc;
        Asset::Material material;
        if (desc.draw != DrawAs::none)
            material.sprite = load(emitter, desc.texture, "texture", desc.draw != DrawAs::ribbon);
        if (desc.trail.duration > 0) material.trail = load(emitter, desc.trail.texture, "trail.texture", false);
        if (!desc.erosion.field.empty()) {
            hibana_texture texture{.width = erosion_side, .height = erosion_side, .grey = true};
            material.erosion = keep_field(std::move(texture), desc.erosion.field);
        }
        return material;
    }

private:
    const hibana_texture* load(const EmitterProgram& emitter, std::string_view source, std::string_view key,
                               bool for_sprites) {
        const EmitterDesc& desc = *emitter.desc;
        if (source.starts_with(builtin_prefix)) return keep_builtin(source.substr(builtin_prefix.size()));
        if (source.starts_with(field_prefix))
            return keep_field(field_sheet(emitter, for_sprites), source.substr(field_prefix.size()));

        const bool premultiplied = key == "texture" && desc.texture_premultiplied;
        const hibana_texture*& known = images_[{source, premultiplied}];
        if (known) return known;
        AssetFile file = files_.read(source, options_);
        hibana_texture texture{.name = std::move(file.name),
                               .kind = file.external ? HIBANA_TEXTURE_EXTERNAL : HIBANA_TEXTURE_ENCODED,
                               .premultiplied = premultiplied,
                               .encoded = std::move(file.bytes)};
        std::optional<Refusal> refusal = std::move(file.refusal);
        if (!refusal && texture.kind == HIBANA_TEXTURE_ENCODED) refusal = measure(texture);
        if (!refusal) {
            texture.key =
                Hasher().text(texture.encoded.empty() ? texture.name : texture.encoded).number(premultiplied).value();
            return known = keep(std::move(texture));
        }
        problems_.push_back({options_.replace_bad_textures ? ProblemCode::texture_replaced : refusal->code,
                             join_path("emitters." + desc.name, key), std::move(refusal->message)});
        return keep_builtin("glow");
    }

    static hibana_texture field_sheet(const EmitterProgram& emitter, bool for_sprites) {
        hibana_texture texture;
        if (for_sprites) {
            texture.columns = static_cast<uint32_t>(emitter.desc->flipbook.columns);
            texture.rows = static_cast<uint32_t>(emitter.desc->flipbook.rows);
            texture.frames = emitter.frames;
            texture.fade = emitter.desc->texture_fade;
        }
        const uint32_t cell =
            std::min(field_texture_side, std::bit_floor(largest_field_sheet / std::max(texture.columns, texture.rows)));
        texture.width = cell * texture.columns;
        texture.height = cell * texture.rows;
        return texture;
    }

    const hibana_texture* keep_builtin(std::string_view name) {
        const BuiltinTexture* builtin = find_builtin_texture(name);
        hibana_texture texture{.name = std::string(builtin_prefix).append(name),
                               .width = builtin->width,
                               .height = builtin->height,
                               .builtin = builtin};
        texture.key = Hasher().text(texture.name).value();
        return keep(std::move(texture));
    }

    const hibana_texture* keep_field(hibana_texture texture, std::string_view name) {
        const Program& program = asset_.program;
        texture.name = std::string(field_prefix).append(name);
        texture.field = &program.fields[static_cast<size_t>(index_of(program.desc.fields, name))];
        Hasher hasher;
        hash_settings(hasher, texture.field->desc());
        for (const FieldDesc* source : sources_of(texture.field->desc(), program.desc.fields))
            hash_settings(hasher, *source);
        texture.key = hasher.number(texture.columns)
                          .number(texture.rows)
                          .number(texture.frames)
                          .number(texture.fade)
                          .number(texture.grey)
                          .value();
        return keep(std::move(texture));
    }

    const hibana_texture* keep(hibana_texture texture) {
        for (const hibana_texture& kept : asset_.textures)
            if (kept.key == texture.key) return &kept;
        return &asset_.textures.emplace_back(std::move(texture));
    }

    std::optional<Refusal> measure(hibana_texture& texture) {
        const ImageSize size = image_size(texture.encoded);
        if (size.width == 0)
            return Refusal{ProblemCode::texture_damaged,
                           in_quotes(texture.name) + " is not a PNG or JPEG image; save it as one"};
        if (std::max(size.width, size.height) > options_.limits.texture_side)
            return Refusal{ProblemCode::limit, "the image is " + std::to_string(size.width) + "x" +
                                                   std::to_string(size.height) + ", and the limit is " +
                                                   std::to_string(options_.limits.texture_side) +
                                                   " pixels a side; scale it down"};
        const uint64_t pixels = uint64_t{size.width} * size.height;
        if (pixels > max_texture_pixels - pixels_)
            return Refusal{ProblemCode::limit, "with this image the textures pass the limit of " +
                                                   std::to_string(max_texture_pixels) + " pixels; scale some down"};
        texture.width = size.width;
        texture.height = size.height;
        pixels_ += pixels;
        return std::nullopt;
    }

    Asset& asset_;
    const BuildOptions& options_;
    Problems& problems_;
    std::map<std::pair<std::string_view, bool>, const hibana_texture*> images_; // by source and premultiplication
    AssetFileReader files_{image_file, options_.limits.texture_bytes};
    uint64_t pixels_ = 0;
};

} // namespace

void load_textures(Asset& asset, const BuildOptions& options, Problems& problems) {
    TextureLoader loader(asset, options, problems);
    asset.materials.reserve(asset.program.emitters.size());
    for (const EmitterProgram& emitter : asset.program.emitters) asset.materials.push_back(loader.material(emitter));
}

} // namespace hibana
