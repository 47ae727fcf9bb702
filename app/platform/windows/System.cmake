target_compile_definitions(hibana_platform PRIVATE UNICODE WIN32_LEAN_AND_MEAN NOMINMAX _WIN32_WINNT=0x0A00)
target_link_libraries(hibana_platform PRIVATE gdi32 imm32 ntdll ole32 opengl32 shell32 uuid)

set(data_from_program .)

add_executable(hibana_console windows/console.c)
hibana_configure(hibana_console)
target_link_options(hibana_console PRIVATE ${HIBANA_FLAGS_STANDALONE})
set_target_properties(hibana_console PROPERTIES OUTPUT_NAME hibana SUFFIX .com)

# Gives a program its icon, manifest and version information, and no console.
function(hibana_make_desktop_program target)
  find_program(HIBANA_RSVG_CONVERT rsvg-convert REQUIRED)
  find_program(HIBANA_ICOTOOL icotool REQUIRED)
  set(drawing "${PROJECT_SOURCE_DIR}/cmake/install/hibana.svg")
  set(icon "${PROJECT_BINARY_DIR}/hibana.ico")
  foreach(size IN ITEMS 16 24 32 48 64 256)
    list(APPEND commands COMMAND "${HIBANA_RSVG_CONVERT}" -w ${size} -h ${size} -o icon${size}.png "${drawing}")
  endforeach()
  add_custom_command(OUTPUT "${icon}" DEPENDS "${drawing}" ${commands}
    COMMAND "${HIBANA_ICOTOOL}" -c -o "${icon}" icon16.png icon24.png icon32.png icon48.png icon64.png -r icon256.png VERBATIM)

  set(manifest "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/manifest.xml")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/resources.rc.in" resources.rc @ONLY)
  set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/resources.rc" PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/resources.rc")
  target_link_options(${target} PRIVATE ${HIBANA_FLAGS_STANDALONE})
  set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)
  add_dependencies(${target} hibana_console)
endfunction()
