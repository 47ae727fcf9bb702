include("${PROJECT_SOURCE_DIR}/cmake/Glad.cmake")
# The runtime decodes image files for the renderer, if it is built with this header.
find_path(HIBANA_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

hibana_sources(sources .)
add_library(hibana_render_objects OBJECT ${sources})
hibana_configure(hibana_render_objects)
hibana_generate_glad(hibana_render_objects PRIVATE --mx)
target_include_directories(hibana_render_objects PRIVATE include)
target_include_directories(hibana_render_objects SYSTEM PRIVATE "${HIBANA_GLM_INCLUDE_DIR}")
set_source_files_properties(draw_plan.cpp image.cpp PROPERTIES COMPILE_OPTIONS "${HIBANA_FLAGS_VECTORIZE}")

hibana_add_libraries(render hibana_gl $<TARGET_OBJECTS:hibana_render_objects>)
target_link_libraries(hibana_render PUBLIC hibana_core)
if(TARGET hibana_render_shared)
  target_link_libraries(hibana_render_shared PUBLIC hibana_core_shared)
  set_target_properties(hibana_render_shared PROPERTIES INSTALL_RPATH "$ORIGIN")
endif()
