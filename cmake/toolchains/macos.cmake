# Zig's Clang, which brings macOS's C and C++ libraries but none of its frameworks.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER "$ENV{HIBANA_ZIG_TOOLS}/cc")
set(CMAKE_CXX_COMPILER "$ENV{HIBANA_ZIG_TOOLS}/c++")
set(CMAKE_AR "$ENV{HIBANA_ZIG_TOOLS}/ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "$ENV{HIBANA_ZIG_TOOLS}/ranlib" CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL true CACHE FILEPATH "") # nothing is installed
