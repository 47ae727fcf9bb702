#include "app/platform/offscreen_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdexcept>
#include <vector>

namespace hibana {
namespace {

// Mesa needs no device at all; other drivers list theirs.
std::vector<EGLDisplay> candidate_displays() {
    std::vector<EGLDisplay> displays{eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)};
    const auto query_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    constexpr EGLint most_devices = 16;
    EGLDeviceEXT devices[most_devices];
    EGLint count = 0;
    if (query_devices && query_devices(most_devices, devices, &count))
        for (EGLint i = 0; i < count; ++i)
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    return displays;
}

EGLContext current_context_on(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return EGL_NO_CONTEXT;
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return context;
    eglDestroyContext(display, context);
    return EGL_NO_CONTEXT;
}

} // namespace

OffscreenContext::OffscreenContext() {
    for (EGLDisplay display : candidate_displays()) {
        context_ = current_context_on(display);
        if (context_ == EGL_NO_CONTEXT) continue;
        surface_ = display;
        return;
    }
    throw std::runtime_error("cannot start OpenGL 3.3 without a display; install Mesa's EGL and software renderer "
                             "(Debian: libegl-mesa0 and libgl1-mesa-dri)");
}

// The display is the whole process's, and another thread may be using it, so it is not terminated.
OffscreenContext::~OffscreenContext() {
    eglMakeCurrent(surface_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(surface_, context_);
    eglReleaseThread();
}

hibana_gl_loader OffscreenContext::loader() { return eglGetProcAddress; }

} // namespace hibana
