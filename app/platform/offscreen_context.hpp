// An OpenGL 3.3 core context that shows nothing on screen.
#pragma once

#include <hibana/hibana_gl.h>

namespace hibana {

// Current on the creating thread until it is destroyed. Any thread may have one.
class OffscreenContext {
public:
    OffscreenContext(); // throws std::runtime_error, saying what to install
    ~OffscreenContext();
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;

    static hibana_gl_loader loader();

private:
    void* surface_ = nullptr; // the system's display or hidden window
    void* context_ = nullptr;
};

} // namespace hibana
