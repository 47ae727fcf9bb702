#include "render/gl.hpp"

#define GLAD_GL_IMPLEMENTATION
#include <glad/gl.h>

namespace hibana::render {

Gl::Gl(hibana_gl_loader loader) : GladGLContext{} {
    GetString = reinterpret_cast<PFNGLGETSTRINGPROC>(loader("glGetString"));
    const GLubyte* name = GetString ? GetString(GL_VERSION) : nullptr;
    if (!name) throw Failure{HIBANA_ERROR_GRAPHICS, "no OpenGL context is current on this thread"};
    const std::string text = reinterpret_cast<const char*>(name);
    es = text.starts_with("OpenGL ES");
    webgl = text.find("WebGL") != std::string::npos;
    const int version = es ? gladLoadGLES2Context(this, loader) : gladLoadGLContext(this, loader);
    if (version < (es ? GLAD_MAKE_VERSION(3, 0) : GLAD_MAKE_VERSION(3, 3)))
        throw Failure{HIBANA_ERROR_GRAPHICS, "OpenGL 3.3 or OpenGL ES 3.0 is needed, and this context is " + text};

    largest_texture = static_cast<uint32_t>(integer(GL_MAX_TEXTURE_SIZE));
    GLfloat point_sizes[2] = {1, 1};
    GetFloatv(es ? GL_ALIASED_POINT_SIZE_RANGE : GL_POINT_SIZE_RANGE, point_sizes);
    largest_point = point_sizes[1];
    if (es) return;

    compatibility_profile = (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) == 0;
    has_clip_control = version >= GLAD_MAKE_VERSION(4, 5) || has_extension("GL_ARB_clip_control");
    if (version >= GLAD_MAKE_VERSION(4, 0) || has_extension("GL_ARB_draw_buffers_blend")) {
        const std::string suffix = version >= GLAD_MAKE_VERSION(4, 0) ? "" : "ARB";
        blend_factors_of_buffer_ =
            reinterpret_cast<decltype(blend_factors_of_buffer_)>(loader(("glBlendFuncSeparatei" + suffix).c_str()));
        blend_equations_of_buffer_ = reinterpret_cast<decltype(blend_equations_of_buffer_)>(
            loader(("glBlendEquationSeparatei" + suffix).c_str()));
    }
}

GLint Gl::integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
}

bool Gl::has_extension(std::string_view name) const {
    for (GLint i = 0, count = integer(GL_NUM_EXTENSIONS); i < count; ++i)
        if (name == reinterpret_cast<const char*>(GetStringi(GL_EXTENSIONS, GLuint(i)))) return true;
    return false;
}

void Gl::set_blend_factors(GLenum source, GLenum target, GLenum source_alpha, GLenum target_alpha) const {
    if (blend_factors_of_buffer_) blend_factors_of_buffer_(0, source, target, source_alpha, target_alpha);
    else BlendFuncSeparate(source, target, source_alpha, target_alpha);
}

void Gl::set_blend_equations(GLenum color, GLenum alpha) const {
    if (blend_equations_of_buffer_) blend_equations_of_buffer_(0, color, alpha);
    else BlendEquationSeparate(color, alpha);
}

} // namespace hibana::render
