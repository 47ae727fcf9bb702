#include "app/platform/keyboard.hpp"

#include "app/platform/web/page.hpp"

#include <utility>

namespace hibana {

bool shortcuts_use_command_key() { return page()["isApple"].as<bool>(); }

void place_input_method(std::optional<TextCaret> caret) {
    static std::optional<TextCaret> placed;
    if (std::exchange(placed, caret) == caret) return;
    if (caret) page().call<void>("showCaret", caret->x, caret->y, caret->height);
    else page().call<void>("hideCaret");
}

} // namespace hibana
