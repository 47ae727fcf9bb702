// Bounds on what a preset may ask for. docs/limits.md explains them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hibana {

// A game may lower these.
struct Limits {
    uint64_t preset_bytes = 64u << 20;
    uint64_t texture_bytes = 128u << 20;
    uint64_t instance_bytes = 512u << 20;
    uint64_t prewarm_steps = 1'000'000'000;
    uint32_t particles = 12'000'000;
    uint32_t texture_side = 8192;
    uint64_t mesh_bytes = 64u << 20;
};

inline constexpr size_t max_json_depth = 16;
inline constexpr size_t max_json_values = 500'000;
inline constexpr size_t max_problems = 200;
inline constexpr size_t max_keys = 32;       // of a curve or gradient
inline constexpr size_t max_keyframes = 256; // of one animation
inline constexpr size_t max_name_bytes = 128;
inline constexpr size_t max_prose_bytes = 2000;
inline constexpr size_t max_path_bytes = 4096;
inline constexpr double max_tick_steps = 100'000'000;      // capacities, weighted by what their particles do
inline constexpr double max_fan_out = 100'000;             // descendants of one particle
inline constexpr uint64_t max_texture_pixels = 128u << 20; // all textures of a preset together
inline constexpr uint64_t max_decoded_pixels = 16u << 20;  // all images that shapes and fields read

} // namespace hibana
