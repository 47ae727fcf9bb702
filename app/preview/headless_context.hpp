// OpenGL for commands and exports, which have no window.
#pragma once

#include "app/platform/offscreen_context.hpp"

namespace hibana {

// An offscreen context with load_gl() done.
class HeadlessContext : public OffscreenContext {
public:
    HeadlessContext();
};

} // namespace hibana
