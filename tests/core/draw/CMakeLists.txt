hibana_add_tests(draw hibana::core)
