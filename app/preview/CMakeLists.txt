# The program's own OpenGL loader (gl.cpp compiles it).
include("${PROJECT_SOURCE_DIR}/cmake/Glad.cmake")

add_library(hibana_app_gl INTERFACE)
hibana_generate_glad(hibana_app_gl INTERFACE)
