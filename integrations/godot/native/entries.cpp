// An entry is as many of these texels as its batch needs:
//
//        particle                              point of a ribbon        vertex of a triangle
//   0    position, size                        the same                 position, u
//   1    colour                                the same                 the same
//   2    brightness, frame, erosion, rotation  ..., along               ..., v
//   3    uv_offset, second_offset              the same                 the same
//   4    stretch, or the X axis                the vector across it     normal
//   5    the Y axis                            the v of its two edges
//   6    the Z axis
//
// Vertices come after a texel for each triangle, which tells where its three begin.
#include "integrations/godot/native/entries.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace hibana::godot {
namespace {

constexpr uint32_t ribbon_stride = 6, vertex_stride = 5;

float entry_or(const float* array, size_t i, float neutral = 0) { return array ? array[i] : neutral; }
glm::vec4 color_at(const uint8_t* rgba) { return glm::vec4(rgba[0], rgba[1], rgba[2], rgba[3]) * (1 / 255.0f); }

void write_particles(const hibana_batch& batch, uint32_t stride, std::span<glm::vec4> texels) {
    for (size_t i = 0; i < batch.count; ++i) {
        glm::vec4* entry = &texels[i * stride];
        entry[0] = {batch.x[i], batch.y[i], batch.z[i], batch.size[i]};
        entry[1] = color_at(batch.color + 4 * i);
        entry[2] = {entry_or(batch.brightness, i, 1), entry_or(batch.frame, i), entry_or(batch.erosion, i),
                    entry_or(batch.along ? batch.along : batch.rotation, i)};
        if (stride == 3) continue;
        entry[3] = {entry_or(batch.uv_offset[0], i), entry_or(batch.uv_offset[1], i),
                    entry_or(batch.second_offset[0], i), entry_or(batch.second_offset[1], i)};
        if (batch.stretch_x) entry[4] = {batch.stretch_x[i], batch.stretch_y[i], batch.stretch_z[i], 0};
        for (size_t axis = 0; stride == 7 && axis < 3; ++axis) {
            const float* const* arrays = batch.axes[axis];
            entry[4 + axis] = {entry_or(arrays[0], i), entry_or(arrays[1], i), entry_or(arrays[2], i, 1), 0};
        }
    }
}

void expand(const hibana_batch& batch, const Camera& camera, hibana_triangles& triangles) {
    hibana_batch_triangles(&batch, sizeof batch, &camera.view[0].x, &camera.projection[0].x, camera.viewport_height,
                           &triangles);
}

hibana_triangles counted_triangles(const hibana_batch& batch, const Camera& camera) {
    hibana_triangles triangles;
    hibana_triangles_init(&triangles, sizeof triangles);
    expand(batch, camera, triangles);
    return triangles;
}

} // namespace

Source source_of(const hibana_batch& batch, const Camera& camera) {
    switch (batch.geometry) {
    case HIBANA_GEOMETRY_SPRITES:
    case HIBANA_GEOMETRY_STRETCHED:
    case HIBANA_GEOMETRY_GROUND:
    case HIBANA_GEOMETRY_QUADS: return Source::quad;
    case HIBANA_GEOMETRY_MESHES: return camera.canvas ? Source::triangle : Source::mesh;
    case HIBANA_GEOMETRY_RIBBONS:
    case HIBANA_GEOMETRY_STRIPS: return batch.edge_color[0] ? Source::triangle : Source::ribbon;
    default: return Source::triangle;
    }
}

uint32_t stride_of(const hibana_batch& batch, Source source) {
    if (source == Source::triangle) return vertex_stride;
    if (source == Source::ribbon) return ribbon_stride;
    if (batch.stretch_x) return 5;
    if (batch.axes[0][0]) return 7;
    return batch.uv_offset[0] || batch.second_offset[0] ? 4 : 3;
}

EntryCounts EntryWriter::count(const hibana_batch& batch, const Camera& camera) {
    const Source source = source_of(batch, camera);
    if (source != Source::triangle)
        return {batch.count - (source == Source::ribbon), size_t{batch.count} * stride_of(batch, source)};
    const hibana_triangles triangles = counted_triangles(batch, camera);
    return {triangles.index_count / 3, triangles.index_count / 3 + triangles.vertex_count * vertex_stride};
}

void EntryWriter::write(const hibana_batch& batch, const Camera& camera, std::span<glm::vec4> texels) {
    const Source source = source_of(batch, camera);
    if (source == Source::triangle) return write_triangles(batch, camera, texels);
    write_particles(batch, stride_of(batch, source), texels);
    if (source == Source::ribbon) write_edges(batch, camera, texels);
}

void EntryWriter::write_edges(const hibana_batch& batch, const Camera& camera, std::span<glm::vec4> texels) {
    const size_t count = batch.count;
    edges_.resize(5 * count);
    hibana_batch_strip_edges(&batch, sizeof batch, &camera.view[0].x, &camera.projection[0].x, camera.viewport_height,
                             edges_.data(), edges_.size());
    for (size_t i = 0; i < count; ++i) {
        texels[i * ribbon_stride + 4] = {edges_[i], edges_[count + i], edges_[2 * count + i], 0};
        texels[i * ribbon_stride + 5] = {edges_[3 * count + i], edges_[4 * count + i], 0, 0};
    }
}

void EntryWriter::write_triangles(const hibana_batch& batch, const Camera& camera, std::span<glm::vec4> texels) {
    hibana_triangles out = counted_triangles(batch, camera);
    vertices_.resize(out.vertex_capacity = out.vertex_count);
    extras_.resize(out.vertex_count);
    indices_.resize(out.index_capacity = out.index_count);
    out.vertices = vertices_.data();
    out.extras = extras_.data();
    out.indices = indices_.data();
    expand(batch, camera, out);

    const size_t triangles = out.index_count / 3;
    const auto start_of = [&](size_t vertex) { return triangles + vertex * vertex_stride; };
    for (size_t i = 0; i < triangles; ++i)
        texels[i] =
            glm::vec4(start_of(indices_[3 * i]), start_of(indices_[3 * i + 1]), start_of(indices_[3 * i + 2]), 0);
    for (size_t i = 0; i < out.vertex_count; ++i) {
        const hibana_vertex& vertex = vertices_[i];
        const hibana_vertex_extra& extra = extras_[i];
        glm::vec4* entry = &texels[start_of(i)];
        entry[0] = {glm::make_vec3(vertex.position), vertex.erosion_uv[0]};
        entry[1] = color_at(vertex.color);
        entry[2] = {vertex.brightness, batch.frame ? extra.frame : 0, vertex.erosion, vertex.erosion_uv[1]};
        entry[3] = {glm::make_vec2(extra.uv_offset), glm::make_vec2(extra.second_offset)};
        entry[4] = {glm::make_vec3(extra.normal), 0};
    }
}

} // namespace hibana::godot
