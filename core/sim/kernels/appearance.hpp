// A particle's simulated place, size and colour between ticks. Only for *.simd.cpp files.
//
// The last two are worked out afresh from the birth number and the age, so they take no storage and an edit shows
// on living particles at once.
#pragma once

#include "core/sim/kernels/collision.hpp"
#include "core/sim/kernels/color_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

// One vector of particles at one moment.
struct Sample {
    const Particles& particles;
    const LookSettings& settings;
    const Layout& layout;
    Row row;
    Random random;
    Floats age;        // ticks
    Floats life_share; // from 0 to 1
    Floats ahead;      // seconds past the moment that the pool holds
};

struct Kinematics {
    V3 position, velocity;
};

// Bounces as the coming step will, so that slow motion is smooth.
HWY_NOINLINE inline Kinematics bounce_ahead(std::span<const Collider> colliders, glm::vec3 gravity, Row row,
                                            Floats ahead, Kinematics free) {
    const V3 start = row.get3(column::position), zero = splat(glm::vec3(0));
    Motion motion{start, free.position,           free.velocity,     splat(gravity), zero,
                  ahead, hn::Ge(ahead, splat(0)), hn::FirstN(df, 0), row.slot};
    Floats impact = splat(0);
    V3 normal = zero;
    for (const Collider& collider : colliders) {
        // What will not bounce just stays on the surface.
        const bool bounces = collider.bounce > 0 && !collider.kills;
        V3 on_surface = motion.position;
        if (!bounces) {
            const Contact contact = contact_with(collider, start, motion.position, row.slot);
            on_surface = motion.position + contact.normal * positive_part(contact.depth);
        }
        if (!collider.kills) collide(motion, collider, impact, normal);
        if (!bounces) motion.position = on_surface;
    }
    return {motion.position, motion.velocity};
}

// The wind, the turbulence and the orbit.
HWY_INLINE V3 carried_velocity(const Sample& at) {
    const uint32_t drift = at.layout.drift;
    return drift ? splat(at.settings.wind) + at.row.get3(drift) : splat(at.settings.wind);
}

// As if there were no colliders.
HWY_INLINE V3 position_ahead(const Sample& at) {
    const V3 velocity = at.row.get3(column::velocity) + carried_velocity(at);
    return at.row.get3(column::position) + (velocity + splat(at.settings.gravity * 0.5f) * at.ahead) * at.ahead;
}

// `position` is position_ahead(at).
HWY_INLINE Kinematics extrapolate(const Sample& at, const V3& position) {
    const LookSettings& settings = at.settings;
    const V3 own = at.row.get3(column::velocity), carried = carried_velocity(at);
    const V3 gained = splat(settings.gravity * 0.5f) * (at.ahead + at.ahead);
    if (HWY_LIKELY(settings.colliders.empty())) return {position, own + carried + gained};
    const Kinematics bounced =
        bounce_ahead(settings.colliders, settings.gravity, at.row, at.ahead, {position, own + gained});
    return {bounced.position, bounced.velocity + carried};
}

// `velocity`, or where that has dwindled to nothing, a tiny one along the last that had a direction.
HWY_INLINE V3 keep_heading(const Sample& at, const V3& velocity) {
    const uint32_t column = at.layout.last_velocity;
    if (!column) return velocity;
    const float least = at.settings.rest_speed;
    const Mask resting = hn::Lt(dot(velocity, velocity), splat(least * least));
    return any(resting) ? select(resting, unit(at.row.get3(column)) * splat(least), velocity) : velocity;
}

HWY_INLINE Floats size_of(const Particles& particles, const Random& random, Floats life_share) {
    const EmitterProgram& program = particles.program;
    const EmitterConstants::Look& look = particles.constants.look;
    Floats size = random.pick(look.size, Channel::size);
    if (program.options.has_size_end) {
        const Channel channel = program.options.size_end_linked ? Channel::size : Channel::size_end;
        size = lerp(positive_part(size), positive_part(random.pick(look.size_end, channel)), life_share);
    }
    return positive_part(size * evaluate_inline(program.size_over_life, life_share));
}

HWY_INLINE float size_factor_of(const Particles& particles, const LookSettings& settings) {
    return (particles.program.options.size_in_pixels ? 1 : settings.scale) * settings.size_factor;
}

HWY_INLINE Rgba pick_color(const ColorRange& range, const Random& random, Channel red, bool per_channel) {
    const Color& from = range.from;
    const Color& to = range.to;
    if (!range.varies()) return splat(from);
    const Floats shared = random.uniform(red);
    const auto pick = [&](float least, float most, uint32_t n) HIBANA_VECTOR_LAMBDA {
        return lerp(least, most, per_channel && least != most ? random.uniform(red + n) : shared);
    };
    return {lerp(from.r, to.r, shared), pick(from.g, to.g, 1), pick(from.b, to.b, 2), pick(from.a, to.a, 3)};
}

HWY_NOINLINE inline Rgba varied_color(const Particles& particles, Random random, Floats life_share) {
    const EmitterProgram::Options& options = particles.program.options;
    const EmitterConstants::Look& look = particles.constants.look;
    Rgba start = pick_color(look.color, random, Channel::red, options.color_per_channel);
    if (!options.has_color_end) return start;
    Rgba end = pick_color(look.color_end, random, Channel::red_end, options.color_per_channel);
    if (options.color_clamped) {
        start = clamped(start);
        end = clamped(end);
    }
    const Floats t = eased(particles.program.color_ease, life_share);
    return {lerp(start.r, end.r, t), lerp(start.g, end.g, t), lerp(start.b, end.b, t), lerp(start.a, end.a, t)};
}

// Which steps of working out a colour are needed, decided once for a whole loop.
struct ColorSteps {
    bool varies, fades;

    HWY_INLINE ColorSteps(const Particles& particles, const LookSettings& settings)
        : varies(particles.constants.look.color_varies), fades(hibana::fades(particles, settings)) {}
};

// The part of the colour that all particles of the instance share.
HWY_INLINE Color color_factor_of(const Particles& particles, const LookSettings& settings) {
    return particles.constants.look.color_varies ? settings.tint : settings.tint * particles.constants.look.color.from;
}

HWY_INLINE Rgba color_of(const Particles& particles, const Random& random, Floats life_share, const Rgba& factor,
                         bool varies) {
    const EmitterProgram::Options& options = particles.program.options;
    const Rgba color = evaluate(particles.program.color_over_life, life_share) * factor;
    if (!varies) return color;
    if (options.color_per_channel || options.has_color_end) return color * varied_color(particles, random, life_share);
    return color * pick_color(particles.constants.look.color, random, Channel::red, false);
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
