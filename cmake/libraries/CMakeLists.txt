# The libraries of a few source files, whose Debian builds are for Linux alone. .ci/libraries builds this, with
# their source packages unpacked in SOURCES. They are installed under the names that Debian gives them.
cmake_minimum_required(VERSION 3.22)
project(hibana_small_libraries LANGUAGES C CXX)
include_directories("${CMAKE_INSTALL_PREFIX}/include" "${CMAKE_INSTALL_PREFIX}/include/stb")

# add_small_library(NAME VERSION FILE...) takes sources and headers from SOURCES/NAME.
function(add_small_library name version)
  list(TRANSFORM ARGN PREPEND "${SOURCES}/${name}/" REGEX "^[^/]")
  set(headers ${ARGN})
  list(FILTER headers INCLUDE REGEX "\\.h$")
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PRIVATE "${SOURCES}/${name}")
  file(CONFIGURE OUTPUT ${name}.pc @ONLY CONTENT "Name: @name@\nDescription: Cross-built\nVersion: @version@
Cflags: -I@CMAKE_INSTALL_PREFIX@/include/stb\nLibs: -L@CMAKE_INSTALL_PREFIX@/lib -l@name@\n")
  install(TARGETS ${name})
  install(FILES ${headers} TYPE INCLUDE)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION lib/pkgconfig)
endfunction()

function(implement name source text)
  file(CONFIGURE OUTPUT ${source} CONTENT "${text}\n")
  set(${name} "${PROJECT_BINARY_DIR}/${source}" PARENT_SCOPE)
endfunction()

file(STRINGS "${SOURCES}/imgui/imgui.h" line REGEX "^#define IMGUI_VERSION ")
string(REGEX MATCH "[0-9.]+" imgui_version "${line}")
add_small_library(imgui ${imgui_version}
  imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp backends/imgui_impl_opengl3.cpp
  imgui.h imconfig.h imgui_internal.h imstb_textedit.h misc/cpp/imgui_stdlib.h backends/imgui_impl_opengl3.h)

implement(stb stb.c "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>")
add_small_library(stb 0 "${stb}")

implement(gltf gltf.cpp "#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>")
add_small_library(tinygltf 0 "${gltf}" tiny_gltf.h)
add_small_library(tinyobjloader 0 tiny_obj_loader.cc tiny_obj_loader.h)
add_small_library(tinyexr 0 tinyexr.cc tinyexr.h)

if(EMSCRIPTEN)
  # zlib's own build would also make a shared library, under the same name.
  file(GLOB zlib_sources "${SOURCES}/zlib/*.c")
  list(FILTER zlib_sources EXCLUDE REGEX "/gz[a-z]+\\.c$")
  add_small_library(zlib 0 ${zlib_sources} zlib.h zconf.h)
  set_target_properties(zlib PROPERTIES OUTPUT_NAME z)
  target_compile_definitions(zlib PRIVATE Z_HAVE_UNISTD_H) # so that its offsets are as wide as C++ takes them to be
  target_compile_definitions(imgui PRIVATE IMGUI_IMPL_OPENGL_ES3)
  target_include_directories(tinyexr PRIVATE "${SOURCES}/zlib")
endif()
