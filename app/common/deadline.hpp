// For work that is spread over frames.
#pragma once

#include <chrono>

namespace hibana {

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline milliseconds_from_now(int milliseconds) {
    return std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
}

} // namespace hibana
