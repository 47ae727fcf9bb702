// Hands input to Dear ImGui one action a frame, so that no click or key is lost however slow frames are.
#pragma once

#include "app/editor/widgets/imgui_versions.hpp"
#include "app/editor/widgets/shortcuts.hpp"

#include <deque>
#include <vector>

namespace hibana {

struct InputEvent {
    enum class Kind : uint8_t { pointer, button, wheel, key, repeat, character };

    Kind kind = Kind::pointer;
    ImVec2 amount; // the pointer's place in window units, or the wheel's turn
    int code = 0;  // button, key or code point
    bool down = false;
    int modifiers = 0; // as they are after the event
};

class InputQueue {
public:
    void push(const InputEvent& event) { events_.push_back(event); }
    bool empty() const { return events_.empty(); }

    // Feeds one frame's share to ImGui, and returns the keys pressed in it.
    std::vector<KeyPress> feed(float logical_per_window_unit);

    // Presses of keys and buttons, and turns of the wheel, so far.
    uint64_t presses() const { return presses_; }

private:
    std::deque<InputEvent> events_;
    uint64_t presses_ = 0;
};

} // namespace hibana
