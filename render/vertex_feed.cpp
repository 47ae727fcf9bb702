#include "render/vertex_feed.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace hibana::render {
namespace {

// These bound the stream's buffer, however many particles there are.
constexpr uint32_t most_per_call = 1u << 18;
constexpr size_t most_vertices_per_call = 1u << 16;

constexpr size_t entry_bytes = 4;

// The arrays that make one attribute; several are interleaved, with zeros for a null one.
struct Column {
    GLuint location;
    GLenum type;
    size_t width;
    const void* arrays[4];

    size_t stride() const { return width * entry_bytes; }
    GLint components() const { return type == GL_FLOAT ? GLint(width) : 4; }
};

class Columns {
public:
    void add(GLuint location, const float* array) { add({location, GL_FLOAT, 1, {array}}); }
    void add(GLuint location, const uint8_t* colors) { add({location, GL_UNSIGNED_BYTE, 1, {colors}}); }
    void add(GLuint location, const float* const (&axis)[3]) {
        add({location, GL_FLOAT, 3, {axis[0], axis[1], axis[2]}});
    }

    void add_offsets(GLuint location, const hibana_batch& batch) {
        add({location,
             GL_FLOAT,
             4,
             {batch.uv_offset[0], batch.uv_offset[1], batch.second_offset[0], batch.second_offset[1]}});
    }

    const Column* begin() const { return columns_; }
    const Column* end() const { return columns_ + count_; }
    size_t entry_size() const { return entry_size_; }

private:
    void add(const Column& column) {
        if (!column.arrays[0] && !column.arrays[2]) return;
        columns_[count_++] = column;
        entry_size_ += column.stride();
    }

    Column columns_[16];
    size_t count_ = 0;
    size_t entry_size_ = 0;
};

// Writes in order, since mapped memory may be write-combined.
template <size_t width>
void interleave(char* to, const Column& column, uint32_t first, uint32_t count, const uint32_t* order) {
    const char* arrays[width];
    for (size_t k = 0; k < width; ++k) arrays[k] = static_cast<const char*>(column.arrays[k]);
    for (size_t i = first; i < size_t{first} + count; ++i) {
        const size_t from = entry_bytes * (order ? order[i] : i);
        for (const char* array : arrays) {
            uint32_t entry = 0;
            if (array) std::memcpy(&entry, array + from, entry_bytes);
            std::memcpy(to, &entry, entry_bytes);
            to += entry_bytes;
        }
    }
}

void copy_column(char* to, const Column& column, uint32_t first, uint32_t count, const uint32_t* order) {
    if (column.width == 4) interleave<4>(to, column, first, count, order);
    else if (column.width == 3) interleave<3>(to, column, first, count, order);
    else if (order) interleave<1>(to, column, first, count, order);
    else std::memcpy(to, static_cast<const char*>(column.arrays[0]) + entry_bytes * first, entry_bytes * count);
}

Columns particle_columns(const hibana_batch& batch, Source source) {
    Columns columns;
    columns.add(0, batch.x);
    columns.add(1, batch.y);
    columns.add(2, batch.z);
    columns.add(3, batch.size);
    columns.add(4, batch.color);
    columns.add(5, batch.rotation);
    columns.add(6, batch.brightness);
    columns.add(7, batch.frame);
    columns.add(8, batch.erosion);
    if (source == Source::quad || source == Source::mesh) {
        for (GLuint axis = 0; axis < 3; ++axis) columns.add(9 + axis, batch.axes[axis]);
    } else {
        columns.add(9, batch.stretch_x);
        columns.add(10, batch.stretch_y);
        columns.add(11, batch.stretch_z);
    }
    columns.add_offsets(12, batch);
    return columns;
}

Columns strip_columns(const hibana_batch& batch, const float* edges) {
    Columns columns;
    columns.add(0, batch.x);
    columns.add(1, batch.y);
    columns.add(2, batch.z);
    columns.add(3, batch.size);
    columns.add(4, batch.color);
    columns.add(6, batch.brightness);
    columns.add(7, batch.along);
    for (GLuint i = 0; i < 5; ++i) columns.add(8 + i, edges + size_t{i} * batch.count);
    columns.add_offsets(13, batch);
    return columns;
}

bool is_mirrored(const hibana_batch& batch, uint32_t i) {
    if (!batch.axes[0][0]) return false;
    glm::mat3 axes;
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = {batch.axes[axis][0][i], batch.axes[axis][1][i], batch.axes[axis][2][i]};
    return (batch.facing == HIBANA_FACING_AXIS ? axes[0].x * axes[2].z : glm::determinant(axes)) < 0;
}

// The runtime knows no pixel_scale, so it is told of a smaller viewport.
float unscaled_height(const Frame& frame) { return float(frame.viewport[3]) / frame.options.pixel_scale; }

} // namespace

