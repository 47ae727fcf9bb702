# Install rules and the .deb. Nothing installed holds an absolute path, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(templates "${CMAKE_CURRENT_LIST_DIR}/install")
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/hibana")

file(RELATIVE_PATH pc_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH pc_libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
list(TRANSFORM HIBANA_CXX_RUNTIME PREPEND -l OUTPUT_VARIABLE pc_runtime)
list(JOIN pc_runtime " " pc_runtime)

function(hibana_install_library name pc_name)
  install(TARGETS hibana_${name} hibana_${name}_shared EXPORT hibana INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(DIRECTORY ${name}/include/ TYPE INCLUDE)
  configure_file("${templates}/${pc_name}.pc.in" install/${pc_name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/install/${pc_name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

hibana_install_library(core hibana)
if(HIBANA_BUILD_RENDER)
  hibana_install_library(render hibana-gl)
endif()

install(EXPORT hibana NAMESPACE hibana:: FILE hibanaTargets.cmake DESTINATION "${config_folder}")
write_basic_package_version_file(install/hibanaConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${templates}/hibanaConfig.cmake" "${PROJECT_BINARY_DIR}/install/hibanaConfigVersion.cmake"
        DESTINATION "${config_folder}")
install(FILES LICENSE TYPE DOC RENAME copyright)

if(HIBANA_BUILD_APP AND NOT WIN32) # .ci/package lays out the Windows program
  install(TARGETS hibana)
  install(DIRECTORY presets DESTINATION "${CMAKE_INSTALL_DATADIR}/hibana")
  install(FILES "${templates}/hibana.desktop" DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  install(FILES "${templates}/hibana.svg" DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
  install(DIRECTORY docs examples TYPE DOC PATTERN "*.py" EXCLUDE PATTERN __pycache__ EXCLUDE)
endif()

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Hibana project" CACHE STRING "The .deb's maintainer")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
      OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Artists tune effects live and save them as JSON presets, which games play\nthrough a C library.")
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  if(HIBANA_BUILD_APP)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1) # opened at run time, so not seen by dpkg-shlibdeps
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-fork-awesome, fonts-vlgothic")
  endif()
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libglm-dev)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
