#include "app/editor/shell/input_queue.hpp"

#include "app/editor/widgets/fonts.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace hibana {
namespace {

using Kind = InputEvent::Kind;

// Those that ImGui's text fields use. Shortcuts are matched on KeyPress.
constexpr std::pair<int, ImGuiKey> editing_keys[] = {{GLFW_KEY_TAB, ImGuiKey_Tab},
                                                     {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                                     {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                                     {GLFW_KEY_UP, ImGuiKey_UpArrow},
                                                     {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
                                                     {GLFW_KEY_HOME, ImGuiKey_Home},
                                                     {GLFW_KEY_END, ImGuiKey_End},
                                                     {GLFW_KEY_DELETE, ImGuiKey_Delete},
                                                     {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                                     {GLFW_KEY_ENTER, ImGuiKey_Enter},
                                                     {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
                                                     {GLFW_KEY_KP_ENTER, keypad_enter_key},
                                                     {GLFW_KEY_A, ImGuiKey_A},
                                                     {GLFW_KEY_C, ImGuiKey_C},
                                                     {GLFW_KEY_V, ImGuiKey_V},
                                                     {GLFW_KEY_X, ImGuiKey_X},
                                                     {GLFW_KEY_Y, ImGuiKey_Y},
                                                     {GLFW_KEY_Z, ImGuiKey_Z}};

bool is_modifier(int key) { return key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER; }

// Holding one of these down steps, or undoes, again and again.
bool repeats(int key) {
    return (key >= GLFW_KEY_RIGHT && key <= GLFW_KEY_UP) || key == GLFW_KEY_Z || key == GLFW_KEY_Y;
}

// Whether `next` would hide or alter `earlier` if ImGui saw both in one frame.
bool must_wait(const InputEvent& next, const InputEvent& earlier) {
    const bool earlier_acts = earlier.kind == Kind::button || (earlier.kind == Kind::key && earlier.down);
    switch (next.kind) {
    case Kind::pointer: return earlier_acts || earlier.kind == Kind::wheel;
    case Kind::button: return true;
    case Kind::wheel: return earlier.kind != Kind::wheel;
    case Kind::key:
        if (earlier.kind == Kind::key && earlier.code == next.code) return true;
        return (next.down || is_modifier(next.code)) && (earlier_acts || earlier.kind == Kind::pointer);
    default: return false;
    }
}

void feed_event(const InputEvent& event, float scale) {
    if (event.kind == Kind::button || event.kind == Kind::key)
        feed_modifiers(event.modifiers & GLFW_MOD_CONTROL, event.modifiers & GLFW_MOD_SHIFT,
                       event.modifiers & GLFW_MOD_ALT);
    switch (event.kind) {
    case Kind::pointer: return feed_pointer({event.amount.x * scale, event.amount.y * scale});
    case Kind::button: return feed_button(event.code, event.down);
    case Kind::wheel: return feed_wheel(event.amount);
    case Kind::repeat: return; // ImGui repeats held keys by itself
    case Kind::character:
        need_glyph(static_cast<uint32_t>(event.code));
        return ImGui::GetIO().AddInputCharacter(static_cast<unsigned>(event.code));
    case Kind::key:
        for (const auto& key : editing_keys)
            if (key.first == event.code) feed_key(key.second, event.down);
    }
}

} // namespace

std::vector<KeyPress> InputQueue::feed(float logical_per_window_unit) {
    std::vector<InputEvent> fed;
    std::vector<KeyPress> keys;
    for (; !events_.empty(); events_.pop_front()) {
        const InputEvent& event = events_.front();
        if (std::any_of(fed.begin(), fed.end(), [&](const InputEvent& earlier) { return must_wait(event, earlier); }))
            break;
        feed_event(event, logical_per_window_unit);
        fed.push_back(event);
        if (event.down && event.kind != Kind::repeat && !is_modifier(event.code)) ++presses_;
        if (event.kind == Kind::wheel) ++presses_;
        if (event.down && (event.kind == Kind::key || (event.kind == Kind::repeat && repeats(event.code))))
            keys.push_back({event.code, event.modifiers});
    }
    return keys;
}

} // namespace hibana
