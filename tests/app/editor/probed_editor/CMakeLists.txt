# Beside the real program, where it finds the shipped presets.
add_executable(hibana_probed_editor main.cpp)
hibana_configure(hibana_probed_editor)
target_link_libraries(hibana_probed_editor PRIVATE hibana_editor)
set_target_properties(hibana_probed_editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
