#include "render/mesh_cache.hpp"

#include <utility>
#include <vector>

namespace hibana::render {

MeshCache::Entry& MeshCache::entry_for(const hibana_mesh* mesh) {
    hibana_mesh_info info;
    check(hibana_mesh_describe(mesh, &info, sizeof info));
    Entry& entry = entries_[info.key];
    if (!entry.mesh.vertices) {
        entry = upload(info);
        bytes_ += entry.bytes;
    }
    entry.last_use = now_;
    return entry;
}

MeshCache::Entry MeshCache::upload(const hibana_mesh_info& info) const {
    std::vector<MeshVertex> vertices(info.vertex_count);
    for (size_t i = 0; i < vertices.size(); ++i) {
        const float *position = info.positions + 3 * i, *normal = info.normals + 3 * i, *uv = info.uvs + 2 * i;
        const uint8_t* color = info.colors + 4 * i;
        vertices[i] = {{position[0], position[1], position[2], uv[0]},
                       {normal[0], normal[1], normal[2], uv[1]},
                       {color[0], color[1], color[2], color[3]}};
    }
    Entry entry{.mesh = {.index_count = info.index_count}};
    const auto fill = [&](GLenum target, GLuint& name, const void* data, size_t bytes) {
        gl_.GenBuffers(1, &name);
        gl_.BindBuffer(target, name);
        gl_.BufferData(target, GLsizeiptr(bytes), data, GL_STATIC_DRAW);
        entry.bytes += bytes;
    };
    fill(GL_ARRAY_BUFFER, entry.mesh.vertices, vertices.data(), vertices.size() * sizeof(MeshVertex));
    fill(GL_ELEMENT_ARRAY_BUFFER, entry.mesh.indices, info.indices, info.index_count * sizeof(uint32_t));
    return entry;
}

void MeshCache::drop(const Entry& entry) {
    gl_.DeleteBuffers(1, &entry.mesh.vertices);
    gl_.DeleteBuffers(1, &entry.mesh.indices);
    bytes_ -= entry.bytes;
}

void MeshCache::drop_unused() {
    const Clock::time_point previous_draw = std::exchange(now_, Clock::now());
    std::erase_if(entries_, [&](const auto& item) {
        const Entry& entry = item.second;
        if (entry.pinned || !should_drop(previous_draw - entry.last_use, bytes_)) return false;
        drop(entry);
        return true;
    });
}

void MeshCache::drop_all() {
    for (const auto& item : entries_) drop(item.second);
    entries_.clear();
}

} // namespace hibana::render
