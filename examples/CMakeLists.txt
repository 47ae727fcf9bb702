# Builds inside Hibana's own build, or alone against an installed Hibana:
#   cmake -S examples -B build-examples && cmake --build build-examples
cmake_minimum_required(VERSION 3.22)
project(hibana_examples LANGUAGES C CXX)

if(NOT TARGET hibana::core)
  find_package(hibana 1 REQUIRED COMPONENTS render)
endif()
find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)
find_package(SDL2 2.0.18 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_executable(hibana_first first/first.c)
target_link_libraries(hibana_first PRIVATE hibana::render glfw OpenGL::OpenGL)

add_executable(hibana_sdl2 sdl2/sdl2.c)
target_link_libraries(hibana_sdl2 PRIVATE hibana::core SDL2::SDL2 PkgConfig::stb)

file(GLOB sources CONFIGURE_DEPENDS skyfire/*.cpp)
add_executable(hibana_skyfire ${sources})
target_compile_features(hibana_skyfire PRIVATE cxx_std_20)
target_compile_definitions(hibana_skyfire PRIVATE SKYFIRE_EFFECTS="${CMAKE_CURRENT_SOURCE_DIR}/skyfire/effects")
target_link_libraries(hibana_skyfire PRIVATE hibana::render glfw OpenGL::OpenGL PkgConfig::stb)

if(COMMAND hibana_configure)
  foreach(example IN ITEMS hibana_first hibana_sdl2 hibana_skyfire)
    hibana_configure(${example})
  endforeach()
endif()
