find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(hibana_test_settings INTERFACE)
# Test code is slow to optimise and gains little from it; what it tests is optimised as usual.
target_compile_options(hibana_test_settings INTERFACE ${HIBANA_FLAGS_UNOPTIMIZED})
target_compile_definitions(hibana_test_settings INTERFACE HIBANA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(hibana_test_settings INTERFACE GTest::gmock GTest::gtest_main rapidcheck)

# hibana_add_tests(NAME LIBRARY...) builds the calling folder's .cpp files as hibana_NAME_tests.
function(hibana_add_tests name)
  set(target hibana_${name}_tests)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp) # a subfolder is a suite of its own
  hibana_group_by_folder("${sources}")
  add_executable(${target} ${sources})
  hibana_configure(${target})
  target_link_libraries(${target} PRIVATE ${ARGN} hibana_test_settings)
  if(CMAKE_BUILD_TYPE STREQUAL Debug) # a suite is one file, so this pays only in a build that is repeated
    hibana_precompile(${target} <gmock/gmock.h>)
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_PREFIX ${name}.
                       PROPERTIES TIMEOUT 900 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

add_library(hibana_keep_loaded MODULE support/keep_loaded.c)
target_compile_options(hibana_keep_loaded PRIVATE -fno-sanitize=all)
target_link_options(hibana_keep_loaded PRIVATE -fno-sanitize=all)

# The folders mirror the source's.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "^CMakeLists|^package/.*/")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
