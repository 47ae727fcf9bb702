# The runtime needs only headers from its dependencies.
find_path(HIBANA_GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)
find_path(HIBANA_JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
find_path(HIBANA_UTF8_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED DOC "utfcpp 3.2 or later")
find_path(HIBANA_FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED DOC "fast_float 3.4 or later")
find_path(HIBANA_HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
hibana_require_version(GLM 0.9.9 GLM_VERSION_ "${HIBANA_GLM_INCLUDE_DIR}/glm/detail/setup.hpp")
hibana_require_version(nlohmann-json 3.10 NLOHMANN_JSON_VERSION_
  "${HIBANA_JSON_INCLUDE_DIR}/nlohmann/json.hpp" "${HIBANA_JSON_INCLUDE_DIR}/nlohmann/detail/abi_macros.hpp")
hibana_require_version(Highway 1.0.3 HWY_
  "${HIBANA_HIGHWAY_INCLUDE_DIR}/hwy/highway.h" "${HIBANA_HIGHWAY_INCLUDE_DIR}/hwy/base.h")

# Moves the files that match a pattern from `sources` to `result`.
macro(hibana_take_sources result pattern)
  set(${result} ${sources})
  list(FILTER ${result} INCLUDE REGEX "${pattern}")
  list(REMOVE_ITEM sources ${${result}})
endmacro()

# hibana_add_core_objects(NAME FLAGS SOURCE...)
function(hibana_add_core_objects name flags)
  set(target hibana_${name})
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  hibana_configure(${target})
  target_compile_options(${target} PRIVATE ${HIBANA_FLAGS_STRIPPABLE} ${flags})
  target_include_directories(${target} SYSTEM PRIVATE
    "${HIBANA_GLM_INCLUDE_DIR}" "${HIBANA_JSON_INCLUDE_DIR}" "${HIBANA_UTF8_INCLUDE_DIR}" "${HIBANA_FAST_FLOAT_INCLUDE_DIR}")
  target_compile_definitions(${target} PRIVATE HIBANA_VERSION="${PROJECT_VERSION}")
endfunction()

hibana_sources(sources .)
hibana_take_sources(kernel_sources "[.]simd[.]cpp$")
set_property(SOURCE assets/builtin_clouds.simd.cpp PROPERTY COMPILE_OPTIONS ${HIBANA_FLAGS_UNWINDING}) # it allocates
hibana_compile_kernels(objects ${kernel_sources})

hibana_take_sources(table_sources "(_tables?|table_builder)[.]cpp$")
hibana_add_core_objects(editor_tables "${HIBANA_FLAGS_SMALL}" ${table_sources})
hibana_add_core_objects(game_tables "${HIBANA_FLAGS_SMALL}" ${table_sources})
target_compile_definitions(hibana_editor_tables PRIVATE HIBANA_TABLES_FOR_EDITOR=true)
target_compile_definitions(hibana_game_tables PRIVATE HIBANA_TABLES_FOR_EDITOR=false)

# What runs in every frame is compiled for speed. The rest runs while loading or now and then, and is compiled for size.
set(frame_files
  base/* api/instance_api api/noise_api assets/builtin assets/texture* noise/noise_field noise/noise_wave
  draw/batch draw/bounds draw/depth_sort draw/draw_list draw/eye draw/particle_batcher draw/strip_edges draw/triangle_writer
  draw/geometry/quads draw/geometry/ribbons draw/geometry/strips draw/geometry/trails scene/culling scene/draw_order
  sim/anchor sim/animation sim/children sim/emission sim/look* sim/poses sim/schedule sim/simulation sim/spaces
  sim/spawning sim/stepping sim/surroundings sim/triggers)
list(TRANSFORM frame_files REPLACE "[*]" "[a-z_]*")
list(JOIN frame_files "|" frame_pattern)
hibana_take_sources(frame_sources "/(${frame_pattern})[.]cpp$")
hibana_add_core_objects(core_fast "${HIBANA_FLAGS_DENSE};${HIBANA_FLAGS_FEW_COPIES}" ${frame_sources})
hibana_add_core_objects(core_small "${HIBANA_FLAGS_SMALL}" ${sources})
hibana_precompile(hibana_core_fast)
hibana_precompile(hibana_core_small)

# One more is optional: without it, only presets whose shapes or fields read an image file fail to load.
if(HIBANA_STB_INCLUDE_DIR)
  target_include_directories(hibana_core_small SYSTEM PRIVATE "${HIBANA_STB_INCLUDE_DIR}")
  target_compile_definitions(hibana_core_small PRIVATE HIBANA_HAS_STB_IMAGE)
endif()

hibana_add_libraries(core hibana ${objects} $<TARGET_OBJECTS:hibana_core_fast> $<TARGET_OBJECTS:hibana_core_small>)
if(HIBANA_BUILD_APP OR HIBANA_BUILD_TESTS)
  target_sources(hibana_core PRIVATE $<TARGET_OBJECTS:hibana_editor_tables>)
else()
  target_sources(hibana_core PRIVATE $<TARGET_OBJECTS:hibana_game_tables>)
endif()
if(HIBANA_INSTALL)
  target_sources(hibana_core_shared PRIVATE $<TARGET_OBJECTS:hibana_game_tables>)
endif()
