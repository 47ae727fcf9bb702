// Uploaded meshes, by their contents' key.
#pragma once

#include "render/eviction.hpp"
#include "render/gl.hpp"

#include <unordered_map>

namespace hibana::render {

struct MeshVertex {
    float position_u[4];
    float normal_v[4];
    uint8_t color[4];
};

struct GlMesh {
    GLuint vertices = 0; // of MeshVertex
    GLuint indices = 0;
    uint32_t index_count = 0;
};

class MeshCache {
public:
    explicit MeshCache(const Gl& gl) : gl_(gl) {}
    ~MeshCache() { drop_all(); }
    MeshCache(const MeshCache&) = delete;
    MeshCache& operator=(const MeshCache&) = delete;

    // These two need a DrawState in scope, and our vertex array bound. They throw Failure.
    GlMesh get(const hibana_mesh* mesh) { return entry_for(mesh).mesh; }
    void pin(const hibana_mesh* mesh) { entry_for(mesh).pinned = true; }

    void drop_unused(); // and notes the time for the uses that follow
    void drop_all();

private:
    struct Entry {
        GlMesh mesh;
        uint64_t bytes = 0;
        Clock::time_point last_use;
        bool pinned = false;
    };

    Entry& entry_for(const hibana_mesh* mesh);
    Entry upload(const hibana_mesh_info& info) const;
    void drop(const Entry& entry);

    const Gl& gl_;
    std::unordered_map<uint64_t, Entry> entries_;
    uint64_t bytes_ = 0;
    Clock::time_point now_ = Clock::now();
};

} // namespace hibana::render
