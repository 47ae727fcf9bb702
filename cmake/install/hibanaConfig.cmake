# find_package(hibana) gives the static hibana::core and hibana::render, and the shared
# hibana::core_shared and hibana::render_shared. Ask for COMPONENTS render to insist on the renderer.
include("${CMAKE_CURRENT_LIST_DIR}/hibanaTargets.cmake")

foreach(hibana_component IN LISTS hibana_FIND_COMPONENTS)
  if(TARGET hibana::${hibana_component})
    set(hibana_${hibana_component}_FOUND TRUE)
  elseif(hibana_FIND_REQUIRED_${hibana_component})
    set(hibana_FOUND FALSE)
    set(hibana_NOT_FOUND_MESSAGE "This Hibana has no component \"${hibana_component}\".")
  endif()
endforeach()

# Only the C++ headers need GLM, so it is passed on when present and not missed otherwise.
find_path(HIBANA_GLM_INCLUDE_DIR glm/glm.hpp)
if(HIBANA_GLM_INCLUDE_DIR)
  set_property(TARGET hibana::core hibana::core_shared APPEND PROPERTY
               INTERFACE_INCLUDE_DIRECTORIES "${HIBANA_GLM_INCLUDE_DIR}")
endif()
