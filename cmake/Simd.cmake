# Compiles kernels once for each instruction set.
#
# No -m flag is passed. Highway's pragmas enable the instructions for the kernels alone, so inline
# functions shared with the rest of the program stay safe on any processor.

set(processor "${CMAKE_SYSTEM_PROCESSOR}")
if(CMAKE_OSX_ARCHITECTURES)
  set(processor "${CMAKE_OSX_ARCHITECTURES}") # a universal binary names two, and gets only the scalar kernels
elseif(MSVC)
  set(processor "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}")
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL MSVC) # for which Highway has neither AVX-512 nor NEON
  set(targets scalar)
  if(processor STREQUAL x64)
    list(PREPEND targets avx2 sse4)
  endif()
elseif(EMSCRIPTEN) # an engine without SIMD refuses the whole module, so scalar kernels would never run
  set(targets wasm)
elseif(processor MATCHES "^(x86_64|AMD64|amd64|x64)$")
  set(targets avx512 avx2 sse4 scalar)
elseif(processor MATCHES "^(aarch64|arm64|ARM64)$")
  set(targets neon scalar)
else()
  set(targets scalar)
endif()
set(HIBANA_SIMD_TARGETS ${targets} CACHE STRING "Instruction sets to compile for, fastest first; the last runs anywhere")

# To keep the library small, some targets borrow kernels from a narrower one, as core/platform/simd.hpp explains.
set(narrow ${HIBANA_SIMD_TARGETS})
set(HIBANA_SIMD_STAND_INS ${HIBANA_SIMD_TARGETS})
if(avx2 IN_LIST HIBANA_SIMD_TARGETS)
  list(TRANSFORM narrow REPLACE avx512 avx2)
  list(TRANSFORM narrow REPLACE sse4 scalar OUTPUT_VARIABLE HIBANA_SIMD_STAND_INS)
endif()

function(hibana_macro_calls result targets)
  list(TRANSFORM targets REPLACE ".+" "X(\\0, __VA_ARGS__)")
  list(JOIN targets " " calls)
  set(${result} "${calls}" PARENT_SCOPE)
endfunction()
hibana_macro_calls(own "${HIBANA_SIMD_TARGETS}")
hibana_macro_calls(narrow "${narrow}")
hibana_macro_calls(stand_ins "${HIBANA_SIMD_STAND_INS}")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/simd_targets.hpp" CONTENT [[
#pragma once
#define HIBANA_EACH_TARGET(X, ...) @own@
#define HIBANA_EACH_NARROW(X, ...) @narrow@
#define HIBANA_EACH_STAND_IN(X, ...) @stand_ins@
]])

set(HIBANA_SIMD_avx512 HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_AVX3)
set(HIBANA_SIMD_avx2 HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_AVX2)
set(HIBANA_SIMD_sse4 HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_SSE4)
# The second stops Highway from compiling for the crypto extension, which NEON does not imply.
set(HIBANA_SIMD_neon HWY_COMPILE_ONLY_STATIC TOOLCHAIN_MISS_SYS_AUXV_H)
set(HIBANA_SIMD_wasm HWY_COMPILE_ONLY_STATIC)
set(HIBANA_SIMD_scalar HWY_COMPILE_ONLY_SCALAR)

# Sets `result` to the object files of all targets.
function(hibana_compile_kernels result)
  set(objects)
  foreach(simd stand_in IN ZIP_LISTS HIBANA_SIMD_TARGETS HIBANA_SIMD_STAND_INS)
    set(target hibana_kernels_${simd})
    add_library(${target} OBJECT ${ARGN})
    hibana_configure(${target})
    target_include_directories(${target} SYSTEM PRIVATE "${HIBANA_HIGHWAY_INCLUDE_DIR}" "${HIBANA_GLM_INCLUDE_DIR}")
    # Highway's debug checks would call into libhwy.
    target_compile_definitions(${target} PRIVATE
      HIBANA_TARGET=${simd} HIBANA_STAND_IN=${stand_in} HWY_IS_DEBUG_BUILD=0 ${HIBANA_SIMD_${simd}})
    target_compile_options(${target} PRIVATE
      ${HIBANA_FLAGS_KERNELS} ${HIBANA_FLAGS_${simd}} ${HIBANA_FLAGS_DENSE} ${HIBANA_FLAGS_STRIPPABLE} ${HIBANA_FLAGS_NO_UNWINDING})
    if(simd STREQUAL scalar AND sse4 IN_LIST HIBANA_SIMD_TARGETS)
      target_compile_definitions(${target} PRIVATE HIBANA_LAST_RESORT)
      target_compile_options(${target} PRIVATE ${HIBANA_FLAGS_SMALL_KERNELS})
    endif()
    list(APPEND objects $<TARGET_OBJECTS:${target}>)
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()
