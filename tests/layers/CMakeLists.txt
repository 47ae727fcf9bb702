find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
add_test(NAME layers.includes_and_platform_code COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py")
