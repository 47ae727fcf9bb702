# Settings that all of Hibana's own targets share.

# ccache and mold shorten the wait after an edit. Another project's build is left as that project wants it.
find_program(HIBANA_CCACHE ccache)
find_program(HIBANA_MOLD mold)
if(PROJECT_IS_TOP_LEVEL AND HIBANA_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${HIBANA_CCACHE}")
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
if(PROJECT_IS_TOP_LEVEL AND HIBANA_MOLD AND CMAKE_EXPORT_COMPILE_COMMANDS AND NOT CMAKE_CROSSCOMPILING)
  add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-fuse-ld=mold>)
endif()

function(hibana_configure target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/core/include" "${PROJECT_BINARY_DIR}/generated")
  # Fused or reordered arithmetic would change results, so a host project's flags are overruled.
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${HIBANA_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# Most of a small file's compile time goes on these.
function(hibana_precompile target)
  if(PROJECT_IS_TOP_LEVEL)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <string> <variant> <vector>
      <glm/glm.hpp> ${ARGN})
  endif()
endfunction()

# The runtime compiles several times faster as one file. Only a build that lists its commands for the linter and for
# editors, as the default preset does, keeps the files apart.
function(hibana_compile_as_one target)
  if(NOT (PROJECT_IS_TOP_LEVEL AND CMAKE_EXPORT_COMPILE_COMMANDS))
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0
                                               DISABLE_PRECOMPILE_HEADERS ON)
  endif()
endfunction()

# With CMAKE_UNITY_BUILD, as in the debug preset, each folder compiles as one file. So file-local names must differ
# within a folder.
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
