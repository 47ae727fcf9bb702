// The web page, for the rest of this folder.
#pragma once

#include <emscripten/val.h>

// In library.js. The context is null where there is no WebGL 2.
extern "C" void* hibana_create_context(bool on_page);
extern "C" void hibana_destroy_context(void* context);

namespace hibana {

// The `Page` of page/module.ts. Only for the main thread.
inline emscripten::val page() { return emscripten::val::module_property("page"); }

// Hands the page the files that any thread has finished writing.
void download_finished_files();

} // namespace hibana
