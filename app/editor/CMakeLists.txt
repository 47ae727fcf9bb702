if(NOT TARGET glfw) # a platform may bring its own
  find_package(glfw3 3.3 REQUIRED)
endif()

# conda-forge and vcpkg describe Dear ImGui to CMake; Debian describes it to pkg-config.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui>=1.86)
  find_path(HIBANA_IMGUI_BACKENDS_DIR imgui_impl_opengl3.h HINTS ${imgui_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)
  target_include_directories(PkgConfig::imgui INTERFACE "${HIBANA_IMGUI_BACKENDS_DIR}")
  add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()

hibana_sources(sources .)
add_library(hibana_editor STATIC ${sources})
hibana_configure(hibana_editor)
hibana_precompile(hibana_editor <fmt/format.h> <imgui.h>)
target_compile_definitions(hibana_editor PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(hibana_editor PUBLIC hibana_app imgui::imgui PRIVATE glfw ${CMAKE_DL_LIBS})
# Laying out controls takes no time worth saving, and optimising it further takes plenty.
target_compile_options(hibana_editor PRIVATE ${HIBANA_FLAGS_LIGHTLY_OPTIMIZED})
