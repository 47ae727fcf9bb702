// One emitter's particles, as columns of 32-bit values in order of birth.
//
// A dead particle stays as a hole until holes are an eighth of the living. Deaths then cost next to
// nothing, threads can step slices alone, and the order that blending and ribbons rely on holds.
#pragma once

#include "core/platform/simd.hpp"

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <bit>
#include <cstdint>
#include <cstring>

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

// What a parent offers its children, counted from Layout::pose. All of it is in world space.
namespace pose_column {
inline constexpr uint32_t position = 0;
inline constexpr uint32_t axes = 3;
inline constexpr uint32_t velocity = 12;
inline constexpr uint32_t size = 15;
inline constexpr uint32_t color = 16;
inline constexpr uint32_t count = 17;
} // namespace pose_column

inline constexpr uint32_t no_parent = UINT32_MAX;
inline constexpr float gone_life = -2;
inline constexpr float not_ended = -4;
inline constexpr float shortest_life = 1e-6f; // ticks; anything briefer is never born
inline constexpr float speed_limit = 1e9f;    // of what a newborn inherits

// Where the columns lie that only some emitters need; 0 for those that this one does not.
struct Layout {
    uint32_t drift = 0;   // the velocity that turbulence and orbit add during the coming tick
    uint32_t origin = 0;  // where the emitter was at birth
    uint32_t launch = 0;  // the part of the velocity that speed_over_life scales
    uint32_t tint = 0;    // RGBA8 from the particle whose sub-emitter caused it, and from the shape
    uint32_t strand = 0;  // which ribbon it belongs to
    uint32_t heading = 0; // the launch angle in radians
    uint32_t impact = 0;  // 0, or 1 + the ticks since it hit something in the last step
    uint32_t trail = 0;   // a ring of past positions
    uint32_t trail_slots = 0;
    uint32_t trail_axis = 0;          // likewise, of the axis that the trail is locked to
    uint32_t linger = 0;              // not_ended, or the age until which a dead particle is kept for its trail
    uint32_t lifetime = column::life; // what curves over life span, where `life` may be cut short
    uint32_t axes = 0;                // the three that it was born with
    uint32_t frame = 0;        // origin, then axes: what a child took at birth, or last took from a parent now gone
    uint32_t parent_size = 0;  // likewise
    uint32_t parent_color = 0; // likewise, as RGBA8
    uint32_t parent_birth = 0; // the parent's birth_clock
    uint32_t birth_clock = 0;  // a parent's exact time of birth, in two columns

    // The rest follow from the above or depend on the holes, so hashes leave them out.
    uint32_t hashed_columns = column::always;
    uint32_t last_velocity = 0; // the last that was fast enough to have a direction
    uint32_t impact_normal = 0; // of the last hit; written only while collisions are recorded
    uint32_t parent = 0;        // a slot in the parent's pool, or no_parent
    uint32_t pose = 0;          // at present, or at its death
    uint32_t new_slot = 0;      // scratch for closing the holes
    uint32_t columns = column::always;

    // A lingering trail has one point after its ring: where the particle ended.
    uint32_t trail_points() const { return trail_slots + (linger ? 1 : 0); }

    bool operator==(const Layout&) const = default;
};

// The most slots that living particles and holes can take.
constexpr uint32_t slots_for(uint32_t capacity) { return capacity + capacity / 8; }

// Leaves room for a vector to overrun. An odd number of cache lines keeps columns out of each other's sets.
constexpr uint32_t stride_for(uint32_t slots) { return ((slots + 2 * max_lanes - 1) / max_lanes | 1) * max_lanes; }

HIBANA_INLINE void prefetch_bytes(const void* first, size_t size) {
    constexpr size_t cache_line = 64;
    for (size_t at = 0; at < size; at += cache_line) prefetch(static_cast<const char*>(first) + at);
}

struct Pool {
    float* data = nullptr;
    uint32_t stride = 0;

    float* operator[](uint32_t column) const { return data + size_t{column} * stride; }

    Pool from_column(uint32_t column) const { return {(*this)[column], stride}; }

    glm::vec3 vector(uint32_t column, uint32_t slot) const {
        return {(*this)[column][slot], (*this)[column + 1][slot], (*this)[column + 2][slot]};
    }
    uint32_t bits(uint32_t column, uint32_t slot) const { return std::bit_cast<uint32_t>((*this)[column][slot]); }
    int64_t time(uint32_t column, uint32_t slot) const {
        return static_cast<int64_t>(uint64_t{bits(column + 1, slot)} << 32 | bits(column, slot));
    }
    glm::mat3 matrix(uint32_t column, uint32_t slot) const {
        return {vector(column, slot), vector(column + 3, slot), vector(column + 6, slot)};
    }

    void set_bits(uint32_t column, uint32_t slot, uint32_t value) const {
        std::memcpy((*this)[column] + slot, &value, sizeof value);
    }
    void set_time(uint32_t column, uint32_t slot, int64_t value) const {
        set_bits(column, slot, static_cast<uint32_t>(value));
        set_bits(column + 1, slot, static_cast<uint32_t>(value >> 32));
    }
    void set_vector(uint32_t column, uint32_t slot, const glm::vec3& value) const {
        for (int axis = 0; axis < 3; ++axis) (*this)[column++][slot] = value[axis];
    }
    void set_matrix(uint32_t column, uint32_t slot, const glm::mat3& value) const {
        for (int axis = 0; axis < 3; ++axis, column += 3) set_vector(column, slot, value[axis]);
    }

    // The columns of a small pool are too short for the processor to see them coming. A large one is left to it.
    // Unless this is inlined, GCC finds that it has no effect and drops it.
    HIBANA_INLINE void prefetch(uint32_t size) const {
        constexpr uint32_t slots_per_line = 16;
        for (uint32_t slot = 0; slot < size && slot < 8 * slots_per_line; slot += slots_per_line) HIBANA_UNROLL(9)
        for (uint32_t column = 0; column < column::always; ++column) hibana::prefetch((*this)[column] + slot);
    }

    float age(uint32_t slot, float now) const { return now - (*this)[column::birth][slot]; }
    bool alive(uint32_t slot, float now) const { return age(slot, now) < (*this)[column::life][slot]; }
    bool lingers(const Layout& layout, uint32_t slot, float now) const {
        return layout.linger && age(slot, now) < (*this)[layout.linger][slot];
    }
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
