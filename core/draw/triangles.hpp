// Turns a batch into plain triangles, for renderers without shaders of their own.
#pragma once

#include <hibana/hibana.h>

#include <glm/mat4x4.hpp>

namespace hibana {

struct Viewpoint {
    glm::mat4 view;
    glm::mat4 projection;
    float viewport_height;
};

size_t triangle_vertex_count(const hibana_batch& batch);

// Writes triangle_vertex_count(batch) vertices, `stride` bytes apart and at most that long.
void expand_to_triangles(const hibana_batch& batch, const Viewpoint& viewpoint, void* vertices, size_t stride);

} // namespace hibana
