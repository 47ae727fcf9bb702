find_package(Threads REQUIRED)
add_executable(hibana_print_hashes print_hashes.c)
hibana_configure(hibana_print_hashes)
target_link_libraries(hibana_print_hashes PRIVATE hibana::core Threads::Threads)

foreach(case IN ITEMS each_instruction_set threads)
  add_test(NAME hashes.${case} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
           COMMAND "${CMAKE_COMMAND}" -DPRINTER=$<TARGET_FILE:hibana_print_hashes> -DCASE=${case}
                   -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")
endforeach()
