# Settings that all of Hibana's own targets share.

function(hibana_configure target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/core/include" "${PROJECT_BINARY_DIR}/generated")
  target_compile_options(${target} PRIVATE
    ${HIBANA_FLAGS_COMMON} $<$<BOOL:${HIBANA_WARNINGS_AS_ERRORS}>:${HIBANA_FLAGS_WARNINGS_AS_ERRORS}>)
endfunction()

# Most of a small file's compile time goes on these.
function(hibana_precompile target)
  if(PROJECT_IS_TOP_LEVEL)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <string> <variant> <vector>
      <glm/glm.hpp> ${ARGN})
  endif()
endfunction()

# Each folder compiles as one file, so file-local names must differ within a folder.
function(hibana_group_by_folder sources)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    cmake_path(NORMAL_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Every .cpp file under the given folders, so that a new file needs no edit to the build.
function(hibana_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  hibana_group_by_folder("${sources}")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
