# These start the real editor on an Xvfb display of their own, and work it with xdotool.
hibana_add_tests(window hibana_editor hibana_program)
add_dependencies(hibana_window_tests hibana_probed_editor)
target_compile_definitions(hibana_window_tests PRIVATE HIBANA_PROBED_EDITOR="$<TARGET_FILE:hibana_probed_editor>")
