cmake_minimum_required(VERSION 3.25)
project(hibana VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "Noise and particle effects: an editor, and a small runtime for games")

# Inside another project only the runtime is built, and no GUI package is asked for.
option(HIBANA_BUILD_RENDER "Build the OpenGL renderer" ON)
option(HIBANA_BUILD_APP "Build the editor and its commands" ${PROJECT_IS_TOP_LEVEL})
option(HIBANA_BUILD_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})
option(HIBANA_WARNINGS_AS_ERRORS "Stop at the compiler's first warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

set(HIBANA_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")
if(HIBANA_SANITIZE)
  add_compile_options(-fsanitize=${HIBANA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(HIBANA_SANITIZED)
  add_link_options(-fsanitize=${HIBANA_SANITIZE})
endif()

include(cmake/Targets.cmake)
include(cmake/Simd.cmake)

add_subdirectory(core)
if(HIBANA_BUILD_RENDER AND EXISTS "${PROJECT_SOURCE_DIR}/render/CMakeLists.txt")
  add_subdirectory(render)
endif()
if(HIBANA_BUILD_APP AND EXISTS "${PROJECT_SOURCE_DIR}/app/CMakeLists.txt")
  add_subdirectory(app)
endif()
if(HIBANA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
