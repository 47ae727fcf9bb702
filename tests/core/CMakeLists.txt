find_package(Threads REQUIRED)
hibana_add_tests(core hibana::core Threads::Threads)
