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

hibana_sources(sources .)
set(kernel_sources ${sources})
list(FILTER kernel_sources INCLUDE REGEX "\\.simd\\.cpp$")
list(FILTER sources EXCLUDE REGEX "\\.simd\\.cpp$")
hibana_compile_kernels(kernel_objects ${kernel_sources})

# The parameter tables are built once in a run, so their size matters and their speed does not.
set(table_sources ${sources})
list(FILTER table_sources INCLUDE REGEX "/preset/[^/]*_tables?\\.cpp$")
list(REMOVE_ITEM sources ${table_sources})
add_library(hibana_core_tables OBJECT ${table_sources})
hibana_configure(hibana_core_tables)
target_compile_options(hibana_core_tables PRIVATE ${HIBANA_FLAGS_SMALL})
target_include_directories(hibana_core_tables SYSTEM PRIVATE "${HIBANA_GLM_INCLUDE_DIR}")

add_library(hibana_core_objects OBJECT ${sources})
hibana_configure(hibana_core_objects)
hibana_precompile(hibana_core_objects)
target_include_directories(hibana_core_objects SYSTEM PRIVATE
  "${HIBANA_GLM_INCLUDE_DIR}" "${HIBANA_JSON_INCLUDE_DIR}" "${HIBANA_UTF8_INCLUDE_DIR}" "${HIBANA_FAST_FLOAT_INCLUDE_DIR}")
target_compile_definitions(hibana_core_objects PRIVATE HIBANA_VERSION="${PROJECT_VERSION}")
# One more is optional: without it, only presets whose shapes or fields read an image file fail to load.
if(HIBANA_STB_INCLUDE_DIR)
  target_include_directories(hibana_core_objects SYSTEM PRIVATE "${HIBANA_STB_INCLUDE_DIR}")
  target_compile_definitions(hibana_core_objects PRIVATE HIBANA_HAS_STB_IMAGE)
endif()

hibana_add_libraries(core hibana $<TARGET_OBJECTS:hibana_core_objects> $<TARGET_OBJECTS:hibana_core_tables> ${kernel_objects})
