if(TARGET hibana_app)
  hibana_add_tests(render hibana_app hibana_program)
endif()
