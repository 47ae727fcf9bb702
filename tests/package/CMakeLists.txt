# Programs that are built apart from this tree cannot link sanitized libraries.
if(HIBANA_SANITIZE OR NOT HIBANA_INSTALL)
  return()
endif()
hibana_add_tests(package hibana_program)
add_dependencies(hibana_package_tests hibana_core_shared hibana_render_shared)
target_compile_definitions(hibana_package_tests PRIVATE
  HIBANA_BINARY_DIR="${PROJECT_BINARY_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}" CPACK_PROGRAM="${CMAKE_CPACK_COMMAND}"
  C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}" HIBANA_VERSION="${PROJECT_VERSION}")

# The tests build these on their own; this target only tells the linter how.
file(GLOB_RECURSE clients CONFIGURE_DEPENDS *.c)
add_library(hibana_package_clients OBJECT EXCLUDE_FROM_ALL ${clients})
target_link_libraries(hibana_package_clients PRIVATE hibana::render)
set_target_properties(hibana_package_clients PROPERTIES UNITY_BUILD OFF) # each has its own main
