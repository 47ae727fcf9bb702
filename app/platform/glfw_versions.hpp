// GLFW, and all that differs between 3.3 and 3.4.
#pragma once

#include <GLFW/glfw3.h>

#include <string_view>

namespace hibana {

#if GLFW_VERSION_MAJOR * 100 + GLFW_VERSION_MINOR >= 304
inline bool glfw_uses_wayland() { return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND; }
inline void hint_wayland_app_id(const char* id) { glfwWindowHintString(GLFW_WAYLAND_APP_ID, id); }
#else
// 3.3 is built for one window system, and cannot send an app id.
inline bool glfw_uses_wayland() {
    return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
}
inline void hint_wayland_app_id(const char* /*id*/) {}
#endif

} // namespace hibana
