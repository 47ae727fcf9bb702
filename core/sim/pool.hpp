// One emitter's particles, as columns of 32-bit values in order of birth.
//
// A dead particle stays as a hole until holes are an eighth of the living. Deaths then cost next to
// nothing, threads can step slices alone, and the order that blending and ribbons rely on holds.
#pragma once

#include "core/platform/simd.hpp"

#include <glm/vec3.hpp>

#include <bit>
#include <cstdint>

namespace hibana {

// Vectors take three columns in a row.
namespace column {
inline constexpr uint32_t position = 0;
inline constexpr uint32_t velocity = 3;
inline constexpr uint32_t birth = 6; // ticks since the epoch
inline constexpr uint32_t life = 7;  // ticks; gone_life once nothing more is to be heard of the particle
inline constexpr uint32_t id = 8;    // birth number, from which all its random numbers come
inline constexpr uint32_t always = 9;
} // namespace column

inline constexpr float gone_life = -2;
inline constexpr float shortest_life = 1e-6f; // ticks; anything briefer is never born
inline constexpr float speed_limit = 1e9f;    // of what a newborn inherits

// Where the columns lie that only some emitters need; 0 for those that this one does not.
struct Layout {
    uint32_t drift = 0;   // the velocity that turbulence and orbit add during the coming tick
    uint32_t origin = 0;  // where the emitter was at birth
    uint32_t launch = 0;  // the part of the velocity that speed_over_life scales
    uint32_t tint = 0;    // RGBA8 from the parent
    uint32_t strand = 0;  // which ribbon it belongs to
    uint32_t heading = 0; // the launch angle in radians
    uint32_t impact = 0;  // 0, or 1 + the ticks since it hit something in the last step
    uint32_t trail = 0;   // a ring of past positions
    uint32_t trail_slots = 0;
    uint32_t columns = column::always;

    bool operator==(const Layout&) const = default;
};

// The most slots that living particles and holes can take.
constexpr uint32_t slots_for(uint32_t capacity) { return capacity + capacity / 8; }

// Leaves room for a vector to overrun. An odd number of cache lines keeps columns out of each other's sets.
constexpr uint32_t stride_for(uint32_t slots) { return ((slots + 2 * max_lanes - 1) / max_lanes | 1) * max_lanes; }

struct Pool {
    float* data = nullptr;
    uint32_t stride = 0;

    float* operator[](uint32_t column) const { return data + size_t{column} * stride; }

    glm::vec3 vector(uint32_t column, uint32_t slot) const {
        return {(*this)[column][slot], (*this)[column + 1][slot], (*this)[column + 2][slot]};
    }
    uint32_t bits(uint32_t column, uint32_t slot) const { return std::bit_cast<uint32_t>((*this)[column][slot]); }

    // The columns of a small pool are too short for the processor to see them coming. A large one is left to it.
    // Unless this is inlined, GCC finds that it has no effect and drops it.
    HIBANA_INLINE void prefetch(uint32_t size) const {
        constexpr uint32_t slots_per_line = 16;
        for (uint32_t slot = 0; slot < size && slot < 8 * slots_per_line; slot += slots_per_line) HIBANA_UNROLL(8)
        for (uint32_t column = 0; column < column::id; ++column) hibana::prefetch((*this)[column] + slot);
    }

    float age(uint32_t slot, float now) const { return now - (*this)[column::birth][slot]; }
    bool alive(uint32_t slot, float now) const { return age(slot, now) < (*this)[column::life][slot]; }
};

// Slots from `begin` up to `end`.
struct Slice {
    uint32_t begin = 0;
    uint32_t end = 0;

    uint32_t size() const { return end - begin; }
};

// Large emitters are shared between threads in slices of this size.
inline constexpr uint32_t slots_per_task = 16384;

constexpr uint32_t task_count(uint32_t slots) { return (slots + slots_per_task - 1) / slots_per_task; }

constexpr Slice task_slice(uint32_t task, uint32_t slots) {
    const uint32_t begin = task * slots_per_task;
    return {begin, slots - begin < slots_per_task ? slots : begin + slots_per_task};
}

} // namespace hibana
