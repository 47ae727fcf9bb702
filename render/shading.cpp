#include "render/shading.hpp"

#include "render/draw_plan.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace hibana::render {
namespace {

constexpr hibana_material no_material{.uv_tiling = {1, 1}, .uv_rect = {0, 0, 1, 1}, .second_tiling = {1, 1}};
constexpr float square_corners[] = {-0.5f, 0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f, -0.5f};

glm::vec2 pair_at(const float* values) { return {values[0], values[1]}; }

bool is_whole_texture(const hibana_material& material) {
    return pair_at(material.uv_rect) == glm::vec2(0) && pair_at(material.uv_rect + 2) == glm::vec2(1);
}

const hibana_material& material_of(const hibana_batch& batch) { return batch.material ? *batch.material : no_material; }

ShaderVariant variant_of(const hibana_batch& batch, const hibana_gl_options& options) {
    if (options.overdraw) return {.overdraw = true};
    const hibana_material& material = material_of(batch);
    return {.cells = batch.columns > 1 || batch.rows > 1 || !is_whole_texture(material),
            .erosion = batch.erosion_texture != nullptr,
            .soft = options.scene_depth && batch.soft_distance > 0 && batch.depth_test &&
                    batch.blend != HIBANA_BLEND_OPAQUE,
            .moves_uv = batch.uv_offset[0] || pair_at(material.uv_tiling) != glm::vec2(1) || material.uv_swap ||
                        material.wrap != HIBANA_WRAP_CLAMP,
            .second = material.second_texture != nullptr,
            .gradient = material.gradient != nullptr,
            .cutoff = material.alpha_cutoff > 0,
            .view_fade = material.edge_fade > 0 || material.face_fade > 0,
            .lit = material.lighting > 0,
            .haze = batch.blend == HIBANA_BLEND_HAZE,
            .adjusts = batch.hue_shift != 0 || options.linear || options.fog != HIBANA_GL_FOG_NONE};
}

uint32_t facing_of(const hibana_batch& batch) {
    if (batch.geometry == HIBANA_GEOMETRY_GROUND) return HIBANA_FACING_FIXED;
    return batch.geometry <= HIBANA_GEOMETRY_RIBBONS ? uint32_t{HIBANA_FACING_CAMERA} : batch.facing;
}

FixedState state_of(const hibana_batch& batch, const hibana_material& material, const hibana_gl_options& options) {
    const bool solid = batch.geometry == HIBANA_GEOMETRY_SHAPES || batch.geometry == HIBANA_GEOMETRY_MESHES;
    FixedState state{.depth_test = batch.depth_test != 0,
                     .depth_write = batch.depth_write != 0,
                     .wins_depth_ties =
                         facing_of(batch) == HIBANA_FACING_FIXED && batch.geometry != HIBANA_GEOMETRY_MESHES,
                     .cull = solid ? material.cull : uint32_t{HIBANA_CULL_NONE}};
    if (options.overdraw) return state;
    if (batch.blend == HIBANA_BLEND_MULTIPLY) state.blending = Blending::multiply;
    if (batch.blend == HIBANA_BLEND_SUBTRACT) state.blending = Blending::subtract;
    if (batch.blend == HIBANA_BLEND_HAZE) state.blending = Blending::haze;
    return state;
}

uint32_t arrays_present(const hibana_batch& batch) {
    const auto flag = [](const float* array, uint32_t bit) { return array ? bit : 0; };
    return flag(batch.rotation, has_rotation) | flag(batch.brightness, has_brightness) | flag(batch.frame, has_frame) |
           flag(batch.erosion, has_erosion) | flag(batch.axes[0][0], has_axes) | flag(batch.axes[2][0], has_z_axis) |
           flag(batch.uv_offset[0], has_offsets) | flag(batch.second_offset[0], has_offsets);
}

void set_corners(BatchUniforms& uniforms, const hibana_batch& batch) {
    const bool free = batch.geometry == HIBANA_GEOMETRY_QUADS;
    const float* corners = free && batch.corners ? batch.corners : square_corners;
    const auto distance = [&](size_t a, size_t b) {
        return glm::distance(pair_at(corners + 2 * a), pair_at(corners + 2 * b));
    };
    const float width = std::max({distance(0, 2), distance(1, 3), 1e-20f});
    uniforms.quad_extent = {width, std::max(distance(0, 1), distance(2, 3))};
    for (size_t i = 0; i < 4; ++i) {
        uniforms.corner_place[i] = {pair_at(corners + 2 * i), distance(i, i ^ 2) / width, 0};
        uniforms.corner_color[i] = glm::vec4(1);
        for (int channel = 0; free && batch.corner_colors && channel < 4; ++channel)
            uniforms.corner_color[i][channel] = float(batch.corner_colors[4 * i + size_t(channel)]) / 255;
    }
}

BatchUniforms uniforms_of(const hibana_batch& batch, const hibana_material& material,
                          const hibana_gl_options& options) {
    BatchUniforms uniforms{.blend = float(batch.blend),
                           .geometry = float(batch.geometry),
                           .present = float(arrays_present(batch)),
                           .pixel_scale = batch.size_in_pixels ? options.pixel_scale : 0,
                           .grid = glm::vec3(batch.columns, batch.rows, batch.frames),
                           .first_frame = float(material.first_frame),
                           .erosion_softness = std::max(batch.erosion_softness, 1e-4f),
                           .soft_distance = batch.soft_distance,
                           .uv_rect = {pair_at(material.uv_rect), pair_at(material.uv_rect + 2)},
                           .facing = float(facing_of(batch)),
                           .centre_v = batch.geometry == HIBANA_GEOMETRY_STRIPS ? 0.5f + batch.side_offset / 2 : 0.5f,
                           .hue_shift = batch.hue_shift,
                           .uv_tiling = pair_at(material.uv_tiling),
                           .wrap = float(material.wrap),
                           .uv_swap = float(material.uv_swap),
                           .second_tiling = pair_at(material.second_tiling),
                           .mask = material.mask,
                           .distortion = material.distortion,
                           .alpha_cutoff = material.alpha_cutoff,
                           .edge_fade = material.edge_fade,
                           .face_fade = material.face_fade,
                           .lighting = material.lighting,
                           .haze = material.haze,
                           .haze_normal_map = float(material.haze_normal_map)};
    if (batch.geometry == HIBANA_GEOMETRY_QUADS || batch.axes[0][0]) set_corners(uniforms, batch);
    return uniforms;
}

// Halving keeps cells apart for as long as their size and place stay even. After that texels straddle cells, and the
// shader needs a wider margin and a few texels of room.
glm::vec2 cell_levels_of(const hibana_batch& batch, const hibana_material& material, const Gl& gl,
                         const GlTexture& texture) {
    if (material.nearest) return {0, 0};
    GLint sides[] = {GLint(texture.width), GLint(texture.height)};
    if (texture.width == 0) {
        if (gl.es) return {0, 0}; // which cannot tell a texture's size
        gl.BindTexture(GL_TEXTURE_2D, texture.name);
        gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &sides[0]);
        gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &sides[1]);
    }
    int last_whole = 31, last_roomy = 31;
    for (size_t axis = 0; axis < 2; ++axis) {
        const auto in_texels = [&](float share) { return uint32_t(std::lround(std::abs(share) * float(sides[axis]))); };
        const uint32_t span = in_texels(material.uv_rect[2 + axis]), cells = axis == 0 ? batch.columns : batch.rows;
        const uint32_t cell = std::max(span / cells, 1u);
        last_whole =
            std::min(last_whole, span % cells ? -1 : std::countr_zero(cell | in_texels(material.uv_rect[axis])));
        last_roomy = std::min(last_roomy, int(std::bit_width(cell)) - 4);
    }
    return {last_whole, std::max({last_whole, last_roomy, 0})};
}

} // namespace

