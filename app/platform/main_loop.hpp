// Who drives the editor: on a desktop its own loop, which may sleep, and in a browser the page, which may not.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace hibana {

using FrameTime = std::chrono::time_point<std::chrono::steady_clock, std::chrono::duration<double>>;

#ifdef __EMSCRIPTEN__
inline constexpr bool runs_in_browser = true;

void run_main_loop(std::function<bool()> step); // returns at once
bool wait_for_frame(FrameTime due);             // false while it is too early
#else
inline constexpr bool runs_in_browser = false;

inline void run_main_loop(const std::function<bool()>& step) {
    while (step()) {
    }
}

inline bool wait_for_frame(FrameTime due) {
    std::this_thread::sleep_until(due);
    return true;
}
#endif

} // namespace hibana
