#include "app/editor/inspector/asset_thumbnails.hpp"

#include "app/editor/widgets/widgets.hpp"
#include "app/mesh/mesh_picture.hpp"
#include "app/preview/texture_image.hpp"
#include "core/base/hash.hpp"
#include "core/load/mesh_loader.hpp"

namespace hibana {
namespace {

constexpr uint32_t mesh_thumbnail_side = 128;
constexpr uint32_t largest_texture_thumbnail = 512;

// Keeps every so many pixels, so that the upload is quick.
Image thinned(Image image) {
    const uint32_t step = (std::max(image.width, image.height) - 1) / largest_texture_thumbnail + 1;
    if (step == 1) return image;
    Image small(std::max(image.width / step, 1u), std::max(image.height / step, 1u));
    for (uint32_t y = 0; y < small.height; ++y)
        for (uint32_t x = 0; x < small.width; ++x) std::copy_n(image.pixel(x * step, y * step), 4, small.pixel(x, y));
    return small;
}

// These load as an emitter does, so they show what would be drawn. The scene reports what is wrong with a file.
Image texture_thumbnail(const std::string& reference, std::vector<FieldDesc> fields, const BuildOptions& options) {
    EffectDesc lone;
    lone.fields = std::move(fields);
    lone.emitters = {with_drawing({.name = "lone"}, {.texture = reference})};
    const BuiltEffect built = build_effect(lone, options);
    const hibana_texture* texture = hibana_effect_texture(built.effect.get(), 0);
    try {
        return texture ? thinned(decode_texture(texture)) : Image(1, 1);
    } catch (const std::runtime_error&) {
        return {1, 1};
    }
}

Image mesh_thumbnail(const std::string& reference, const BuildOptions& options) {
    std::deque<hibana_mesh> meshes;
    Problems problems;
    return mesh_picture(*MeshLoader(meshes, options, problems).load(reference, {}), mesh_thumbnail_side);
}

} // namespace

void AssetThumbnails::draw(Workspace& workspace, TextRole role, const std::string& reference, const Box& box) {
    Thumbnail& thumbnail = thumbnails_[Hasher().text(reference).number(static_cast<int>(role)).value()];
    if (thumbnail.job.valid() && thumbnail.job.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        thumbnail.job = {};
        const Image image = std::move(*thumbnail.made);
        const bool is_tiny = std::max(image.width, image.height) <= 64; // pixel art, most likely
        thumbnail.picture.upload(image, is_tiny && !reference.starts_with(builtin_prefix) ? Picture::Filter::blocky
                                                                                          : Picture::Filter::reduced);
    }

    const bool of_field = reference.starts_with(field_prefix);
    const uint64_t revision = reference.starts_with(builtin_prefix) ? 0 : workspace.preview.texture_revision();
    const bool stale = thumbnail.revision != revision || (of_field && thumbnail.fields != workspace.draft.fields);
    if (stale && !thumbnail.job.valid()) {
        thumbnail.revision = revision;
        if (of_field) thumbnail.fields = workspace.draft.fields;
        thumbnail.made = std::make_shared<Image>(1, 1);
        thumbnail.job = workspace.preview.side_worker.run(
            [made = thumbnail.made, role, reference, fields = thumbnail.fields, options = workspace.preview.build] {
                *made = role == TextRole::mesh ? mesh_thumbnail(reference, options)
                                               : texture_thumbnail(reference, fields, options);
            });
    }
    if (thumbnail.job.valid()) unfinished_frame_ = ImGui::GetFrameCount();

    fill_box(box, palette::gap, 3);
    thumbnail.picture.draw_fitted(box.inset(1));
}

bool AssetThumbnails::busy() const { return unfinished_frame_ == ImGui::GetFrameCount(); }

} // namespace hibana
