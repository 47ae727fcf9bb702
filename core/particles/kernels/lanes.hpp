// Vector arithmetic for the particle kernels. Only *.simd.cpp files include this.
#pragma once

#include "core/base/math.hpp"
#include "core/particles/kernels/kernels.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::lanes {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> floats;
inline constexpr hn::ScalableTag<uint32_t> words;
inline constexpr hn::ScalableTag<int32_t> ints;
inline constexpr uint32_t width = hn::MaxLanes(floats);

using F = hn::Vec<hn::ScalableTag<float>>;
using U = hn::Vec<hn::ScalableTag<uint32_t>>;
using Mask = hn::Mask<hn::ScalableTag<float>>;

HWY_INLINE F all(float value) { return hn::Set(floats, value); }
HWY_INLINE U all_bits(uint32_t value) { return hn::Set(words, value); }
HWY_INLINE U bits_of(F value) { return hn::BitCast(words, value); }
HWY_INLINE F from_bits(U bits) { return hn::BitCast(floats, bits); }
HWY_INLINE F to_float(U below_2_to_31) { return hn::ConvertTo(floats, hn::BitCast(ints, below_2_to_31)); }
HWY_INLINE U counting_from(uint32_t first) { return hn::Add(hn::Iota(words, 0), all_bits(first)); }

HWY_INLINE F operator+(F a, float b) { return hn::Add(a, all(b)); }
HWY_INLINE F operator-(F a, float b) { return hn::Sub(a, all(b)); }
HWY_INLINE F operator*(F a, float b) { return hn::Mul(a, all(b)); }
HWY_INLINE F operator-(float a, F b) { return hn::Sub(all(a), b); }

// Min and Max of +0 and -0 differ by target; these give x86's answer everywhere.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
HWY_INLINE F lesser(F a, F b) { return hn::Min(a, b); }
HWY_INLINE F greater(F a, F b) { return hn::Max(a, b); }
#else
HWY_INLINE F lesser(F a, F b) { return hn::IfThenElse(hn::Lt(a, b), a, b); }
HWY_INLINE F greater(F a, F b) { return hn::IfThenElse(hn::Gt(a, b), a, b); }
#endif

HWY_INLINE F positive_part(F value) { return greater(value, all(0)); }
HWY_INLINE F saturate(F value) { return lesser(positive_part(value), all(1)); }
HWY_INLINE F lerp(F from, F to, F t) { return from + (to - from) * t; }
HWY_INLINE F lerp(float from, float to, F t) { return t * (to - from) + from; }
HWY_INLINE F choose(Mask mask, F yes, F no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(floats, mask); }

// The lanes of the vector at `slot` that lie before `end`.
HWY_INLINE Mask before(uint32_t slot, uint32_t end) {
    return hn::FirstN(floats, end - slot < width ? end - slot : width);
}

// Moves a vector's chosen lanes to its front, bit for bit.
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_ARCH_ARM && HWY_TARGET != HWY_SCALAR
// Highway 1.0's Compress copies its table to the stack at every call, which is ten times slower than this.
struct PackingOrders {
    alignas(32) int32_t lanes[1 << width][width] = {};

    constexpr PackingOrders() {
        for (uint32_t chosen = 0; chosen < 1 << width; ++chosen)
            for (uint32_t lane = 0, to = 0; lane < width; ++lane)
                if (chosen >> lane & 1) lanes[chosen][to++] = static_cast<int32_t>(lane);
    }
};
inline constexpr PackingOrders packing_orders;

struct Packer {
    decltype(hn::SetTableIndices(floats, packing_orders.lanes[0])) order;

    HWY_INLINE F operator()(F values) const { return hn::TableLookupLanes(values, order); }
};

HWY_INLINE Packer packer_for(Mask chosen) {
    uint8_t bits[8];
    hn::StoreMaskBits(floats, chosen, bits);
    return {hn::SetTableIndices(floats, packing_orders.lanes[bits[0]])};
}
#else
struct Packer {
    Mask chosen;

    HWY_INLINE F operator()(F values) const { return hn::Compress(values, chosen); }
};

HWY_INLINE Packer packer_for(Mask chosen) { return {chosen}; }
#endif

struct V3 {
    F x, y, z;
};

