# Libraries that only the tool uses; the runtime never links them.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB 1.2.9 REQUIRED)
find_package(pugixml 1.11 REQUIRED)
pkg_check_modules(mesh_readers REQUIRED IMPORTED_TARGET tinygltf tinyobjloader)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp>=1.2 libwebpmux>=1.2)
find_library(HIBANA_TINYEXR_LIBRARY tinyexr REQUIRED)
find_path(HIBANA_CLI11_INCLUDE_DIR CLI/CLI.hpp REQUIRED)
include(GNUInstallDirs)

add_subdirectory(preview)
add_subdirectory(platform)

# The file readers stand apart, so that the fuzzers need build no more.
hibana_sources(sources common mesh import)
add_library(hibana_import STATIC ${sources})
hibana_configure(hibana_import)
hibana_precompile(hibana_import <fmt/format.h>)
target_link_libraries(hibana_import
  PUBLIC hibana_platform hibana::core fmt::fmt
  PRIVATE PNG::PNG TIFF::TIFF ZLIB::ZLIB pugixml::pugixml PkgConfig::mesh_readers PkgConfig::stb PkgConfig::webp)
target_include_directories(hibana_import SYSTEM PUBLIC "${HIBANA_FAST_FLOAT_INCLUDE_DIR}")

# Everything else that needs no window.
hibana_sources(sources document preview export)
add_library(hibana_app STATIC ${sources})
hibana_configure(hibana_app)
hibana_precompile(hibana_app <fmt/format.h>)
set_source_files_properties(preview/gl.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(hibana_app
  PUBLIC hibana_import hibana::render hibana_app_gl
  PRIVATE ${HIBANA_TINYEXR_LIBRARY} ZLIB::ZLIB PkgConfig::stb PkgConfig::webp)
target_include_directories(hibana_app SYSTEM PUBLIC "${HIBANA_JSON_INCLUDE_DIR}" "${HIBANA_UTF8_INCLUDE_DIR}")

add_subdirectory(editor)
if(EMSCRIPTEN) # which has no command line
  add_subdirectory(web)
  return()
endif()

hibana_sources(sources cli)
add_executable(hibana ${sources})
hibana_configure(hibana)
hibana_make_desktop_program(hibana)
hibana_precompile(hibana <fmt/format.h>)
set_target_properties(hibana PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(hibana SYSTEM PRIVATE "${HIBANA_CLI11_INCLUDE_DIR}")
target_link_libraries(hibana PRIVATE hibana_app hibana_editor)
# CLI11 takes long to optimise, and runs for a millisecond.
set_source_files_properties(cli/parser.cpp PROPERTIES COMPILE_OPTIONS "${HIBANA_FLAGS_UNOPTIMIZED}" SKIP_PRECOMPILE_HEADERS ON)

# Tests link this to have the program built first, and its path as HIBANA_PROGRAM.
add_library(hibana_program INTERFACE)
add_dependencies(hibana_program hibana)
target_compile_definitions(hibana_program INTERFACE HIBANA_PROGRAM="$<TARGET_FILE:hibana>")
