// What the particle kernels share: rows of a pool, random numbers, angles and axes. Only for *.simd.cpp files.
#pragma once

#include "core/base/math.hpp"
#include "core/base/ramp_vectors.hpp"
#include "core/sim/kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

HWY_INLINE Floats lerp(Floats from, Floats to, Floats t) { return from + (to - from) * t; }
HWY_INLINE Floats lerp(float from, float to, Floats t) { return t * (to - from) + from; }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(df, mask); }

// The lanes of the vector at `slot` that lie before `end`.
HWY_INLINE Mask before(uint32_t slot, uint32_t end) {
    return hn::RebindMask(df, hn::Lt(hn::Iota(di, 0), hn::Set(di, static_cast<int32_t>(end - slot))));
}

struct V3 {
    Floats x, y, z;
};

HWY_INLINE V3 splat(const glm::vec3& v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE V3 operator+(const V3& a, const V3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE V3 operator-(const V3& a, const V3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE V3 operator*(const V3& a, Floats b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_INLINE V3 operator*(const glm::mat3& m, const V3& v) {
    return splat(m[0]) * v.x + splat(m[1]) * v.y + splat(m[2]) * v.z;
}
HWY_INLINE V3 place(const Transform& transform, const V3& point) {
    return transform.axes * point + splat(transform.origin);
}
HWY_INLINE Floats dot(const V3& a, const V3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Floats length(const V3& v) { return hn::Sqrt(dot(v, v)); }
HWY_INLINE V3 lerp(const V3& from, const V3& to, Floats t) { return from + (to - from) * t; }

HWY_INLINE V3 cross(const V3& a, const V3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE V3 select(Mask mask, const V3& yes, const V3& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

// Three axes, as the columns of a matrix.
struct M3 {
    V3 x, y, z;
};

HWY_INLINE M3 splat(const glm::mat3& m) { return {splat(m[0]), splat(m[1]), splat(m[2])}; }
HWY_INLINE V3 operator*(const M3& m, const V3& v) { return m.x * v.x + m.y * v.y + m.z * v.z; }
HWY_INLINE M3 operator*(const M3& a, const M3& b) { return {a * b.x, a * b.y, a * b.z}; }
HWY_INLINE M3 operator*(const glm::mat3& a, const M3& b) { return {a * b.x, a * b.y, a * b.z}; }
HWY_INLINE M3 operator*(const M3& m, Floats factor) { return {m.x * factor, m.y * factor, m.z * factor}; }

// Also turns a NaN into a number.
HWY_INLINE Floats limit(Floats value, float most) { return minimum(maximum(value, splat(-most)), splat(most)); }
HWY_INLINE V3 limit(const V3& v, float most) { return {limit(v.x, most), limit(v.y, most), limit(v.z, most)}; }

// An axis that is scaled to nothing would lose its direction, which a child may still inherit.
HWY_INLINE Floats away_from_zero(Floats scale) { return hn::CopySign(maximum(hn::Abs(scale), splat(1e-5f)), scale); }

inline constexpr float shortest_length = 1e-12f;

// Shrinks to nothing at the origin, where there is no direction.
HWY_INLINE V3 unit(const V3& v, Floats its_length) {
    return v * (splat(1) / maximum(its_length, splat(shortest_length)));
}
HWY_INLINE V3 unit(const V3& v) { return unit(v, length(v)); }

HWY_INLINE V3 unit_or_up(const V3& v, Floats its_length) {
    return select(hn::Gt(its_length, splat(shortest_length)), unit(v, its_length), {splat(0), splat(1), splat(0)});
}

// One vector's worth of particles. Columns are size_t, so that the compiler can step from one to the next.
struct Row {
    Pool pool;
    uint32_t slot;

    HWY_INLINE float* at(size_t column) const { return pool.data + slot + column * pool.stride; }
    HWY_INLINE Floats get(size_t column) const { return hn::LoadU(df, at(column)); }
    HWY_INLINE V3 get3(size_t column) const {
        const float* const x = at(column);
        return {hn::LoadU(df, x), hn::LoadU(df, x + pool.stride), hn::LoadU(df, x + size_t{2} * pool.stride)};
    }
    HWY_INLINE M3 get9(size_t column) const { return {get3(column), get3(column + 3), get3(column + 6)}; }
    HWY_INLINE void set(size_t column, Floats value) const { hn::StoreU(value, df, at(column)); }
    HWY_INLINE void set3(size_t column, const V3& value) const {
        float* const x = at(column);
        const size_t stride = pool.stride;
        hn::StoreU(value.x, df, x);
        hn::StoreU(value.y, df, x + stride);
        hn::StoreU(value.z, df, x + 2 * stride);
    }
    HWY_INLINE void set_where(Mask mask, size_t column, Floats value) const {
        set(column, select(mask, value, get(column)));
    }
    HWY_INLINE void set3_where(Mask mask, size_t column, const V3& value) const {
        set3(column, select(mask, value, get3(column)));
    }
};

// The top 24 bits, from 0 up to 1.
HWY_INLINE Floats fraction_of(Uints bits) { return signed_to_float(hn::ShiftRight<8>(bits)) * 0x1p-24f; }

// The vector form of random_unit.
struct Random {
    Uints seed; // from the birth number and the emitter's key

    HWY_INLINE Floats uniform(Channel channel) const {
        Uints v = hn::Add(seed, splat_u32(channel_key(0, channel)));
        v = hn::Mul(hn::Xor(v, hn::ShiftRight<16>(v)), splat_u32(mix_multipliers[0]));
        v = hn::Mul(hn::Xor(v, hn::ShiftRight<15>(v)), splat_u32(mix_multipliers[1]));
        return fraction_of(hn::Xor(v, hn::ShiftRight<16>(v)));
    }

    HWY_INLINE Floats pick(const Range& range, Channel channel) const {
        return range.varies() ? lerp(range.min, range.max, uniform(channel)) : splat(range.min);
    }
};

HWY_INLINE Random random_for(Uints id, uint32_t key) { return {id * splat_u32(golden_ratio_bits) + splat_u32(key)}; }
HWY_INLINE Random random_for(const Row& row, uint32_t key) { return random_for(bits_of(row.get(column::id)), key); }

// How far through its life, from 0 to 1.
HWY_INLINE Floats life_share(Floats age, Floats life) { return saturate(age / life); }

// For keep_reach: how many times faster than the longest-lived this particle goes through its motions.
HWY_INLINE Floats reach_time_scale(const EmitterProgram& program, Floats life) {
    const float longest = program.longest_life * ticks_per_second;
    return splat(longest) / maximum(life, splat(longest / 100 + shortest_life));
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
    return {sine_near_zero(hn::CopySign(minimum(size, 0.5f - size), centred)), sine_near_zero(0.25f - size)};
}

// Rodrigues' formula.
HWY_INLINE M3 rotation_about(const V3& axis, const Angle& angle) {
    const V3 along = axis * (1.0f - angle.cos);
    const V3 aside = axis * angle.sin;
    return {along * axis.x + V3{angle.cos, aside.z, 0.0f - aside.y},
            along * axis.y + V3{0.0f - aside.z, angle.cos, aside.x},
            along * axis.z + V3{aside.y, 0.0f - aside.x, angle.cos}};
}

// Where an orbit has carried a particle, along its two axes.
struct OrbitOffset {
    Floats u, v;
};

HWY_NOINLINE inline OrbitOffset orbit_offset(const Particles& particles, Random random, Floats age, Floats life) {
    const EmitterConstants::Motion& motion = particles.constants.motion;
    Floats radius = random.pick(motion.orbit_radius, Channel::orbit_radius);
    if (particles.program.options.has_orbit_end)
        radius = lerp(radius, random.pick(motion.orbit_radius_end, Channel::orbit_radius_end), life_share(age, life));
    const Floats degrees = random.pick(motion.orbit_angle, Channel::orbit_angle) +
                           random.pick(motion.orbit_speed, Channel::orbit_speed) * (age * seconds_per_tick);
    const Angle angle = angle_of(degrees * (1.0f / 360));
    return {radius * angle.cos, radius * angle.sin};
}

// In radians, to about 1e-5 (Abramowitz and Stegun, 4.4.47).
HWY_INLINE Floats heading_of(Floats x, Floats y) {
    const Floats across = hn::Abs(x);
    const Floats up = hn::Abs(y);
    const Floats t = minimum(across, up) / maximum(maximum(across, up), splat(1e-30f));
    const Floats tt = t * t;
    Floats angle = t * (tt * (tt * (tt * (tt * 0.0208351f - 0.0851330f) + 0.1801410f) - 0.3302995f) + 0.9998660f);
    angle = select(hn::Gt(up, across), static_cast<float>(pi / 2) - angle, angle);
    return hn::CopySign(select(hn::Lt(x, splat(0)), static_cast<float>(pi) - angle, angle), y);
}

HWY_INLINE Floats sine_from_cosine(Floats cosine) { return hn::Sqrt(positive_part(1.0f - cosine * cosine)); }

// The direction whose cosine to the unit vector `axis` is `along`, at the angle `turn` round it.
HWY_INLINE V3 within_cone(const V3& axis, Floats along, const Angle& turn) {
    const Floats aside = sine_from_cosine(along);
    // Two directions across the axis, without a branch (Duff and others, 2017).
    const Floats sign = hn::CopySign(splat(1), axis.z);
    const Floats a = splat(-1) / (sign + axis.z);
    const Floats b = axis.x * axis.y * a;
    const V3 first{sign * axis.x * axis.x * a + 1.0f, sign * b, 0.0f - sign * axis.x};
    const V3 second{b, sign + axis.y * axis.y * a, 0.0f - axis.y};
    return axis * along + first * (aside * turn.cos) + second * (aside * turn.sin);
}

// Turned about z so that +y lies along the unit vector.
HWY_INLINE M3 flat_axes_along(const V3& up) { return {{up.y, 0.0f - up.x, splat(0)}, up, splat(glm::vec3(0, 0, 1))}; }

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
