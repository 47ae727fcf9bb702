// What the particle kernels share: rows of a pool, dice, angles and contacts. Only for *.simd.cpp files.
#pragma once

#include "core/base/math.hpp"
#include "core/base/vectors.hpp"
#include "core/particles/kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

HWY_INLINE Floats lerp(Floats from, Floats to, Floats t) { return from + (to - from) * t; }
HWY_INLINE Floats lerp(float from, float to, Floats t) { return t * (to - from) + from; }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(df, mask); }

// The lanes of the vector at `slot` that lie before `end`.
HWY_INLINE Mask before(uint32_t slot, uint32_t end) { return hn::FirstN(df, end - slot < lanes ? end - slot : lanes); }

// Moves a vector's chosen lanes to its front, bit for bit.
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_ARCH_ARM && HWY_TARGET != HWY_SCALAR
// Highway 1.0's Compress copies its table to the stack at every call, which is ten times slower than this.
struct PackingOrders {
    alignas(32) int32_t from[1 << lanes][lanes] = {};

    constexpr PackingOrders() {
        for (uint32_t chosen = 0; chosen < 1 << lanes; ++chosen)
            for (uint32_t lane = 0, to = 0; lane < lanes; ++lane)
                if (chosen >> lane & 1) from[chosen][to++] = static_cast<int32_t>(lane);
    }
};
inline constexpr PackingOrders packing_orders;

struct Packer {
    decltype(hn::SetTableIndices(df, packing_orders.from[0])) order;

    HWY_INLINE Floats operator()(Floats values) const { return hn::TableLookupLanes(values, order); }
};

HWY_INLINE Packer packer_for(Mask chosen) {
    uint8_t bits[8];
    hn::StoreMaskBits(df, chosen, bits);
    return {hn::SetTableIndices(df, packing_orders.from[bits[0]])};
}
#else
struct Packer {
    Mask chosen;

    HWY_INLINE Floats operator()(Floats values) const { return hn::Compress(values, chosen); }
};

HWY_INLINE Packer packer_for(Mask chosen) { return {chosen}; }
#endif

struct V3 {
    Floats x, y, z;
};

