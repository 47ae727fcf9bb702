hibana_add_tests(cli hibana_app hibana_program)
