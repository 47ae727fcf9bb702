# Every compiler flag, by what it is for. A new compiler needs a branch here and in core/platform, and nothing else.

if(MSVC)
  # From Visual Studio 2022 on, /fp:precise neither fuses nor reorders.
  set(HIBANA_FLAGS_COMMON /fp:precise /utf-8 /permissive- /Zc:__cplusplus /bigobj /EHsc /W3 /wd4244 /wd4267 /wd4305)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    list(APPEND HIBANA_FLAGS_COMMON /clang:-ffp-contract=off)
  elseif(MSVC_VERSION LESS 1930)
    message(FATAL_ERROR "Hibana needs Visual Studio 2022 or later: earlier compilers may fuse multiplies with adds.")
  else()
    list(APPEND HIBANA_FLAGS_COMMON /Zc:preprocessor)
  endif()
  set(HIBANA_FLAGS_WARNINGS_AS_ERRORS /WX)
else()
  # Fused or reordered arithmetic would change results, so a host project's flags are overruled.
  set(HIBANA_FLAGS_COMMON -fno-fast-math -ffp-contract=off -fno-math-errno
                          -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  set(HIBANA_FLAGS_WARNINGS_AS_ERRORS -Werror)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC takes a source file that is compiled with its folder for a header, and would warn of its local types.
    list(APPEND HIBANA_FLAGS_COMMON $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
  endif()

  # For code that is slow to optimise and gains little from it.
  set(HIBANA_FLAGS_UNOPTIMIZED -O0)
  set(HIBANA_FLAGS_LIGHTLY_OPTIMIZED $<$<CONFIG:Release>:-O1>)
  set(HIBANA_FLAGS_SMALL $<$<CONFIG:Release>:-Os>)

  # For code that should be fast, and is not made faster by padding or copies.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(HIBANA_FLAGS_DENSE -fno-align-functions -fno-align-jumps -fno-align-labels -fno-reorder-blocks-and-partition)
    set(HIBANA_FLAGS_FEW_COPIES -fno-ipa-sra -fno-ipa-cp -fno-partial-inlining)
    list(APPEND HIBANA_FLAGS_SMALL ${HIBANA_FLAGS_FEW_COPIES})
  endif()

  # Kernels do not throw, and their unwind tables would take 60 KB. A build with -g can still be walked by a profiler.
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT HIBANA_SANITIZE)
    set(HIBANA_FLAGS_NO_UNWINDING $<$<CONFIG:Release>:-fno-exceptions -fno-asynchronous-unwind-tables -fno-unwind-tables>)
    set(HIBANA_FLAGS_UNWINDING -fexceptions)
    # Loading code keeps only the tables that exceptions need, and frame pointers make those shorter.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
      list(APPEND HIBANA_FLAGS_SMALL -fno-omit-frame-pointer
           $<$<CONFIG:Release>:-fno-asynchronous-unwind-tables> $<$<CONFIG:Release>:-fno-dwarf2-cfi-asm>)
    endif()
  endif()

  # Lets the linker leave out what nothing calls.
  set(HIBANA_FLAGS_STRIPPABLE -ffunction-sections -fdata-sections)

  # At -O2, GCC vectorises only loops of a known length.
  set(HIBANA_FLAGS_VECTORIZE -ftree-vectorize -fno-trapping-math)

  # Without any optimisation, kernels are too slow even for tests.
  set(HIBANA_FLAGS_KERNELS -Wno-psabi $<$<CONFIG:Debug>:-O1>)
  set(HIBANA_FLAGS_SMALL_KERNELS ${HIBANA_FLAGS_SMALL})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC 12 otherwise drops stores to an array of vectors that it passes to a function that is not inlined.
    list(APPEND HIBANA_FLAGS_SMALL_KERNELS -fno-ipa-modref)
    set(HIBANA_FLAGS_sse4 ${HIBANA_FLAGS_SMALL_KERNELS}) # still inlined by force, and so hardly slower
    # It otherwise puts off each sum until its result is used, and runs out of AVX2's sixteen registers.
    set(HIBANA_FLAGS_avx2 -fno-tree-ter -fschedule-insns -fsched-pressure)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
      # It otherwise copies a struct of vectors in halves, which stalls the next whole read.
      list(APPEND HIBANA_FLAGS_avx2 -mmove-max=256 -mstore-max=256)
      set(HIBANA_FLAGS_avx512 -mmove-max=512 -mstore-max=512)
    endif()
  endif()
  if(HIBANA_SANITIZE MATCHES fuzzer)
    # Checking each inlined vector temporary makes one kernel take minutes to compile. Memory is still checked.
    list(APPEND HIBANA_FLAGS_KERNELS -g0 -fno-sanitize-address-use-after-scope
         -fno-sanitize=fuzzer-no-link,null,alignment,object-size,pointer-overflow,vptr)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    list(APPEND HIBANA_FLAGS_KERNELS -Wa,-muse-unaligned-vector-move) # GCC does not align the stack for wide vectors
    list(APPEND HIBANA_FLAGS_COMMON -Wa,-mbig-obj)
  endif()
  if(EMSCRIPTEN)
    list(APPEND HIBANA_FLAGS_COMMON -msimd128 -fno-PIC)
    # A page is downloaded, so .ci/web asks for the smallest code, and only the kernels are built for speed.
    set(HIBANA_FLAGS_SMALL)
    list(APPEND HIBANA_FLAGS_KERNELS $<$<CONFIG:Release>:-O2>)
  endif()
  if(MINGW)
    set(HIBANA_FLAGS_STANDALONE -static) # so that a DLL or program needs none of MinGW's beside it
  endif()
endif()

set(HIBANA_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")
if(HIBANA_SANITIZE)
  add_compile_options(-fsanitize=${HIBANA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(HIBANA_SANITIZED)
  add_link_options(-fsanitize=${HIBANA_SANITIZE})
endif()

# ccache and mold shorten the wait after an edit, and mold merges identical functions.
# Another project's build is left as that project wants it.
if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)
  find_program(HIBANA_CCACHE ccache)
  find_program(HIBANA_MOLD mold)
  if(HIBANA_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${HIBANA_CCACHE}")
    add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  endif()
  if(HIBANA_MOLD AND CMAKE_EXPORT_COMPILE_COMMANDS AND NOT CMAKE_CROSSCOMPILING)
    add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-fuse-ld=mold>)
    add_link_options("$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>:-fuse-ld=mold;LINKER:--icf=all>")
  endif()
endif()
