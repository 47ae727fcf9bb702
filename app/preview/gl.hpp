// The one header through which the program calls OpenGL: what 3.3 core and, for browsers, ES 3.0 have in common.
// Include it before GLFW's.
#pragma once

#include <glad/gl.h>
#include <hibana/hibana_gl.h>

#include <string>

namespace hibana {

// Makes the gl* functions usable, for the current context. Throws std::runtime_error below OpenGL 3.3.
void load_gl(hibana_gl_loader loader);

// The line that a shader starts with.
const char* glsl_version();

// Such as "llvmpipe (LLVM 15.0.6, 256 bits), OpenGL 4.5 (Core Profile) Mesa 22.3.6".
std::string gl_description();

} // namespace hibana
