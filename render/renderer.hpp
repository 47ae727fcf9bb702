// Draws batches. render/gl_api.cpp puts the C interface on it.
#pragma once

#include "render/draw_plan.hpp"
#include "render/host_state.hpp"
#include "render/programs.hpp"
#include "render/texture_cache.hpp"
#include "render/vertex_stream.hpp"

namespace hibana::render {

// Every call may throw Failure.
class Renderer {
public:
    explicit Renderer(hibana_gl_loader loader);
    ~Renderer() { gl_.DeleteSamplers(1, &depth_sampler_); }

    void draw(std::span<const hibana_batch> batches, const float* view, const float* projection,
              const hibana_gl_options& options);
    void preload(const hibana_effect* effect);
    void drop_textures() { textures_.drop_all(); }
    hibana_gl_stats stats() const;

private:
    // What all batches of one draw share.
    struct Frame {
        View view;
        hibana_gl_options options;
        float largest_point;
    };

    Frame frame_for(const float* view, const float* projection, const hibana_gl_options& options) const;
    void draw_batch(const hibana_batch& batch, const Frame& frame);
    void draw_sprites(const hibana_batch& batch, const Frame& frame);
    void draw_ribbons(const hibana_batch& batch, const Frame& frame);
    void bind_textures(const hibana_batch& batch, const hibana_gl_options& options);
    void set_blend_and_depth(const hibana_batch& batch, const hibana_gl_options& options) const;
    void use_program(Shape shape, const hibana_batch& batch, const Frame& frame);
    void set_cell_levels(const Program& program, const hibana_batch& batch) const;

    Gl gl_;
    TextureCache textures_;
    Programs programs_;
    VertexStream vertices_;
    GLuint depth_sampler_ = 0;
    DrawPlan plan_;
    hibana_gl_stats stats_{};
};

} // namespace hibana::render
