// The renderer's private table of OpenGL functions.
#pragma once

// A game has its own glad more often than not, so ours must leave no symbol behind.
#define GLAD_API_CALL [[maybe_unused]] static
#include <glad/gl.h>

#include "render/failure.hpp"

#include <hibana/hibana_gl.h>

#include <string_view>

namespace hibana::render {

struct Gl : GladGLContext {
    explicit Gl(hibana_gl_loader loader); // throws Failure below OpenGL 3.3 or OpenGL ES 3.0

    GLint integer(GLenum name) const;
    bool has_extension(std::string_view name) const;

    // These two change draw buffer 0 alone, where the driver keeps blending for each buffer.
    void set_blend_factors(GLenum source, GLenum target, GLenum source_alpha, GLenum target_alpha) const;
    void set_blend_equations(GLenum color, GLenum alpha) const;

    bool es = false; // OpenGL ES, or WebGL
    bool webgl = false;
    bool compatibility_profile = false;
    bool has_clip_control = false;
    float largest_point = 1;
    uint32_t largest_texture = 0;

private:
    void(GLAD_API_PTR* blend_factors_of_buffer_)(GLuint, GLenum, GLenum, GLenum, GLenum) = nullptr;
    void(GLAD_API_PTR* blend_equations_of_buffer_)(GLuint, GLenum, GLenum) = nullptr;
};

} // namespace hibana::render
