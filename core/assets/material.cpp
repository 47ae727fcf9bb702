#include "core/assets/material.hpp"

#include "core/assets/texture.hpp"

namespace hibana {
namespace {

FlipbookDesc flipbook_of(const DrawingDesc& desc, Material::Use use) {
    FlipbookDesc book = use == Material::Use::trails || desc.draw == DrawAs::ribbon ? FlipbookDesc{} : desc.flipbook;
    book.frames = book.frame_count();
    return book;
}

// Geometry whose coordinates stay between 0 and 1 is clamped, or the far edge would bleed into the near one.
bool wraps_texture(const DrawingDesc& desc, Material::Use use, const UvDesc& uv) {
    if (uv.shifts() || uv.tiling != glm::vec2(1)) return true;
    if (use == Material::Use::trails) return desc.trail.tile_length > 0;
    return desc.draw == DrawAs::mesh || (desc.draw == DrawAs::ribbon && desc.ribbon.tile_length > 0);
}

uint32_t features_of(const hibana_material& material, const UvDesc& uv, bool wraps) {
    const auto flag = [](bool used, hibana_feature feature) { return used ? uint32_t{feature} : 0; };
    const bool placed =
        wraps || uv.swap || uv.rect_origin != glm::vec2(0) || uv.rect_size != glm::vec2(1) || material.first_frame > 0;
    return flag(placed, HIBANA_FEATURE_UV) | flag(material.nearest, HIBANA_FEATURE_NEAREST) |
           flag(material.cull, HIBANA_FEATURE_CULL) | flag(material.second_texture, HIBANA_FEATURE_SECOND_TEXTURE) |
           flag(material.gradient, HIBANA_FEATURE_GRADIENT) |
           flag(material.alpha_cutoff > 0, HIBANA_FEATURE_ALPHA_CUTOFF) |
           flag(material.edge_fade > 0 || material.face_fade > 0, HIBANA_FEATURE_VIEW_FADE) |
           flag(material.lighting > 0, HIBANA_FEATURE_LIGHTING);
}

} // namespace

Material::Material(const DrawingDesc& drawing, Use use, const MaterialTextures& loaded)
    : desc(drawing), uv(use == Use::trails ? desc.trail.uv : desc.uv), textures(loaded),
      flipbook(flipbook_of(desc, use)), has_hue(textures.gradient || !textures.color->is_grey()) {
    const bool wraps = wraps_texture(desc, use, uv);
    const bool solid = use == Use::particles && (desc.draws_shapes() || desc.draw == DrawAs::mesh);
    const SecondTextureDesc& second = desc.second_texture;
    extras = {.struct_size = sizeof extras,
              .nearest = desc.filter == Filter::nearest,
              .cull = static_cast<uint32_t>(solid ? desc.cull : Cull::none),
              .wrap = static_cast<uint32_t>(wraps ? uv.wrap : Wrap::clamp),
              .uv_swap = uv.swap,
              .first_frame = static_cast<uint32_t>(flipbook.first),
              .uv_tiling = {uv.tiling.x, uv.tiling.y},
              .uv_rect = {uv.rect_origin.x, uv.rect_origin.y, uv.rect_size.x, uv.rect_size.y},
              .second_texture = textures.second,
              .gradient = textures.gradient,
              .second_tiling = {second.tiling.x, second.tiling.y},
              .mask = second.mask,
              .distortion = second.distortion,
              .alpha_cutoff = desc.alpha_cutoff,
              .edge_fade = desc.edge_fade,
              .face_fade = desc.face_fade,
              .lighting = desc.lighting,
              .haze = desc.haze.strength,
              .haze_normal_map = desc.haze.normal_map};
    features = features_of(extras, uv, wraps);
}

void Material::shade(hibana_batch& batch) const {
    batch.texture = textures.color;
    batch.erosion_texture = textures.erosion;
    batch.erosion_softness = desc.erosion.softness;
    batch.soft_distance = desc.soft_distance;
    batch.blend = static_cast<uint32_t>(desc.blend);
    batch.depth_test = desc.depth_test;
    batch.depth_write = desc.depth_write;
    batch.columns = static_cast<uint32_t>(flipbook.columns);
    batch.rows = static_cast<uint32_t>(flipbook.rows);
    batch.frames = static_cast<uint32_t>(flipbook.frames);
    batch.features |= features;
    batch.material = features != 0 || desc.blend == Blend::haze ? &extras : nullptr;
}

} // namespace hibana
