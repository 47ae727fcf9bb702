find_package(Fontconfig 2.13 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)
target_link_libraries(hibana_platform PRIVATE Fontconfig::Fontconfig OpenGL::EGL)
