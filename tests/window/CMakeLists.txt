# These start the real editor on an Xvfb display of their own, and work it with xdotool.
hibana_add_tests(window hibana_editor hibana_program)
