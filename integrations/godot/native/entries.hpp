// Packs a batch into the texels that geometry.gdshaderinc reads. A MultiMesh's own per-instance data is too small
// for a particle, and Compatibility keeps some of it as half floats.
#pragma once

#include <hibana/hibana.hpp>

#include <span>
#include <vector>

namespace hibana::godot {

// What one instance of the MultiMesh is. The shader has the same numbers.
enum class Source : uint8_t { quad, mesh, ribbon, triangle };

struct Camera {
    glm::mat4 view, projection;
    float viewport_height;
    bool canvas; // Godot's 2D meshes have no z and no normals
};

Source source_of(const hibana_batch& batch, const Camera& camera);

// Texels for each particle, point of a ribbon, or vertex.
uint32_t stride_of(const hibana_batch& batch, Source source);

struct EntryCounts {
    size_t instances, texels;
};

class EntryWriter {
public:
    static EntryCounts count(const hibana_batch& batch, const Camera& camera);
    void write(const hibana_batch& batch, const Camera& camera, std::span<glm::vec4> texels);

private:
    void write_edges(const hibana_batch& batch, const Camera& camera, std::span<glm::vec4> texels);
    void write_triangles(const hibana_batch& batch, const Camera& camera, std::span<glm::vec4> texels);

    std::vector<float> edges_;
    std::vector<hibana_vertex> vertices_;
    std::vector<hibana_vertex_extra> extras_;
    std::vector<uint32_t> indices_;
};

} // namespace hibana::godot
