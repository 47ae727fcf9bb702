#include "app/preview/headless_context.hpp"

#include "app/preview/gl.hpp"

namespace hibana {

HeadlessContext::HeadlessContext() { load_gl(loader()); }

} // namespace hibana
