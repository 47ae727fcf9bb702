#define GLAD_GL_IMPLEMENTATION
#include "app/preview/gl.hpp"

#include "app/platform/main_loop.hpp"

#include <mutex>
#include <stdexcept>

namespace hibana {
namespace {

std::string gl_string(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text ? reinterpret_cast<const char*>(text) : "unknown";
}

} // namespace

void load_gl(hibana_gl_loader loader) {
    // The functions dispatch to whichever context is current, so they are loaded once and never
    // rewritten under a thread that is drawing.
    static std::mutex mutex;
    static bool loaded = false;
    const std::lock_guard lock(mutex);
    if (!loaded)
        loaded = runs_in_browser ? gladLoadGLES2(loader) >= GLAD_MAKE_VERSION(3, 0)
                                 : gladLoadGL(loader) >= GLAD_MAKE_VERSION(3, 3);
    if (!loaded) throw std::runtime_error("OpenGL 3.3 is not available; update the graphics driver");
}

const char* glsl_version() { return runs_in_browser ? "#version 300 es" : "#version 330 core"; }

std::string gl_description() { return gl_string(GL_RENDERER) + ", OpenGL " + gl_string(GL_VERSION); }

} // namespace hibana
