// What GLFW leaves to the program: the system's input method, and which key shortcuts start with.
#pragma once

#include <optional>

namespace hibana {

#if defined(__EMSCRIPTEN__)
bool shortcuts_use_command_key();
#elif defined(__APPLE__)
constexpr bool shortcuts_use_command_key() { return true; }
#else
constexpr bool shortcuts_use_command_key() { return false; }
#endif

// In the window's pixels, from its top left.
struct TextCaret {
    int x = 0;
    int y = 0;
    int height = 0;

    bool operator==(const TextCaret&) const = default;
};

// Each frame, on the window's thread. Japanese and the like are composed at the caret. Without one the input method is
// off, so that single keys reach the editor as shortcuts.
void place_input_method(std::optional<TextCaret> caret);

} // namespace hibana
