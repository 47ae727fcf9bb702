# glfw.cpp stands in for the library. Emscripten has its header.
add_library(glfw INTERFACE)
target_compile_definitions(hibana_platform PRIVATE GLFW_INCLUDE_NONE)
target_compile_options(hibana_platform PRIVATE -Wno-unused-private-field)
target_sources(hibana_platform PRIVATE linux/text_encoding.cpp)
set(data_from_program .)

# The threads that the editor starts with are made while the page loads. Those of exports are made when needed.
# Optimising the linked module further would take minutes.
set(library "${CMAKE_CURRENT_LIST_DIR}/library.js")
set_property(TARGET hibana_platform PROPERTY INTERFACE_LINK_DEPENDS "${library}")
target_link_options(hibana_platform INTERFACE
  -O1 -lembind "--js-library=${library}" -Wno-version-check -Wno-pthreads-mem-growth
  -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,callMain -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sDEFAULT_PTHREAD_STACK_SIZE=2MB -sPTHREAD_POOL_SIZE=7
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
target_sources(hibana_platform PRIVATE posix/file_status.cpp)
