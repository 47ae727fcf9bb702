// Draw calls wait here while their vertices are written, and are then made with as few changes of state as order
// allows.
#pragma once

#include "render/mesh_cache.hpp"
#include "render/programs.hpp"
#include "render/shading.hpp"
#include "render/stream_buffer.hpp"
#include "render/view.hpp"

#include <vector>

namespace hibana::render {

// What all batches of one draw share.
struct Frame {
    View view;
    hibana_gl_options options;
    GLint viewport[4];
    float largest_point; // 0 rules points out
};

struct Attribute {
    GLuint location;
    GLint components;
    GLenum type; // GL_FLOAT, or GL_UNSIGNED_BYTE for a colour
    GLsizei stride;
    size_t offset;
    bool instanced;
    GLuint buffer = 0; // 0 for the stream of vertices
};

struct DrawCall {
    const Shading* shading; // lives until the flush
    Source source;
    uint32_t count = 0; // of points or instances; of indices for Source::triangles
    size_t index_offset = 0;
    GlMesh mesh;
    bool mirrored = false;
};

class CallQueue {
public:
    struct Space {
        StreamBuffer::Block vertices, indices;
    };

    CallQueue(const Gl& gl, Programs& programs);
    ~CallQueue() { gl_.DeleteVertexArrays(1, &vertex_array_); }
    CallQueue(const CallQueue&) = delete;
    CallQueue& operator=(const CallQueue&) = delete;

    void bind_vertex_array() const { gl_.BindVertexArray(vertex_array_); }

    // The arguments live until the last flush.
    void begin(const Frame& frame, DrawState& host, hibana_gl_stats& stats);

    // A call is reserve(), then its attributes, then add(). These throw Failure.
    Space reserve(size_t vertex_bytes, size_t index_bytes = 0);
    void add_attribute(const Attribute& attribute) { attributes_.emplace_back() = attribute; }
    void add(const DrawCall& call);

    void flush();

private:
    struct Queued {
        DrawCall call;
        Program* program;
        size_t first_attribute, end_attribute;
    };

    void group_commuting_calls();
    void set_state(const Queued& queued);
    void set_attributes(const Queued& queued);
    void draw(const DrawCall& call);

    const Gl& gl_;
    Programs& programs_;
    StreamBuffer vertices_, indices_;
    GLuint vertex_array_ = 0;
    uint32_t enabled_ = 0;   // a bit for each attribute of the vertex array
    uint32_t instanced_ = 0; // likewise
    std::vector<Attribute> attributes_;
    size_t first_attribute_ = 0; // of the call being made
    std::vector<Queued> calls_;

    const Frame* frame_ = nullptr;
    DrawState* host_ = nullptr;
    hibana_gl_stats* stats_ = nullptr;
    std::optional<FixedState> state_;
    const Shading* copied_for_ = nullptr; // the last haze for which the scene was copied
    GLuint array_buffer_ = 0;
    bool reverses_winding_ = false;
};

} // namespace hibana::render
