# The add-on's library. HIBANA_GODOT_INCLUDE_DIR holds what `godot --dump-gdextension-interface` writes.
hibana_sources(sources native)
add_library(hibana_godot MODULE ${sources})
hibana_configure(hibana_godot)
set_target_properties(hibana_godot PROPERTIES PREFIX "")
target_include_directories(hibana_godot SYSTEM PRIVATE "${HIBANA_GODOT_INCLUDE_DIR}")
target_link_libraries(hibana_godot PRIVATE hibana::core)

# Only the entry point is exported, and a player's machine needs no C++ library.
if(WIN32)
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\nhibana_godot_init\n")
  target_sources(hibana_godot PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/exports.def")
  target_link_options(hibana_godot PRIVATE ${HIBANA_FLAGS_STANDALONE})
else()
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: hibana_godot_init; local: *; };\n")
  set_target_properties(hibana_godot PROPERTIES CXX_VISIBILITY_PRESET default)
  target_link_options(hibana_godot PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map" -static-libstdc++ -static-libgcc)
endif()