Source source_of(const hibana_batch& batch) {
    switch (batch.geometry) {
    case HIBANA_GEOMETRY_SPRITES:
    case HIBANA_GEOMETRY_GROUND: return batch.axes[0][0] ? Source::quad : Source::sprite;
    case HIBANA_GEOMETRY_STRETCHED: return Source::sprite;
    case HIBANA_GEOMETRY_QUADS: return Source::quad;
    case HIBANA_GEOMETRY_MESHES: return Source::mesh;
    case HIBANA_GEOMETRY_RIBBONS:
    case HIBANA_GEOMETRY_STRIPS:
        // The ribbon shader has no attributes left for these.
        return batch.edge_color[0] || batch.frame || batch.erosion ? Source::triangles : Source::ribbon;
    default: return Source::triangles;
    }
}

void VertexFeed::add(const hibana_batch& batch, const Shading& shading, const Frame& frame) {
    switch (source_of(batch)) {
    case Source::mesh: return add_meshes(batch, shading);
    case Source::ribbon: return add_strips(batch, shading, frame);
    case Source::triangles: return add_triangles(batch, shading, frame);
    default: return add_quads(batch, shading, frame);
    }
}

void VertexFeed::add_particles(const hibana_batch& batch, const Entries& entries, DrawCall call) {
    const Columns columns = particle_columns(batch, call.source);
    for (uint32_t done = 0; done < entries.count; done += call.count) {
        call.count = std::min(entries.count - done, most_per_call);
        const StreamBuffer::Block block = queue_.reserve(columns.entry_size() * call.count).vertices;
        size_t written = 0;
        for (const Column& column : columns) {
            copy_column(block.memory + written, column, entries.first + done, call.count, entries.order);
            queue_.add_attribute({column.location, column.components(), column.type, GLsizei(column.stride()),
                                  block.offset + written, call.source != Source::point});
            written += column.stride() * call.count;
        }
        if (const GLuint buffer = call.mesh.vertices) {
            constexpr GLsizei stride = sizeof(MeshVertex);
            queue_.add_attribute({13, 4, GL_FLOAT, stride, offsetof(MeshVertex, position_u), false, buffer});
            queue_.add_attribute({14, 4, GL_FLOAT, stride, offsetof(MeshVertex, normal_v), false, buffer});
            queue_.add_attribute({15, 4, GL_UNSIGNED_BYTE, stride, offsetof(MeshVertex, color), false, buffer});
        }
        queue_.add(call);
    }
}

void VertexFeed::add_quads(const hibana_batch& batch, const Shading& shading, const Frame& frame) {
    const Source quads = source_of(batch);
    plan_.make(batch, frame.view, frame.options.pixel_scale, frame.largest_point);
    for (const DrawPlan::Run& run : plan_.runs())
        add_particles(batch, {run.first, run.count, plan_.order()},
                      {&shading, run.primitive == Primitive::point ? Source::point : quads});
}

// A mirrored copy has its triangles the other way round, which culling must be told.
void VertexFeed::add_meshes(const hibana_batch& batch, const Shading& shading) {
    const GlMesh mesh = meshes_.get(batch.mesh);
    const bool culls = shading.state.cull != HIBANA_CULL_NONE;
    for (uint32_t first = 0, end = 0; first < batch.count; first = end) {
        const bool mirrored = culls && is_mirrored(batch, first);
        end = culls ? first + 1 : batch.count;
        while (end < batch.count && is_mirrored(batch, end) == mirrored) ++end;
        add_particles(batch, {first, end - first},
                      {.shading = &shading, .source = Source::mesh, .mesh = mesh, .mirrored = mirrored});
    }
}

