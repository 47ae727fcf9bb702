hibana_add_tests(noise hibana_app)
# The reference is run over millions of samples.
set_source_files_properties(reference.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
