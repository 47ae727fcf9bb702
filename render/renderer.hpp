// Draws batches. render/gl_api.cpp puts the C interface on it.
#pragma once

#include "render/vertex_feed.hpp"

namespace hibana::render {

// Every call may throw Failure.
class Renderer {
public:
    explicit Renderer(hibana_gl_loader loader) : gl_(loader) {}

    void draw(std::span<const hibana_batch> batches, const float* view, const float* projection,
              const hibana_gl_options& options);
    void preload(const hibana_effect* effect, const PixelsByKey& ready);
    void drop_uploads();
    hibana_gl_stats stats() const;

private:
    Frame frame_for(const float* view, const float* projection, const hibana_gl_options& options) const;
    void link_programs(const hibana_batch& batch);
    void queue_batches(std::span<const hibana_batch> batches, const Frame& frame, TextureState& units);

    Gl gl_;
    TextureCache textures_{gl_};
    MeshCache meshes_{gl_};
    Samplers samplers_{gl_};
    Programs programs_{gl_};
    CallQueue queue_{gl_, programs_};
    VertexFeed feed_{queue_, meshes_};
    std::vector<Shading> shadings_; // of the present draw; queued calls point into it
    hibana_gl_stats stats_{};
};

} // namespace hibana::render