HWY_INLINE V3 all(const glm::vec3& v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE V3 operator+(const V3& a, const V3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE V3 operator-(const V3& a, const V3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE V3 operator*(const V3& a, F b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_INLINE V3 operator*(const glm::mat3& m, const V3& v) { return all(m[0]) * v.x + all(m[1]) * v.y + all(m[2]) * v.z; }
HWY_INLINE V3 place(const Placement& placement, const V3& point) {
    return placement.axes * point + all(placement.origin);
}
HWY_INLINE F dot(const V3& a, const V3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE F length(const V3& v) { return hn::Sqrt(dot(v, v)); }
HWY_INLINE V3 lerp(const V3& from, const V3& to, F t) { return from + (to - from) * t; }

HWY_INLINE V3 cross(const V3& a, const V3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE V3 choose(Mask mask, const V3& yes, const V3& no) {
    return {choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z)};
}

inline constexpr float shortest_length = 1e-12f;

// Shrinks to nothing at the origin, where there is no direction.
HWY_INLINE V3 unit(const V3& v, F its_length) { return v * (all(1) / greater(its_length, all(shortest_length))); }
HWY_INLINE V3 unit(const V3& v) { return unit(v, length(v)); }

HWY_INLINE V3 unit_or_up(const V3& v, F its_length) {
    return choose(hn::Gt(its_length, all(shortest_length)), unit(v, its_length), {all(0), all(1), all(0)});
}

// One vector's worth of particles.
struct Row {
    Pool pool;
    uint32_t slot;

    HWY_INLINE F get(uint32_t column) const { return hn::LoadU(floats, pool[column] + slot); }
    HWY_INLINE V3 get3(uint32_t column) const { return {get(column), get(column + 1), get(column + 2)}; }
    HWY_INLINE void set(uint32_t column, F value) const { hn::StoreU(value, floats, pool[column] + slot); }
    HWY_INLINE void set3(uint32_t column, const V3& value) const {
        set(column, value.x);
        set(column + 1, value.y);
        set(column + 2, value.z);
    }
};

// The top 24 bits, from 0 up to 1.
HWY_INLINE F fraction_of(U bits) { return to_float(hn::ShiftRight<8>(bits)) * 0x1p-24f; }

// The vector form of random_unit.
struct Dice {
    U spread_id;
    uint32_t key;

    HWY_INLINE F roll(Channel channel) const {
        U v = hn::Add(spread_id, all_bits(channel_key(key, channel)));
        v = hn::Mul(hn::Xor(v, hn::ShiftRight<16>(v)), all_bits(mix_multipliers[0]));
        v = hn::Mul(hn::Xor(v, hn::ShiftRight<15>(v)), all_bits(mix_multipliers[1]));
        return fraction_of(hn::Xor(v, hn::ShiftRight<16>(v)));
    }

    HWY_INLINE F pick(const Range& range, Channel channel) const {
        return range.varies() ? lerp(range.min, range.max, roll(channel)) : all(range.min);
    }
};

HWY_INLINE Dice dice_for(U id, uint32_t key) { return {hn::Mul(id, all_bits(golden_ratio_bits)), key}; }
HWY_INLINE Dice dice_for(const Row& row, uint32_t key) { return dice_for(bits_of(row.get(column::id)), key); }

// How far through its life, from 0 to 1.
HWY_INLINE F life_share(F age, F life) { return saturate(age / life); }

// For keep_reach: how many times faster than the longest-lived this particle goes through its motions.
HWY_INLINE F haste(const EmitterDesc& desc, F life) {
    const float longest = desc.lifetime.max * ticks_per_second;
    return all(longest) / greater(life, all(longest / 100 + shortest_life));
}

HWY_INLINE F evaluate(const CurveRamp& ramp, F t) {
    F value = all(ramp.first);
    for (const CurveRamp::Step& step : ramp.steps) {
        const F u = saturate((t - step.start) * step.inverse_width);
        value = value + u * (u * (u * step.cube + step.square) + step.linear);
    }
    return value;
}

// For up to a quarter turn either way.
HWY_INLINE F sine_near_zero(F turns) {
    const F x = turns * static_cast<float>(2 * pi);
    const F xx = x * x;
    return x *
           (xx * (xx * (xx * (xx * (xx * (-1.0f / 39916800) + 1.0f / 362880) - 1.0f / 5040) + 1.0f / 120) - 1.0f / 6) +
            1.0f);
}

struct Angle {
    F sin, cos;
};

HWY_INLINE Angle angle_of(F turns) {
    const F centred = turns - hn::Floor(turns + 0.5f);
    const F size = hn::Abs(centred);
    return {sine_near_zero(hn::CopySign(lesser(size, 0.5f - size), centred)), sine_near_zero(0.25f - size)};
}

// Where an orbit has carried a particle, along its two axes.
struct OrbitOffset {
    F u, v;
};

HWY_INLINE OrbitOffset orbit_offset(const OrbitDesc& orbit, const Dice& dice, F age, F life) {
    F radius = dice.pick(orbit.radius, Channel::orbit_radius);
    if (orbit.radius_end)
        radius = lerp(radius, dice.pick(*orbit.radius_end, Channel::orbit_radius_end), life_share(age, life));
    const F degrees = dice.pick(orbit.angle, Channel::orbit_angle) +
                      dice.pick(orbit.speed, Channel::orbit_speed) * (age * seconds_per_tick);
    const Angle angle = angle_of(degrees * (1.0f / 360));
    return {radius * angle.cos, radius * angle.sin};
}

struct Contact {
    V3 normal;
    F depth; // above 0 inside the collider
};

HWY_INLINE Contact contact_with(const Collider& collider, const V3& position) {
    const V3 offset = position - all(collider.position);
    if (collider.desc->type == ColliderType::plane)
        return {all(collider.normal), 0.0f - dot(offset, all(collider.normal))};
    const F distance = length(offset);
    return {unit_or_up(offset, distance), collider.radius - distance};
}

} // namespace hibana::HIBANA_TARGET::lanes
HWY_AFTER_NAMESPACE();
