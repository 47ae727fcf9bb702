find_program(HIBANA_GLAD glad REQUIRED DOC "The glad 2 generator (Debian: python3-glad)")

# hibana_generate_glad(TARGET PRIVATE|INTERFACE [GLAD_FLAG...]) gives TARGET a <glad/gl.h> for OpenGL 3.3 core
# and OpenGL ES 3.0.
# One source file compiles the loader, by defining GLAD_GL_IMPLEMENTATION.
function(hibana_generate_glad target visibility)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_glad")
  add_custom_command(OUTPUT "${folder}/include/glad/gl.h"
    COMMAND "${HIBANA_GLAD}" --quiet --reproducible --api gl:core=3.3,gles2=3.0 --merge --extensions=
            --out-path "${folder}" c --header-only ${ARGN}
    COMMENT "Generating the OpenGL loader of ${target}" VERBATIM)
  target_sources(${target} PRIVATE "${folder}/include/glad/gl.h")
  target_include_directories(${target} SYSTEM ${visibility} "${folder}/include")
endfunction()
