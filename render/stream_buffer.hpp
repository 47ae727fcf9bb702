// Gets data to the GPU without ever waiting for it. Writes go, unsynchronised, to a part of one buffer that no draw has
// read; when the buffer is used up it is orphaned for a fresh one. One mapping serves many batches.
// WebGL cannot map a buffer, so on OpenGL ES a mapping is plain memory, which is uploaded when it ends.
#pragma once

#include "render/gl.hpp"

#include <utility>
#include <vector>

namespace hibana::render {

// take() and unmap() bind the buffer to its target.
class StreamBuffer {
public:
    struct Block {
        char* memory;
        size_t offset; // in the buffer
    };

    StreamBuffer(const Gl& gl, GLenum target);
    ~StreamBuffer() { gl_.DeleteBuffers(1, &name_); }
    StreamBuffer(const StreamBuffer&) = delete;
    StreamBuffer& operator=(const StreamBuffer&) = delete;

    GLuint name() const { return name_; }

    // A draw maps as much as the one before it took.
    void begin_draw() { expected_ = std::exchange(taken_, 0); }

    // When it does not, take() orphans the buffer, so whatever reads earlier blocks must be drawn first.
    bool fits(size_t bytes) const { return bytes <= capacity_ - used_; }

    Block take(size_t bytes); // throws Failure
    void unmap();             // before drawing

private:
    void map(size_t bytes);
    void end_mapping();

    const Gl& gl_;
    GLenum target_;
    GLuint name_ = 0;
    size_t capacity_ = 0;
    size_t used_ = 0;
    Block mapped_{};
    size_t mapped_end_ = 0; // 0 while nothing is mapped
    size_t written_ = 0;    // of the mapping
    size_t taken_ = 0;      // in this draw
    size_t expected_ = 0;
    std::vector<char> staging_;
};

} // namespace hibana::render
