#include "render/vertex_stream.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace hibana::render {
namespace {

constexpr size_t entry_bytes = 4;
constexpr size_t smallest_buffer = 1u << 20;
constexpr size_t block_alignment = 64;

// A segment is an instance that reads two of these, one after the other.
struct RibbonPoint {
    float place[4];   // position, size
    float heading[4]; // tangent, along
    float look[4];    // brightness, frame, erosion, and nothing
    uint8_t color[4];
};

RibbonPoint ribbon_point(const hibana_batch& batch, uint32_t i) {
    const uint32_t before = i > 0 && batch.along[i] != 0 ? i - 1 : i;
    const uint32_t after = i + 1 < batch.count && batch.along[i + 1] != 0 ? i + 1 : i;
    RibbonPoint point{{batch.x[i], batch.y[i], batch.z[i], batch.size[i]},
                      {batch.x[after] - batch.x[before], batch.y[after] - batch.y[before],
                       batch.z[after] - batch.z[before], batch.along[i]},
                      {batch.brightness ? batch.brightness[i] : 1, batch.frame ? batch.frame[i] : 0,
                       batch.erosion ? batch.erosion[i] : 0, 0}};
    std::memcpy(point.color, batch.color + entry_bytes * i, entry_bytes);
    return point;
}

void gather(char* to, const char* from, const uint32_t* order, uint32_t count) {
    for (size_t i = 0; i < count; ++i) std::memcpy(to + entry_bytes * i, from + entry_bytes * order[i], entry_bytes);
}

} // namespace

std::array<const void*, attribute_count> arrays_of(const hibana_batch& batch) {
    return {batch.x,          batch.y,     batch.z,       batch.size,      batch.color,     batch.rotation,
            batch.brightness, batch.frame, batch.erosion, batch.stretch_x, batch.stretch_y, batch.stretch_z};
}

VertexStream::VertexStream(const Gl& gl) : gl_(gl) {
    gl.GenVertexArrays(1, &vertex_array_);
    gl.GenBuffers(1, &buffer_);
}

VertexStream::~VertexStream() {
    gl_.DeleteBuffers(1, &buffer_);
    gl_.DeleteVertexArrays(1, &vertex_array_);
}

void VertexStream::bind() const {
    gl_.BindVertexArray(vertex_array_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_);
}

VertexStream::Block VertexStream::map(size_t bytes) {
    if (used_ + bytes > capacity_) {
        capacity_ = std::max({capacity_, 3 * bytes, smallest_buffer});
        gl_.BufferData(GL_ARRAY_BUFFER, GLsizeiptr(capacity_), nullptr, GL_STREAM_DRAW);
        used_ = 0;
    }
    void* memory = gl_.MapBufferRange(GL_ARRAY_BUFFER, GLintptr(used_), GLsizeiptr(bytes),
                                      GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (!memory) {
        capacity_ = 0;
        throw Failure{HIBANA_ERROR_GRAPHICS, "the driver has no memory for vertices"};
    }
    const Block block{static_cast<char*>(memory), used_};
    used_ += (bytes + block_alignment - 1) / block_alignment * block_alignment;
    return block;
}

void VertexStream::point_at(GLuint attribute, GLint components, GLenum type, size_t stride, size_t offset,
                            bool instanced) const {
    gl_.EnableVertexAttribArray(attribute);
    gl_.VertexAttribPointer(attribute, components, type, type == GL_UNSIGNED_BYTE, GLsizei(stride),
                            reinterpret_cast<const void*>(offset));
    gl_.VertexAttribDivisor(attribute, instanced);
}

size_t VertexStream::feed_sprites(const hibana_batch& batch, const uint32_t* order, uint32_t first, uint32_t count,
                                  bool instanced) {
    const auto arrays = arrays_of(batch);
    const size_t array_bytes = entry_bytes * count;
    const size_t bytes = array_bytes * (arrays.size() - size_t(std::count(arrays.begin(), arrays.end(), nullptr)));

    const Block block = map(bytes);
    size_t written = 0;
    for (const void* array : arrays) {
        if (!array) continue;
        const auto* from = static_cast<const char*>(array);
        if (order) gather(block.memory + written, from, order + first, count);
        else std::memcpy(block.memory + written, from + entry_bytes * first, array_bytes);
        written += array_bytes;
    }
    gl_.UnmapBuffer(GL_ARRAY_BUFFER);

    size_t offset = block.offset;
    for (GLuint attribute = 0; attribute < attribute_count; ++attribute) {
        if (!arrays[attribute]) {
            gl_.DisableVertexAttribArray(attribute);
            continue;
        }
        const bool color = attribute == color_attribute;
        point_at(attribute, color ? 4 : 1, color ? GL_UNSIGNED_BYTE : GL_FLOAT, entry_bytes, offset, instanced);
        offset += array_bytes;
    }
    return bytes;
}

size_t VertexStream::feed_ribbon_points(const hibana_batch& batch, uint32_t first, uint32_t count) {
    constexpr size_t stride = sizeof(RibbonPoint);
    const Block block = map(stride * count);
    for (uint32_t i = 0; i < count; ++i) {
        const RibbonPoint point = ribbon_point(batch, first + i);
        std::memcpy(block.memory + stride * i, &point, stride);
    }
    gl_.UnmapBuffer(GL_ARRAY_BUFFER);

    GLuint attribute = 0;
    for (const size_t end : {block.offset, block.offset + stride}) {
        point_at(attribute++, 4, GL_FLOAT, stride, end + offsetof(RibbonPoint, place), true);
        point_at(attribute++, 4, GL_FLOAT, stride, end + offsetof(RibbonPoint, heading), true);
        point_at(attribute++, 4, GL_FLOAT, stride, end + offsetof(RibbonPoint, look), true);
        point_at(attribute++, 4, GL_UNSIGNED_BYTE, stride, end + offsetof(RibbonPoint, color), true);
    }
    while (attribute < attribute_count) gl_.DisableVertexAttribArray(attribute++);
    return stride * count;
}

} // namespace hibana::render
