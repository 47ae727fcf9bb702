if(NOT HIBANA_INSTALL) # LÖVE needs the shared library
  return()
endif()
hibana_add_tests(hosts hibana_app hibana_program)
add_dependencies(hibana_hosts_tests hibana_first hibana_sdl2 hibana_skyfire hibana_core_shared)
target_compile_definitions(hibana_hosts_tests PRIVATE
  FIRST_PROGRAM="$<TARGET_FILE:hibana_first>" SDL2_PROGRAM="$<TARGET_FILE:hibana_sdl2>"
  SKYFIRE_PROGRAM="$<TARGET_FILE:hibana_skyfire>" SHARED_LIBRARY="$<TARGET_FILE:hibana_core_shared>")