Samplers::Samplers(const Gl& gl) : gl_(gl) {
    constexpr GLint shrinking[] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_NEAREST};
    constexpr GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    gl.GenSamplers(GLsizei(names_.size()), names_.data());
    for (size_t i = 0; i < names_.size(); ++i) {
        gl.SamplerParameteri(names_[i], GL_TEXTURE_MIN_FILTER, shrinking[i / 3]);
        gl.SamplerParameteri(names_[i], GL_TEXTURE_MAG_FILTER, i / 3 == nearest ? GL_NEAREST : GL_LINEAR);
        gl.SamplerParameteri(names_[i], GL_TEXTURE_WRAP_S, wraps[i % 3]);
        gl.SamplerParameteri(names_[i], GL_TEXTURE_WRAP_T, wraps[i % 3]);
    }
}

void change_state(const Gl& gl, const FixedState* from, const FixedState& to, bool reversed_depth) {
    const auto changes = [&](auto member) { return !from || from->*member != to.*member; };
    if (changes(&FixedState::blending)) {
        constexpr GLenum factors[][4] = {{GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                         {GL_ZERO, GL_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                         {GL_ONE, GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                         {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE}};
        const GLenum* chosen = factors[static_cast<size_t>(to.blending)];
        gl.set_blend_factors(chosen[0], chosen[1], chosen[2], chosen[3]);
        gl.set_blend_equations(to.blending == Blending::subtract ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD, GL_FUNC_ADD);
    }
    if (changes(&FixedState::depth_test) || changes(&FixedState::depth_write)) {
        // OpenGL writes depth only while the test is on, so "no test" is a test that always passes.
        const GLenum nearer = reversed_depth ? GL_GEQUAL : GL_LEQUAL;
        set_enabled(gl, GL_DEPTH_TEST, to.depth_test || to.depth_write);
        gl.DepthFunc(to.depth_test ? nearer : GL_ALWAYS);
        gl.DepthMask(to.depth_write);
    }
    if (changes(&FixedState::wins_depth_ties)) set_enabled(gl, GL_POLYGON_OFFSET_FILL, to.wins_depth_ties);
    if (!from) gl.PolygonOffset(reversed_depth ? 1 : -1, reversed_depth ? 4 : -4);
    if (changes(&FixedState::cull)) {
        set_enabled(gl, GL_CULL_FACE, to.cull != HIBANA_CULL_NONE);
        gl.CullFace(to.cull == HIBANA_CULL_FRONT ? GL_FRONT : GL_BACK);
    }
    if (changes(&FixedState::clockwise)) gl.FrontFace(to.clockwise ? GL_CW : GL_CCW);
}

std::array<ShaderVariant, 5> variants_of(const hibana_batch& batch) {
    const auto under = [&](const hibana_gl_options& options) { return variant_of(batch, options); };
    return {under({}), under({.scene_depth = 1}), under({.linear = 1}), under({.scene_depth = 1, .linear = 1}),
            under({.overdraw = 1})};
}

Shading shading_of(const hibana_batch& batch, const hibana_gl_options& options, const Gl& gl, TextureCache& textures,
                   const Samplers& samplers) {
    const hibana_material& material = material_of(batch);
    Shading shading{.variant = variant_of(batch, options),
                    .uniforms = uniforms_of(batch, material, options),
                    .state = state_of(batch, material, options),
                    .commutes = !order_matters(batch)};
    const auto binding = [&](const GlTexture& texture, uint32_t wrap) -> TextureBinding {
        if (material.nearest) return {texture.name, samplers.get(Samplers::nearest, wrap)};
        if (wrap == HIBANA_WRAP_CLAMP) return {texture.name, 0};
        // One of the host's may have no mipmaps.
        return {texture.name, samplers.get(texture.width > 0 ? Samplers::mipmaps : Samplers::linear, wrap)};
    };

    // Within a cell it is the shader that wraps.
    const GlTexture color = textures.get(batch.texture, options);
    shading.textures[color_unit] = binding(color, shading.variant.cells ? uint32_t{HIBANA_WRAP_CLAMP} : material.wrap);
    if (shading.variant.cells) shading.uniforms.cell_levels = cell_levels_of(batch, material, gl, color);
    if (batch.erosion_texture)
        shading.textures[erosion_unit] = binding(textures.get(batch.erosion_texture, options), HIBANA_WRAP_CLAMP);
    if (material.second_texture)
        shading.textures[second_unit] = binding(textures.get(material.second_texture, options), HIBANA_WRAP_REPEAT);
    if (shading.variant.gradient)
        shading.textures[gradient_unit] = binding(textures.get(material.gradient, options), HIBANA_WRAP_CLAMP);
    if (shading.variant.soft)
        shading.textures[scene_depth_unit] = {options.scene_depth, samplers.get(Samplers::nearest, HIBANA_WRAP_CLAMP)};
    if (shading.variant.haze)
        shading.textures[scene_color_unit] = {options.scene_color, samplers.get(Samplers::linear, HIBANA_WRAP_CLAMP)};
    return shading;
}

} // namespace hibana::render
