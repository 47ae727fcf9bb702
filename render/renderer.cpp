#include "render/renderer.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace hibana::render {
namespace {

// Bounds the vertex buffer, however many particles there are.
constexpr uint32_t most_per_call = 1u << 18;

// From OpenGL 4.5, where the host may have called glClipControl.
constexpr GLenum clip_origin = 0x935C;
constexpr GLenum clip_depth_mode = 0x935D;
constexpr GLint zero_to_one = 0x935F;

Shape quad_shape(const hibana_batch& batch) {
    if (batch.geometry == HIBANA_GEOMETRY_STRETCHED) return Shape::stretched;
    return batch.geometry == HIBANA_GEOMETRY_GROUND ? Shape::ground : Shape::sprite;
}

ShaderVariant variant_for(Shape shape, const hibana_batch& batch, const hibana_gl_options& options) {
    if (options.overdraw) return {.shape = shape, .overdraw = true};
    return {.shape = shape,
            .flipbook = batch.columns > 1 || batch.rows > 1,
            .erosion = batch.erosion_texture != nullptr,
            .soft = options.scene_depth && batch.soft_distance > 0 && batch.depth_test &&
                    batch.blend != HIBANA_BLEND_OPAQUE};
}

} // namespace

Renderer::Renderer(hibana_gl_loader loader) : gl_(loader), textures_(gl_), programs_(gl_), vertices_(gl_) {
    // Reads the host's depth texture whatever its own filter and comparison are set to.
    gl_.GenSamplers(1, &depth_sampler_);
    gl_.SamplerParameteri(depth_sampler_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl_.SamplerParameteri(depth_sampler_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void Renderer::draw(std::span<const hibana_batch> batches, const float* view, const float* projection,
                    const hibana_gl_options& options) {
    stats_ = {};
    const Frame frame = frame_for(view, projection, options);
    textures_.drop_unused();
    if (batches.empty() || frame.view.half_viewport.x <= 0 || frame.view.half_viewport.y <= 0) return;

    const DrawState host_state(gl_);
    vertices_.bind();
    gl_.BindSampler(color_unit, 0);
    gl_.BindSampler(erosion_unit, 0);
    gl_.BindSampler(scene_depth_unit, depth_sampler_);
    gl_.ActiveTexture(GL_TEXTURE0 + scene_depth_unit);
    gl_.BindTexture(GL_TEXTURE_2D, options.scene_depth);

    std::optional<Failure> first_failure;
    for (const hibana_batch& batch : batches) {
        try {
            draw_batch(batch, frame);
        } catch (const Failure& failure) {
            if (!first_failure) first_failure = failure;
        }
    }
    if (first_failure) throw Failure(*first_failure);
}

Renderer::Frame Renderer::frame_for(const float* view, const float* projection,
                                    const hibana_gl_options& options) const {
    GLint viewport[4] = {};
    gl_.GetIntegerv(GL_VIEWPORT, viewport);
    const bool upside_down = gl_.has_clip_control && gl_.integer(clip_origin) == GL_UPPER_LEFT;
    Frame frame{View(view, projection, float(viewport[2]), float(viewport[3])), options,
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

void Renderer::draw_batch(const hibana_batch& batch, const Frame& frame) {
    if (batch.count == 0) return;
    bind_textures(batch, frame.options);
    set_blend_and_depth(batch, frame.options);
    if (batch.geometry == HIBANA_GEOMETRY_RIBBONS) draw_ribbons(batch, frame);
    else draw_sprites(batch, frame);
}

void Renderer::draw_sprites(const hibana_batch& batch, const Frame& frame) {
    plan_.make(batch, frame.view, frame.options.pixel_scale, frame.largest_point);
    for (const DrawPlan::Run& run : plan_.runs()) {
        const bool quads = run.primitive == Primitive::quad;
        use_program(quads ? quad_shape(batch) : Shape::point, batch, frame);
        for (uint32_t done = 0; done < run.count; done += most_per_call) {
            const uint32_t count = std::min(run.count - done, most_per_call);
            stats_.vertex_bytes += vertices_.feed_sprites(batch, plan_.order(), run.first + done, count, quads);
            if (quads) gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, GLsizei(count));
            else gl_.DrawArrays(GL_POINTS, 0, GLsizei(count));
            ++stats_.draw_calls;
        }
        (quads ? stats_.quads : stats_.points) += run.count;
    }
}

void Renderer::draw_ribbons(const hibana_batch& batch, const Frame& frame) {
    use_program(Shape::ribbon, batch, frame);
    const uint32_t segments = batch.count - 1;
    for (uint32_t done = 0; done < segments; done += most_per_call) {
        const uint32_t count = std::min(segments - done, most_per_call);
        stats_.vertex_bytes += vertices_.feed_ribbon_points(batch, done, count + 1);
        gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, GLsizei(count));
        ++stats_.draw_calls;
    }
    stats_.quads += segments;
}

// Leaves the colour's unit active.
void Renderer::bind_textures(const hibana_batch& batch, const hibana_gl_options& options) {
    if (batch.erosion_texture) {
        gl_.ActiveTexture(GL_TEXTURE0 + erosion_unit);
        gl_.BindTexture(GL_TEXTURE_2D, textures_.get(batch.erosion_texture, options));
    }
    gl_.ActiveTexture(GL_TEXTURE0 + color_unit);
    gl_.BindTexture(GL_TEXTURE_2D, textures_.get(batch.texture, options));
}

void Renderer::set_blend_and_depth(const hibana_batch& batch, const hibana_gl_options& options) const {
    if (batch.blend == HIBANA_BLEND_MULTIPLY && !options.overdraw)
        gl_.BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    else gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    // OpenGL writes depth only while the test is on, so "no test" is a test that always passes.
    const GLenum nearer = options.reversed_depth ? GL_GEQUAL : GL_LEQUAL;
    set_enabled(gl_, GL_DEPTH_TEST, batch.depth_test || batch.depth_write);
    gl_.DepthFunc(batch.depth_test ? nearer : GL_ALWAYS);
    gl_.DepthMask(batch.depth_write != 0);

    // A sprite lying exactly on the ground wins against it.
    const float bias = options.reversed_depth ? 1.0f : -1.0f;
    set_enabled(gl_, GL_POLYGON_OFFSET_FILL, batch.geometry == HIBANA_GEOMETRY_GROUND);
    gl_.PolygonOffset(bias, 4 * bias);
}

void Renderer::use_program(Shape shape, const hibana_batch& batch, const Frame& frame) {
    const Program& program = programs_.use(variant_for(shape, batch, frame.options));
    const View& view = frame.view;
    gl_.UniformMatrix4fv(program.view_projection, 1, GL_FALSE, &view.view_projection[0].x);
    gl_.Uniform3fv(program.camera_right, 1, &view.right.x);
    gl_.Uniform3fv(program.camera_up, 1, &view.up.x);
    gl_.Uniform3fv(program.camera_back, 1, &view.back.x);
    gl_.Uniform4fv(program.eye, 1, &view.eye.x);
    gl_.Uniform4fv(program.depth_terms, 1, &view.depth_terms.x);
    gl_.Uniform1f(program.pixels_per_unit, view.pixels_per_unit);
    gl_.Uniform1f(program.pixel_scale, batch.size_in_pixels ? frame.options.pixel_scale : 0);
    gl_.Uniform1i(program.blend, GLint(batch.blend));
    gl_.Uniform3i(program.grid, GLint(batch.columns), GLint(batch.rows), GLint(batch.frames));
    gl_.Uniform4i(program.present, !!batch.rotation, !!batch.brightness, !!batch.frame, !!batch.erosion);
    gl_.Uniform1f(program.erosion_softness, std::max(batch.erosion_softness, 1e-4f));
    gl_.Uniform1f(program.soft_distance, batch.soft_distance);
    if (program.variant.flipbook) set_cell_levels(program, batch);
}

// Halving keeps cells apart for as long as their size stays even. After that texels straddle cells,
// and the shader needs a wider margin and a few texels of room.
void Renderer::set_cell_levels(const Program& program, const hibana_batch& batch) const {
    int last_whole = 31, last_roomy = 31;
    for (const auto& [side, cells] : {std::pair{GL_TEXTURE_WIDTH, batch.columns}, {GL_TEXTURE_HEIGHT, batch.rows}}) {
        GLint pixels = 0;
        gl_.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GLenum(side), &pixels);
        const uint32_t cell = std::max(uint32_t(pixels) / cells, 1u);
        last_whole = std::min(last_whole, uint32_t(pixels) % cells ? -1 : std::countr_zero(cell));
        last_roomy = std::min(last_roomy, int(std::bit_width(cell)) - 4);
    }
    gl_.Uniform2f(program.cell_levels, float(last_whole), float(std::max({last_whole, last_roomy, 0})));
}

void Renderer::preload(const hibana_effect* effect) {
    const TextureState host_state(gl_);
    for (uint32_t i = 0; const hibana_texture* texture = hibana_effect_texture(effect, i); ++i) textures_.pin(texture);
}

hibana_gl_stats Renderer::stats() const {
    hibana_gl_stats stats = stats_;
    stats.textures = textures_.count();
    stats.texture_bytes = textures_.bytes();
    return stats;
}

} // namespace hibana::render
