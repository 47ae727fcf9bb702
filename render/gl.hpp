// The renderer's private table of OpenGL functions.
#pragma once

// A game has its own glad more often than not, so ours must leave no symbol behind.
#define GLAD_API_CALL [[maybe_unused]] static
#include <glad/gl.h>

#include "render/failure.hpp"

#include <hibana/hibana_gl.h>

namespace hibana::render {

struct Gl : GladGLContext {
    explicit Gl(hibana_gl_loader loader); // throws Failure below OpenGL 3.3

    GLint integer(GLenum name) const;

    bool compatibility_profile = false;
    bool has_clip_control = false;
    float largest_point = 1;
    uint32_t largest_texture = 0;
};

} // namespace hibana::render
