# The program's own OpenGL loader (gl.cpp compiles it), and EGL for drawing without a display.
include("${PROJECT_SOURCE_DIR}/cmake/Glad.cmake")
find_package(OpenGL REQUIRED COMPONENTS EGL)

add_library(hibana_app_gl INTERFACE)
hibana_generate_glad(hibana_app_gl INTERFACE)
target_link_libraries(hibana_app_gl INTERFACE OpenGL::EGL)
