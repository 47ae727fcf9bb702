find_package(Fontconfig 2.13 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)
target_link_libraries(hibana_platform PRIVATE Fontconfig::Fontconfig OpenGL::EGL)

file(RELATIVE_PATH data_from_program "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/hibana")

# A program needs nothing more here.
function(hibana_make_desktop_program target)
endfunction()
target_sources(hibana_platform PRIVATE posix/file_status.cpp)
