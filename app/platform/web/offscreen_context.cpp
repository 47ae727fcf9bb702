#include "app/platform/offscreen_context.hpp"

#include "app/platform/web/page.hpp"

#include <emscripten/html5_webgl.h>

#include <stdexcept>

namespace hibana {

OffscreenContext::OffscreenContext() : context_(hibana_create_context(false)) {
    if (!context_) throw std::runtime_error("this browser has no WebGL 2 in the background; update it");
}

OffscreenContext::~OffscreenContext() { hibana_destroy_context(context_); }

hibana_gl_loader OffscreenContext::loader() {
    return reinterpret_cast<hibana_gl_loader>(emscripten_webgl_get_proc_address);
}

} // namespace hibana
