// Owning wrappers for the few OpenGL objects that the scene needs. Each throws std::runtime_error.
#pragma once

#include "app/common/image.hpp"
#include "app/preview/gl.hpp"

namespace hibana {

class GlProgram {
public:
    GlProgram(const char* vertex, const char* fragment); // GLSL 3.30, without the #version line
    explicit GlProgram(const char* fragment);            // for cover_viewport(); it receives `in vec2 uv`
    ~GlProgram() { glDeleteProgram(name_); }
    GlProgram(const GlProgram&) = delete;
    GlProgram& operator=(const GlProgram&) = delete;

    void use() const { glUseProgram(name_); }
    GLint operator[](const char* uniform) const { return glGetUniformLocation(name_, uniform); }

private:
    GLuint name_;
};

// Needs some vertex array bound, though it reads none.
inline void cover_viewport() { glDrawArrays(GL_TRIANGLES, 0, 3); }

// A framebuffer over textures. A format of GL_NONE leaves that texture out.
class RenderTarget {
public:
    RenderTarget(GLenum color_format, GLenum depth_format) : formats_{color_format, depth_format} {}
    ~RenderTarget();
    RenderTarget(const RenderTarget&) = delete;
    RenderTarget& operator=(const RenderTarget&) = delete;

    // Makes it the framebuffer and the viewport. A change of size loses the contents.
    void bind(int width, int height);

    Image read() const;

    GLuint color() const { return textures_[0]; }
    GLuint depth() const { return textures_[1]; }
    GLuint framebuffer() const { return framebuffer_; }
    int width() const { return width_; }
    int height() const { return height_; }

private:
    void allocate(int width, int height);

    GLenum formats_[2];
    GLuint textures_[2] = {};
    GLuint framebuffer_ = 0;
    int width_ = 0;
    int height_ = 0;
};

// Puts back the framebuffers and the viewport at the end of a scope.
class KeepTarget {
public:
    KeepTarget();
    ~KeepTarget();
    KeepTarget(const KeepTarget&) = delete;
    KeepTarget& operator=(const KeepTarget&) = delete;

private:
    GLint draw_ = 0;
    GLint read_ = 0;
    GLint viewport_[4] = {};
};

} // namespace hibana
