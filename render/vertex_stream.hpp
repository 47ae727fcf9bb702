// Gets a batch's arrays to the GPU without ever waiting for it. Writes go, unsynchronised, to a part
// of one buffer that no draw has read; when the buffer is used up it is orphaned for a fresh one.
#pragma once

#include "render/gl.hpp"

#include <array>

namespace hibana::render {

// Attribute locations of the sprite shaders: one for each array, in this order.
enum SpriteAttribute : GLuint {
    x_attribute,
    y_attribute,
    z_attribute,
    size_attribute,
    color_attribute,
    rotation_attribute,
    brightness_attribute,
    frame_attribute,
    erosion_attribute,
    stretch_x_attribute,
    stretch_y_attribute,
    stretch_z_attribute,
    attribute_count
};

// Null for those that the batch lacks. Every entry is four bytes.
std::array<const void*, attribute_count> arrays_of(const hibana_batch& batch);

// All but construction and destruction need a DrawState in scope.
class VertexStream {
public:
    explicit VertexStream(const Gl& gl);
    ~VertexStream();
    VertexStream(const VertexStream&) = delete;
    VertexStream& operator=(const VertexStream&) = delete;

    void bind() const;

    // Each uploads entries first to first + count, points the attributes at them, and returns the bytes.
    // Sprites are looked up through `order` unless it is null.
    size_t feed_sprites(const hibana_batch& batch, const uint32_t* order, uint32_t first, uint32_t count,
                        bool instanced);
    size_t feed_ribbon_points(const hibana_batch& batch, uint32_t first, uint32_t count);

private:
    struct Block {
        char* memory;
        size_t offset;
    };
    Block map(size_t bytes);
    void point_at(GLuint attribute, GLint components, GLenum type, size_t stride, size_t offset, bool instanced) const;

    const Gl& gl_;
    GLuint vertex_array_ = 0;
    GLuint buffer_ = 0;
    size_t capacity_ = 0;
    size_t used_ = 0;
};

} // namespace hibana::render
