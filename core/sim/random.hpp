// A particle's random numbers are hashes of its emitter's key, its birth number and a channel. They
// need no storage, and no feature disturbs another's.
#pragma once

#include "core/base/hash.hpp"

namespace hibana {

// Only add at the end: the numbers are part of every preset's look.
enum class Channel : uint32_t {
    lifetime,
    shape_u,
    shape_v,
    shape_w,
    shape_face,
    speed,
    spread_tilt,
    spread_turn,
    velocity_x,
    velocity_y,
    velocity_z,
    mask,
    drag,
    radial,
    tangential,
    orbit_radius,
    orbit_radius_end,
    orbit_angle,
    orbit_speed,
    size,
    size_end,
    red,
    green,
    blue,
    alpha,
    red_end,
    green_end,
    blue_end,
    alpha_end,
    rotation,
    rotation_end,
    spin,
    frame,
    sub_emitter_chance = 64, // one for each sub-emitter
    offset = 96,             // channels_per_tween for each axis, as for the next two
    angles = 108,
    scale = 120,
    axis_angle = 132,
    uniform_scale = 136,
    axis_tilt = 140,
    axis_turn,
    burst_time = 320, // one for each burst
};

constexpr Channel operator+(Channel first, uint32_t offset) { return Channel{static_cast<uint32_t>(first) + offset}; }

inline constexpr uint32_t golden_ratio_bits = 0x9e3779b9;

constexpr uint32_t channel_key(uint32_t key, Channel channel) {
    return key + static_cast<uint32_t>(channel) * 0x632be5abu;
}

// From 0 up to 1. The kernels' Random gives the same.
constexpr float random_unit(uint32_t key, uint32_t id, Channel channel) {
    return static_cast<float>(mix32(id * golden_ratio_bits + channel_key(key, channel)) >> 8) * 0x1p-24f;
}

} // namespace hibana
