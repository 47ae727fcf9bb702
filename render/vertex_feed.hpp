// Turns a batch's geometry into vertices and draw calls, for the shaders of vertex_shaders.cpp.
//
// Quads, meshes and most strips are instanced. Any other geometry is drawn from the runtime's triangles, so a new one
// needs nothing here.
#pragma once

#include "render/call_queue.hpp"
#include "render/draw_plan.hpp"

namespace hibana::render {

// For all of the batch but the sprites that a DrawPlan makes points.
Source source_of(const hibana_batch& batch);

class VertexFeed {
public:
    VertexFeed(CallQueue& queue, MeshCache& meshes) : queue_(queue), meshes_(meshes) {}

    // Throws Failure.
    void add(const hibana_batch& batch, const Shading& shading, const Frame& frame);

private:
    // Entries `first` to `first + count` of a batch, looked up through `order` unless it is null.
    struct Entries {
        uint32_t first, count;
        const uint32_t* order = nullptr;
    };

    void add_quads(const hibana_batch& batch, const Shading& shading, const Frame& frame);
    void add_meshes(const hibana_batch& batch, const Shading& shading);
    void add_strips(const hibana_batch& batch, const Shading& shading, const Frame& frame);
    void add_triangles(const hibana_batch& batch, const Shading& shading, const Frame& frame);
    void add_particles(const hibana_batch& batch, const Entries& entries, DrawCall call);

    CallQueue& queue_;
    MeshCache& meshes_;
    DrawPlan plan_;
    std::vector<float> edges_;
};

} // namespace hibana::render
