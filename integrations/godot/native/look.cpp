#include "integrations/godot/native/look.hpp"

#include "integrations/godot/native/effect.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace hibana::godot {
namespace {

uint32_t facing_of(const hibana_batch& batch) {
    if (batch.geometry == HIBANA_GEOMETRY_GROUND) return HIBANA_FACING_FIXED;
    return batch.geometry <= HIBANA_GEOMETRY_RIBBONS ? uint32_t{HIBANA_FACING_CAMERA} : batch.facing;
}

uint32_t cull_of(const hibana_batch& batch, const hibana_material& material, const Camera& camera) {
    // A canvas has no depth buffer to hide the far side of a solid.
    if (batch.geometry == HIBANA_GEOMETRY_MESHES && camera.canvas && batch.depth_write && !material.cull)
        return HIBANA_CULL_BACK;
    const bool solid = batch.geometry == HIBANA_GEOMETRY_SHAPES || batch.geometry == HIBANA_GEOMETRY_MESHES;
    return solid ? material.cull : uint32_t{HIBANA_CULL_NONE};
}

} // namespace

Look::Look(const hibana_batch& batch, const Camera& camera)
    : color_map(key_of(batch.texture)), erosion_map(key_of(batch.erosion_texture)), mesh(key_of(batch.mesh)),
      blend(batch.blend), depth_test(batch.depth_test), depth_write(batch.depth_write),
      has_brightness(batch.brightness) {
    hibana_material material;
    hibana_material_init(&material, sizeof material);
    if (batch.material) material = *batch.material;

    source = uint32_t(source_of(batch, camera));
    stride = stride_of(batch, Source(source));
    geometry = batch.geometry;
    facing = facing_of(batch);
    cull = cull_of(batch, material, camera);
    size_in_pixels = batch.size_in_pixels;
    corner_x = {-0.5f, -0.5f, 0.5f, 0.5f};
    corner_y = {0.5f, -0.5f, 0.5f, -0.5f};
    for (int i = 0; batch.corners && i < 8; ++i) (i % 2 ? corner_y : corner_x)[i / 2] = batch.corners[i];
    for (int i = 0; i < 16; ++i)
        corner_colors[i / 4][i % 4] = batch.corner_colors ? float(batch.corner_colors[i]) / 255 : 1;
    centre_v = 0.5f + batch.side_offset / 2;

    grid = glm::vec3(batch.columns, batch.rows, batch.frames);
    first_frame = material.first_frame;
    uv_rect = glm::make_vec4(material.uv_rect);
    uv_tiling = glm::make_vec2(material.uv_tiling);
    uv_swap = material.uv_swap;
    wrap = material.wrap;
    nearest = material.nearest;
    second_map = key_of(material.second_texture);
    second_tiling = glm::make_vec2(material.second_tiling);
    mask = material.mask;
    distortion = material.distortion;
    gradient_map = key_of(material.gradient);
    hue_shift = batch.hue_shift;
    erosion_softness = std::max(batch.erosion_softness, 1e-4f);
    alpha_cutoff = material.alpha_cutoff;
    edge_fade = material.edge_fade;
    face_fade = material.face_fade;
    lighting = material.lighting;
    soft_distance = batch.depth_test && blend != HIBANA_BLEND_OPAQUE ? batch.soft_distance : 0;
    haze = material.haze;
    haze_normal_map = material.haze_normal_map;
}

Variant Look::to_dictionary() const {
    Variant uniforms = Variant::dictionary();
#define HIBANA_SET_UNIFORM(Type, name) uniforms.set(#name, name);
    HIBANA_LOOK_UNIFORMS(HIBANA_SET_UNIFORM)
    const Variant textures = Variant::dictionary({{"color_map", color_map},
                                                  {"erosion_map", erosion_map},
                                                  {"second_map", second_map},
                                                  {"gradient_map", gradient_map}});
    return Variant::dictionary({{"uniforms", uniforms},
                                {"textures", textures},
                                {"mesh", mesh},
                                {"blend", blend},
                                {"depth_test", depth_test},
                                {"depth_write", depth_write},
                                {"has_brightness", has_brightness},
                                {"nearest", nearest}});
}

} // namespace hibana::godot
