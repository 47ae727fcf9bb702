# The libraries read back what the exports wrote.
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(webp_reader REQUIRED IMPORTED_TARGET libwebpdemux)
hibana_add_tests(export hibana_app hibana_program PNG::PNG pugixml::pugixml PkgConfig::webp_reader
                 ${HIBANA_TINYEXR_LIBRARY})