HWY_INLINE V3 all(const glm::vec3& v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE V3 operator+(const V3& a, const V3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE V3 operator-(const V3& a, const V3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE V3 operator*(const V3& a, Floats b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_INLINE V3 operator*(const glm::mat3& m, const V3& v) { return all(m[0]) * v.x + all(m[1]) * v.y + all(m[2]) * v.z; }
HWY_INLINE V3 place(const Placement& placement, const V3& point) {
    return placement.axes * point + all(placement.origin);
}
HWY_INLINE Floats dot(const V3& a, const V3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Floats length(const V3& v) { return hn::Sqrt(dot(v, v)); }
HWY_INLINE V3 lerp(const V3& from, const V3& to, Floats t) { return from + (to - from) * t; }

HWY_INLINE V3 cross(const V3& a, const V3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE V3 choose(Mask mask, const V3& yes, const V3& no) {
    return {choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z)};
}

inline constexpr float shortest_length = 1e-12f;

// Shrinks to nothing at the origin, where there is no direction.
HWY_INLINE V3 unit(const V3& v, Floats its_length) { return v * (all(1) / greater(its_length, all(shortest_length))); }
HWY_INLINE V3 unit(const V3& v) { return unit(v, length(v)); }

HWY_INLINE V3 unit_or_up(const V3& v, Floats its_length) {
    return choose(hn::Gt(its_length, all(shortest_length)), unit(v, its_length), {all(0), all(1), all(0)});
}

// One vector's worth of particles.
struct Row {
    Pool pool;
    uint32_t slot;

    HWY_INLINE Floats get(uint32_t column) const { return hn::LoadU(df, pool[column] + slot); }
    HWY_INLINE V3 get3(uint32_t column) const { return {get(column), get(column + 1), get(column + 2)}; }
    HWY_INLINE void set(uint32_t column, Floats value) const { hn::StoreU(value, df, pool[column] + slot); }
    HWY_INLINE void set3(uint32_t column, const V3& value) const {
        set(column, value.x);
        set(column + 1, value.y);
        set(column + 2, value.z);
    }
};

// The top 24 bits, from 0 up to 1.
HWY_INLINE Floats fraction_of(Words bits) { return signed_to_float(hn::ShiftRight<8>(bits)) * 0x1p-24f; }

// The vector form of random_unit.
struct Dice {
    Words spread_id;
    uint32_t key;

    HWY_INLINE Floats roll(Channel channel) const {
        Words v = hn::Add(spread_id, words(channel_key(key, channel)));
        v = hn::Mul(hn::Xor(v, hn::ShiftRight<16>(v)), words(mix_multipliers[0]));
        v = hn::Mul(hn::Xor(v, hn::ShiftRight<15>(v)), words(mix_multipliers[1]));
        return fraction_of(hn::Xor(v, hn::ShiftRight<16>(v)));
    }

    HWY_INLINE Floats pick(const Range& range, Channel channel) const {
        return range.varies() ? lerp(range.min, range.max, roll(channel)) : all(range.min);
    }
};

HWY_INLINE Dice dice_for(Words id, uint32_t key) { return {hn::Mul(id, words(golden_ratio_bits)), key}; }
HWY_INLINE Dice dice_for(const Row& row, uint32_t key) { return dice_for(bits_of(row.get(column::id)), key); }

// How far through its life, from 0 to 1.
HWY_INLINE Floats life_share(Floats age, Floats life) { return saturate(age / life); }

// For keep_reach: how many times faster than the longest-lived this particle goes through its motions.
HWY_INLINE Floats haste(const EmitterDesc& desc, Floats life) {
    const float longest = desc.lifetime.max * ticks_per_second;
    return all(longest) / greater(life, all(longest / 100 + shortest_life));
}

// For up to a quarter turn either way.
HWY_INLINE Floats sine_near_zero(Floats turns) {
    const Floats x = turns * static_cast<float>(2 * pi);
    const Floats xx = x * x;
    return x *
           (xx * (xx * (xx * (xx * (xx * (-1.0f / 39916800) + 1.0f / 362880) - 1.0f / 5040) + 1.0f / 120) - 1.0f / 6) +
            1.0f);
}

struct Angle {
    Floats sin, cos;
};

HWY_INLINE Angle angle_of(Floats turns) {
    const Floats centred = turns - hn::Floor(turns + 0.5f);
    const Floats size = hn::Abs(centred);
    return {sine_near_zero(hn::CopySign(lesser(size, 0.5f - size), centred)), sine_near_zero(0.25f - size)};
}

// Where an orbit has carried a particle, along its two axes.
struct OrbitOffset {
    Floats u, v;
};

HWY_INLINE OrbitOffset orbit_offset(const OrbitDesc& orbit, const Dice& dice, Floats age, Floats life) {
    Floats radius = dice.pick(orbit.radius, Channel::orbit_radius);
    if (orbit.radius_end)
        radius = lerp(radius, dice.pick(*orbit.radius_end, Channel::orbit_radius_end), life_share(age, life));
    const Floats degrees = dice.pick(orbit.angle, Channel::orbit_angle) +
                           dice.pick(orbit.speed, Channel::orbit_speed) * (age * seconds_per_tick);
    const Angle angle = angle_of(degrees * (1.0f / 360));
    return {radius * angle.cos, radius * angle.sin};
}

struct Contact {
    V3 normal;
    Floats depth; // above 0 inside the collider
};

HWY_INLINE Contact contact_with(const Collider& collider, const V3& position) {
    const V3 offset = position - all(collider.position);
    if (collider.desc->type == ColliderType::plane)
        return {all(collider.normal), 0.0f - dot(offset, all(collider.normal))};
    const Floats distance = length(offset);
    return {unit_or_up(offset, distance), collider.radius - distance};
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
