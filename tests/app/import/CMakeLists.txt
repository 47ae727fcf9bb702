find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
hibana_add_tests(import hibana_app hibana_program TIFF::TIFF ZLIB::ZLIB)
