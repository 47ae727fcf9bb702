# The newest Dear ImGui, GLFW and Highway, for building where a distribution's are newer than Debian 12's.
# The compiler and the other libraries come from the system. .ci/newest builds and tests against this.
name: hibana-newest
channels:
  - conda-forge
  - nodefaults
dependencies:
  - imgui
  - glfw
  - libhwy
  # Dear ImGui's CMake package asks for the headers of all the backends that it was built with.
  - libvulkan-headers
