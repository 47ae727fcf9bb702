#include "render/renderer.hpp"

#include <algorithm>
#include <optional>

namespace hibana::render {
namespace {

// From OpenGL 4.5 or GL_ARB_clip_control, where the host may have called glClipControl.
constexpr GLenum clip_origin = 0x935C;
constexpr GLenum clip_depth_mode = 0x935D;
constexpr GLint zero_to_one = 0x935F;

enum class Pass : uint8_t { first, main, never };

Pass pass_of(const hibana_batch& batch, const hibana_gl_options& options) {
    if (batch.count == 0) return Pass::never;
    if (batch.blend != HIBANA_BLEND_HAZE || options.overdraw) return Pass::main;
    if (!options.scene_color) return Pass::never;
    // The host's picture has no particles in it, so haze that was drawn after them would wipe them out.
    return options.copy_scene_color ? Pass::main : Pass::first;
}

} // namespace

void Renderer::draw(std::span<const hibana_batch> batches, const float* view, const float* projection,
                    const hibana_gl_options& options) {
    stats_ = {};
    const Frame frame = frame_for(view, projection, options);
    textures_.drop_unused();
    meshes_.drop_unused();
    if (batches.empty() || frame.viewport[2] <= 0 || frame.viewport[3] <= 0) return;

    DrawState host_state(gl_);
    queue_.begin(frame, host_state, stats_);
    try {
        queue_batches(batches, frame, host_state.textures());
    } catch (...) {
        queue_.flush();
        throw;
    }
    queue_.flush();
}

// A batch that fails is left out, and the first failure is thrown at the end.
void Renderer::queue_batches(std::span<const hibana_batch> batches, const Frame& frame, TextureState& units) {
    shadings_.clear();
    shadings_.reserve(batches.size());
    std::optional<Failure> first_failure;
    for (const Pass pass : {Pass::first, Pass::main})
        for (const hibana_batch& batch : batches) {
            if (pass_of(batch, frame.options) != pass) continue;
            try {
                units.lend(color_unit);
                feed_.add(batch, shadings_.emplace_back(shading_of(batch, frame.options, gl_, textures_, samplers_)),
                          frame);
            } catch (const Failure& failure) {
                if (!first_failure) first_failure = failure;
            }
        }
    if (first_failure) throw Failure(*first_failure);
}

Frame Renderer::frame_for(const float* view, const float* projection, const hibana_gl_options& options) const {
    GLint viewport[4] = {};
    gl_.GetIntegerv(GL_VIEWPORT, viewport);
    const bool upside_down = gl_.has_clip_control && gl_.integer(clip_origin) == GL_UPPER_LEFT;
    Frame frame{View(view, projection, float(viewport[2]), float(viewport[3])),
                options,
                {viewport[0], viewport[1], viewport[2], viewport[3]},
                options.force_quads || upside_down ? 0 : gl_.largest_point};
    if (!options.scene_depth) return frame;

    // The shader sees window depth, so the way from there to clip space is folded into its terms.
    GLfloat range[2] = {0, 1};
    gl_.GetFloatv(GL_DEPTH_RANGE, range);
    const float lowest = gl_.has_clip_control && gl_.integer(clip_depth_mode) == zero_to_one ? 0 : -1;
    const float scale = (1 - lowest) / (range[1] - range[0]), offset = lowest - range[0] * scale;
    glm::vec4& terms = frame.view.depth_terms;
    terms = {terms.x * scale, terms.y + terms.x * offset, terms.z * scale, terms.w + terms.z * offset};
    return frame;
}

void Renderer::link_programs(const hibana_batch& batch) {
    for (ShaderVariant variant : variants_of(batch)) {
        variant.source = source_of(batch);
        programs_.get(variant);
        variant.source = Source::point;
        if (may_be_points(batch)) programs_.get(variant);
    }
}

void Renderer::preload(const hibana_effect* effect, const PixelsByKey& ready) {
    hibana_batch batch;
    for (uint32_t i = 0; hibana_effect_batch(effect, i, &batch, sizeof batch) == HIBANA_OK; ++i) link_programs(batch);

    DrawState host_state(gl_);
    host_state.textures().lend(color_unit);
    queue_.bind_vertex_array();
    for (uint32_t i = 0; const hibana_mesh* mesh = hibana_effect_mesh(effect, i); ++i) meshes_.pin(mesh);
    for (uint32_t i = 0; const hibana_texture* texture = hibana_effect_texture(effect, i); ++i)
        textures_.pin(texture, ready);
}

void Renderer::drop_uploads() {
    textures_.drop_all();
    meshes_.drop_all();
}

hibana_gl_stats Renderer::stats() const {
    hibana_gl_stats stats = stats_;
    stats.textures = textures_.count();
    stats.texture_bytes = textures_.bytes();
    stats.programs_linked = programs_.count();
    stats.textures_decoded = textures_.decoded();
    return stats;
}

} // namespace hibana::render
