# Each header here is implemented once for each system, in that system's folder.
string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
string(REPLACE emscripten web system ${system})
if(NOT IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${system}")
  message(FATAL_ERROR "The editor has no port to ${CMAKE_SYSTEM_NAME}. For the runtime alone, set HIBANA_BUILD_APP=OFF.")
endif()

hibana_sources(sources ${system})
add_library(hibana_platform STATIC locations.cpp ${sources})
hibana_configure(hibana_platform)
target_link_libraries(hibana_platform PUBLIC hibana::core Threads::Threads)
target_include_directories(hibana_platform PRIVATE "${PROJECT_SOURCE_DIR}/render/include")
include(${system}/System.cmake)

# The program finds its presets relative to itself: here through a link, and once installed by data_from_program.
target_compile_definitions(hibana_platform PRIVATE "HIBANA_DATA_FROM_PROGRAM=\"${data_from_program}\"")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/hibana-data")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/presets" "${PROJECT_BINARY_DIR}/hibana-data/presets" SYMBOLIC)
