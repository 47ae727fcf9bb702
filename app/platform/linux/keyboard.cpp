#include "app/platform/keyboard.hpp"

namespace hibana {

// GLFW owns the input context, and asks for a style in which the input method places its own window.
void place_input_method(std::optional<TextCaret> /*caret*/) {}

} // namespace hibana
