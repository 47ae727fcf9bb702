// Shader programs, each compiled when it is first needed.
#pragma once

#include "render/gl.hpp"
#include "render/shaders.hpp"
#include "render/uniforms.hpp"

#include <deque>

namespace hibana::render {

// It remembers what its uniforms hold, so that only changes are uploaded.
struct Program {
    ShaderVariant variant;
    GLuint name = 0;
    GLint frame_location = -1;
    GLint batch_location = -1;
    uint64_t draw = 0; // the one whose frame uniforms it holds; 0 before its first use
    BatchUniforms batch;
};

class Programs {
public:
    explicit Programs(const Gl& gl) : gl_(gl) {}
    ~Programs();
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;

    // The result lives as long as this does. Throws Failure.
    Program& get(const ShaderVariant& variant);

    uint32_t count() const { return static_cast<uint32_t>(programs_.size()); }

    // Starts a draw, in which the host's program is current.
    void begin(const FrameUniforms& frame);

    // Makes it the current program. Returns whether another was.
    bool use(Program& program, const BatchUniforms& batch);

private:
    GLuint link(const ShaderVariant& variant) const;

    const Gl& gl_;
    std::deque<Program> programs_;
    const Program* current_ = nullptr;
    FrameUniforms frame_;
    uint64_t draw_ = 0;
};

} // namespace hibana::render
