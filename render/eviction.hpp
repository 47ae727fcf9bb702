// When an uploaded texture is dropped.
#pragma once

#include <chrono>
#include <cstdint>

namespace hibana::render {

using Clock = std::chrono::steady_clock;

// Patience is short once the cache is large: dragging a field's slider makes a texture every frame.
constexpr bool should_drop(Clock::duration unused_for, uint64_t cache_bytes) {
    constexpr uint64_t large_cache = 128u << 20;
    return unused_for > std::chrono::seconds(cache_bytes > large_cache ? 2 : 120);
}

} // namespace hibana::render
