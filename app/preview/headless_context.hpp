// OpenGL without a window or a display.
#pragma once

#include <hibana/hibana_gl.h>

namespace hibana {

// Current on the creating thread, with load_gl() done, until it is destroyed. Any thread may have one.
class HeadlessContext {
public:
    HeadlessContext(); // throws std::runtime_error, saying what to install
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

    static hibana_gl_loader loader();

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace hibana
