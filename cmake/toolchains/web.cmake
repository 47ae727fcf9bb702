# Emscripten, whose programs must be on the PATH.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")

# The editor's libraries come only from the folder given as CMAKE_FIND_ROOT_PATH, which Emscripten has put its own after.
list(GET CMAKE_FIND_ROOT_PATH 0 libraries)
set(ENV{PKG_CONFIG_PATH} "${libraries}/lib/pkgconfig")
# Trial compiles read this file again, and would otherwise set that path to Emscripten's.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_FIND_ROOT_PATH)
