hibana_add_tests(presets hibana::core hibana_program)