// A segment reads its own entry of each array and the next: as one vec2 where an entry is a number, and as two
// attributes where it is a vector.
void VertexFeed::add_strips(const hibana_batch& batch, const Shading& shading, const Frame& frame) {
    edges_.resize(std::max(edges_.size(), size_t{5} * batch.count));
    check(hibana_batch_strip_edges(&batch, sizeof batch, frame.view.view, frame.view.projection, unscaled_height(frame),
                                   edges_.data(), edges_.size()));
    const Columns columns = strip_columns(batch, edges_.data());
    for (uint32_t done = 0; done + 1 < batch.count; done += most_per_call) {
        const uint32_t segments = std::min(batch.count - 1 - done, most_per_call);
        const StreamBuffer::Block block = queue_.reserve(columns.entry_size() * (segments + 1)).vertices;
        size_t written = 0;
        for (const Column& column : columns) {
            copy_column(block.memory + written, column, done, segments + 1, nullptr);
            const size_t offset = block.offset + written;
            const auto stride = GLsizei(column.stride());
            if (column.components() == 1) queue_.add_attribute({column.location, 2, GL_FLOAT, stride, offset, true});
            for (GLuint end = 0; column.components() == 4 && end < 2; ++end)
                queue_.add_attribute(
                    {column.location + end, 4, column.type, stride, offset + end * column.stride(), true});
            written += column.stride() * (segments + 1);
        }
        queue_.add({&shading, Source::ribbon, segments});
    }
}

void VertexFeed::add_triangles(const hibana_batch& batch, const Shading& shading, const Frame& frame) {
    hibana_triangles out;
    const auto expand = [&] {
        check(hibana_batch_triangles(&batch, sizeof batch, frame.view.view, frame.view.projection,
                                     unscaled_height(frame), &out));
    };
    hibana_triangles_init(&out, sizeof out);
    expand();
    const auto per_call =
        uint32_t(most_vertices_per_call * batch.count / std::max<size_t>(out.vertex_count, batch.count) + 1);
    const ShaderVariant& variant = shading.variant;
    const bool extras =
        batch.frame || variant.moves_uv || variant.second || variant.view_fade || variant.lit || variant.haze;

    // Parts of a strip share a point, so that no segment is lost between them.
    const uint32_t shared = batch.along ? 1 : 0;
    for (uint32_t first = 0; first + shared < batch.count; first += per_call) {
        hibana_triangles_init(&out, sizeof out);
        out.first = first;
        out.count = per_call + shared;
        expand();
        if (out.index_count == 0) continue;
        const size_t basic_bytes = out.vertex_count * sizeof(hibana_vertex);
        const CallQueue::Space space =
            queue_.reserve(basic_bytes + (extras ? out.vertex_count * sizeof(hibana_vertex_extra) : 0),
                           out.index_count * sizeof(uint32_t));
        out.vertices = reinterpret_cast<hibana_vertex*>(space.vertices.memory);
        out.extras = extras ? reinterpret_cast<hibana_vertex_extra*>(space.vertices.memory + basic_bytes) : nullptr;
        out.indices = reinterpret_cast<uint32_t*>(space.indices.memory);
        out.vertex_capacity = out.vertex_count;
        out.index_capacity = out.index_count;
        expand();

        constexpr GLsizei stride = sizeof(hibana_vertex), extra_stride = sizeof(hibana_vertex_extra);
        const size_t at = space.vertices.offset, extra_at = at + basic_bytes;
        queue_.add_attribute({0, 3, GL_FLOAT, stride, at + offsetof(hibana_vertex, position)});
        queue_.add_attribute({1, 4, GL_UNSIGNED_BYTE, stride, at + offsetof(hibana_vertex, color)});
        queue_.add_attribute({2, 1, GL_FLOAT, stride, at + offsetof(hibana_vertex, brightness)});
        queue_.add_attribute({3, 3, GL_FLOAT, stride, at + offsetof(hibana_vertex, erosion_uv)});
        if (extras) {
            queue_.add_attribute({4, 4, GL_FLOAT, extra_stride, extra_at + offsetof(hibana_vertex_extra, normal)});
            queue_.add_attribute({5, 4, GL_FLOAT, extra_stride, extra_at + offsetof(hibana_vertex_extra, uv_offset)});
        }
        queue_.add({&shading, Source::triangles, uint32_t(out.index_count), space.indices.offset});
    }
}

} // namespace hibana::render
