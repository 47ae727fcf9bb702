cmake_minimum_required(VERSION 3.22)
project(hibana VERSION 1.1.0 LANGUAGES C CXX
        DESCRIPTION "Noise and particle effects: an editor, and a small runtime for games")

# Inside another project only the runtime is built, and no GUI package is asked for.
# The renderer is offered there too when its generator and image decoder happen to be present.
find_program(HIBANA_GLAD glad DOC "The glad 2 generator (Debian: python3-glad)")
find_path(HIBANA_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
if(PROJECT_IS_TOP_LEVEL OR (HIBANA_GLAD AND HIBANA_STB_INCLUDE_DIR))
  option(HIBANA_BUILD_RENDER "Build the OpenGL renderer" ON)
elseif(NOT HIBANA_BUILD_RENDER)
  message(STATUS "Hibana: hibana::render is left out; it needs glad 2 and stb_image.h")
endif()
option(HIBANA_INSTALL "Build the shared libraries, and add install rules" ${PROJECT_IS_TOP_LEVEL})
option(HIBANA_BUILD_APP "Build the editor and its commands" ${PROJECT_IS_TOP_LEVEL})
option(HIBANA_BUILD_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})
option(HIBANA_WARNINGS_AS_ERRORS "Stop at the compiler's first warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

# Each folder compiles as one file, which is several times quicker. Linters and editors need a command for each
# source and no precompiled headers, so turning those off gives both.
if(NOT DEFINED CMAKE_UNITY_BUILD AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  set(CMAKE_UNITY_BUILD ON)
endif()

include(cmake/Compiler.cmake)
include(cmake/Targets.cmake)
include(cmake/Simd.cmake)
include(cmake/Libraries.cmake)

add_subdirectory(core)
if(HIBANA_BUILD_RENDER AND HIBANA_INSTALL)
  add_subdirectory(render)
elseif(HIBANA_BUILD_RENDER)
  add_subdirectory(render EXCLUDE_FROM_ALL) # compiled only for a game that links it
endif()
if(HIBANA_BUILD_APP)
  if(WIN32)
    enable_language(RC)
  endif()
  add_subdirectory(app)
endif()
if(HIBANA_INSTALL)
  include(cmake/Install.cmake)
endif()
if(HIBANA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
