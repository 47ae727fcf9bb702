if(TARGET hibana_app)
  hibana_add_tests(shader hibana_app hibana_program)
endif()
