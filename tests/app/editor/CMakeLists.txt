hibana_add_tests(editor hibana_app)
