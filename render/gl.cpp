#define GLAD_GL_IMPLEMENTATION
#include "render/gl.hpp"

namespace hibana::render {

Gl::Gl(hibana_gl_loader loader) : GladGLContext{} {
    const int version = gladLoadGLContext(this, loader);
    const GLubyte* name = GetString ? GetString(GL_VERSION) : nullptr;
    if (!name) throw Failure{HIBANA_ERROR_GRAPHICS, "no OpenGL context is current on this thread"};
    const std::string text = reinterpret_cast<const char*>(name);
    if (version < GLAD_MAKE_VERSION(3, 3) || text.starts_with("OpenGL ES"))
        throw Failure{HIBANA_ERROR_GRAPHICS, "OpenGL 3.3 or later is needed, and this context is " + text};

    compatibility_profile = (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) == 0;
    has_clip_control = version >= GLAD_MAKE_VERSION(4, 5);
    largest_texture = static_cast<uint32_t>(integer(GL_MAX_TEXTURE_SIZE));
    GLfloat point_sizes[2] = {1, 1};
    GetFloatv(GL_POINT_SIZE_RANGE, point_sizes);
    largest_point = point_sizes[1];
}

GLint Gl::integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
}

} // namespace hibana::render
