# The package's WebAssembly, and the script that Emscripten writes to load it.
add_executable(hibana_web glue.c stand_ins.c)
target_compile_options(hibana_web PRIVATE ${HIBANA_FLAGS_COMMON} -Wno-unused-parameter)
target_link_libraries(hibana_web PRIVATE hibana::render)

# The C functions that the scripts call are exported, and whatever those do not need is left out.
file(GLOB scripts CONFIGURE_DEPENDS src/*.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(exports _malloc _free)
foreach(script IN LISTS scripts)
  file(READ "${script}" text)
  string(REGEX MATCHALL "\"hibana_[a-z_]+\"" names "${text}")
  list(TRANSFORM names REPLACE "\"(.*)\"" "_\\1")
  list(APPEND exports ${names})
endforeach()
list(REMOVE_DUPLICATES exports)
list(JOIN exports , exports)

# Likewise of OpenGL, only the functions that the renderer names.
file(GLOB renderer CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/render/*pp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${renderer})
execute_process(COMMAND "${CMAKE_COMMAND}" -E cat ${renderer} OUTPUT_VARIABLE text)
string(REGEX MATCHALL "[A-Z][A-Za-z0-9_]+" used "${text}")
file(STRINGS "${EMSCRIPTEN_SYSROOT}/include/GLES3/gl3.h" functions REGEX "^GL_APICALL")
list(TRANSFORM functions REPLACE ".* gl([A-Za-z0-9_]+) .*" "\\1")
list(REMOVE_ITEM functions MapBufferRange UnmapBuffer) # which WebGL lacks
set(unused ${functions})
list(REMOVE_ITEM unused ${used})
list(REMOVE_ITEM functions ${unused})
list(TRANSFORM functions REPLACE ".+" "{\"gl\\0\", (void*)gl\\0},\n")
string(JOIN "" rows ${functions})
file(CONFIGURE OUTPUT gl_functions.inc CONTENT "${rows}")
target_include_directories(hibana_web PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# The script fetches nothing and asks for no Node module, so that it runs anywhere and any bundler takes it.
target_link_options(hibana_web PRIVATE
  -Oz -Wno-version-check --no-entry "--js-library=${CMAKE_CURRENT_SOURCE_DIR}/library.js"
  -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=GL,HEAPU8,UTF8ToString
  -sEXPORT_ES6 -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=wasmBinary -sFILESYSTEM=0
  -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_POOL_TEMP_BUFFERS=0 -sTEXTDECODER=2
  LINKER:--wrap=_ZNSt3__28to_charsEPcS0_dNS_12chars_formatE,--wrap=_ZNSt3__28to_charsEPcS0_fNS_12chars_formatE)
set_target_properties(hibana_web PROPERTIES OUTPUT_NAME hibana LINKER_LANGUAGE CXX
  LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/library.js")
