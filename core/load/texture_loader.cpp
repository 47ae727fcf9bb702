#include "core/load/texture_loader.hpp"

#include "core/noise/flatness.hpp"
#include "core/noise/noise_rules.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace hibana {
namespace {

constexpr uint32_t field_texture_side = 256;
constexpr uint32_t largest_field_sheet = 1024;
constexpr uint32_t erosion_side = 128;
constexpr uint32_t gradient_width = 256;

// All of one field's own settings but its name. An image counts by its pixels, wherever they came from.
void hash_settings(Hasher& hasher, const FieldDesc& field) {
    for (const Param& param : table_of<FieldDesc>().params)
        if (param.role != TextRole::name && param.role != TextRole::texture)
            hasher.text(write_value(param, param.in(&field)));
    hasher.number(field.pixels ? field.pixels->key : 0);
}

hibana_texture field_sheet(const FlipbookDesc& book, float fade) {
    const auto columns = static_cast<uint32_t>(book.columns), rows = static_cast<uint32_t>(book.rows);
    const uint32_t cell = std::min(field_texture_side, std::bit_floor(largest_field_sheet / std::max(columns, rows)));
    return {.width = cell * columns,
            .height = cell * rows,
            .columns = columns,
            .rows = rows,
            .frames = static_cast<uint32_t>(book.first + book.frame_count()),
            .fade = fade};
}

std::string path_in(const EmitterDesc& emitter, std::string_view key) {
    return join_path("emitters." + emitter.name, key);
}

} // namespace

TextureLoader::EmitterTextures TextureLoader::load(const EmitterDesc& emitter) {
    const bool drawn = emitter.draw != DrawAs::none, apart = drawn && emitter.draw != DrawAs::ribbon;
    const bool trails = emitter.trail.duration > 0;
    EmitterTextures loaded;
    if (drawn)
        loaded.particles.color = load(emitter, "texture", emitter.texture,
                                      apart ? field_sheet(emitter.flipbook, emitter.texture_fade) : field_sheet({}, 0));
    if (trails) loaded.trails.color = load(emitter, "trail.texture", emitter.trail.texture, field_sheet({}, 0));
    if (apart && !emitter.erosion.field.empty())
        loaded.particles.erosion = keep_field({.width = erosion_side, .height = erosion_side, .grey = true},
                                              emitter.erosion.field, path_in(emitter, "erosion.field"));
    if (!drawn && !trails) return loaded;

    if (!emitter.second_texture.texture.empty())
        loaded.particles.second = loaded.trails.second =
            load(emitter, "second_texture.texture", emitter.second_texture.texture,
                 {.width = field_texture_side, .height = field_texture_side, .directions = true});
    if (!emitter.texture_gradient.keys.empty())
        loaded.particles.gradient = loaded.trails.gradient = keep_gradient(emitter.texture_gradient);
    return loaded;
}

const hibana_texture* TextureLoader::load(const EmitterDesc& emitter, std::string_view key, std::string_view source,
                                          hibana_texture layout) {
    if (source.starts_with(builtin_prefix)) return keep_builtin(source.substr(builtin_prefix.size()));
    if (source.starts_with(field_prefix))
        return keep_field(std::move(layout), source.substr(field_prefix.size()), path_in(emitter, key));
    return load_image(source, key == "texture" && emitter.texture_premultiplied, path_in(emitter, key));
}

const hibana_texture* TextureLoader::load_image(std::string_view source, bool premultiplied, std::string path) {
    const hibana_texture*& known = images_[{source, premultiplied}];
    if (known) return known;
    AssetFile file = files_.read(source, options_);
    hibana_texture texture{.name = std::move(file.name),
                           .kind = file.external ? HIBANA_TEXTURE_EXTERNAL : HIBANA_TEXTURE_ENCODED,
                           .premultiplied = premultiplied,
                           .encoded = std::move(file.bytes)};
    std::optional<Refusal> refusal = std::move(file.refusal);
    if (!refusal && texture.kind == HIBANA_TEXTURE_ENCODED) refusal = measure(texture);
    if (refusal) {
        problems_.push_back({options_.replace_bad_textures ? ProblemCode::texture_replaced : refusal->code,
                             std::move(path), std::move(refusal->message)});
        return keep_builtin("glow");
    }
    check_total_bytes(std::move(path));
    texture.key = Hasher().text(texture.encoded.empty() ? texture.name : texture.encoded).number(premultiplied).value();
    return known = keep(std::move(texture));
}

const hibana_texture* TextureLoader::keep_builtin(std::string_view name) {
    const BuiltinTexture* builtin = find_builtin_texture(name);
    hibana_texture texture{.name = std::string(builtin_prefix).append(name),
                           .width = builtin->width,
                           .height = builtin->height,
                           .builtin = builtin,
                           .target = asset_.program.target};
    texture.key = Hasher().text(texture.name).value();
    return keep(std::move(texture));
}

const hibana_texture* TextureLoader::keep_field(hibana_texture texture, std::string_view name, std::string path) {
    const Program& program = asset_.program;
    texture.name = std::string(field_prefix).append(name);
    texture.field = &program.fields[static_cast<size_t>(index_of(program.desc.fields, name))];
    Hasher hasher;
    hash_settings(hasher, texture.field->desc());
    for (const FieldDesc* source : sources_of(texture.field->desc(), program.desc.fields))
        hash_settings(hasher, *source);
    hasher.number(texture.columns).number(texture.rows).number(texture.frames).number(texture.fade);
    texture.key = hasher.number(texture.grey).number(texture.directions).value();

    const size_t known = asset_.textures.size();
    const hibana_texture* kept = keep(std::move(texture));
    if (asset_.textures.size() > known) {
        generated_bytes_ += uint64_t{4} * kept->width * kept->height;
        const std::string reason = why_flat(*kept->field, {kept->width / kept->columns, kept->height / kept->rows});
        if (!reason.empty()) problems_.push_back({ProblemCode::flat_texture, path, reason});
    }
    check_total_bytes(std::move(path));
    return kept;
}

const hibana_texture* TextureLoader::keep_gradient(const Gradient& gradient) {
    const uint64_t key =
        Hasher().text("gradient:").bytes(gradient.keys.data(), std::span(gradient.keys).size_bytes()).value();
    return keep({.name = "gradient:", .key = key, .width = gradient_width, .height = 1, .gradient = &gradient});
}

const hibana_texture* TextureLoader::keep(hibana_texture texture) {
    for (const hibana_texture& kept : asset_.textures)
        if (kept.key == texture.key) return &kept;
    return &asset_.textures.emplace_back(std::move(texture));
}

std::optional<Refusal> TextureLoader::measure(hibana_texture& texture) {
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
    file_bytes_ += texture.encoded.size();
    return std::nullopt;
}

// Presets of version 1.0 could pass the default limit, so that is only a warning.
void TextureLoader::check_total_bytes(std::string path) {
    const uint64_t limit = options_.limits.texture_bytes;
    if (file_bytes_ + generated_bytes_ <= limit || std::exchange(past_byte_limit_, true)) return;
    problems_.push_back(
        {limit < Limits{}.texture_bytes ? ProblemCode::limit : ProblemCode::costly, std::move(path),
         "with this one the textures, counting those made from fields, pass the limit of " + std::to_string(limit) +
             " bytes; let emitters share one by giving them the same field, flipbook and texture_fade"});
}

} // namespace hibana
