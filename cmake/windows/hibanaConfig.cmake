# The Windows SDK's package. Its libraries are DLLs with a C interface, so any compiler and C runtime can use them.
# Copy $<TARGET_RUNTIME_DLLS:game> beside the game.
get_filename_component(hibana_root "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)

function(hibana_import_dll name file)
  add_library(hibana::${name} SHARED IMPORTED)
  set_target_properties(hibana::${name} PROPERTIES
    IMPORTED_LOCATION "${hibana_root}/bin/${file}.dll" IMPORTED_IMPLIB "${hibana_root}/lib/${file}.lib"
    INTERFACE_INCLUDE_DIRECTORIES "${hibana_root}/include" INTERFACE_LINK_LIBRARIES "${ARGN}")
  add_library(hibana::${name}_shared ALIAS hibana::${name})
endfunction()

if(NOT TARGET hibana::core)
  hibana_import_dll(core hibana)
  hibana_import_dll(render hibana_gl hibana::core)
endif()
