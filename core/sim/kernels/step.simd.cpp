// One tick of motion: forces, drag and collisions.
#include "core/sim/kernels/collision.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

// The series for (x - 1 + exp(-x)) / x^2 needs no division, and the limit on drag keeps x below 1.7.
HWY_INLINE DragStep<Floats> drag_over(Floats seconds, Floats drag) {
    const Floats x = drag * seconds;
    Floats second = splat(1.0f / 39916800);
    for (const float term :
         {1.0f / 3628800, 1.0f / 362880, 1.0f / 40320, 1.0f / 5040, 1.0f / 720, 1.0f / 120, 1.0f / 24, 1.0f / 6, 0.5f})
        second = term - x * second;
    const Floats first = 1.0f - x * second;
    return {1.0f - x * first, first * seconds, second * seconds * seconds};
}

// A newborn moves for only the part of the tick that it has lived.
HWY_INLINE DragStep<Floats> shared_drag(float drag, const DragStep<Floats>& whole_tick, Floats age) {
    const Mask newborn = hn::Lt(age, splat(1));
    if (HWY_LIKELY(!any(newborn))) return whole_tick;
    const DragStep<Floats> part = drag_over(saturate(age) * seconds_per_tick, splat(drag));
    return {select(newborn, part.keep, whole_tick.keep), select(newborn, part.travel, whole_tick.travel),
            select(newborn, part.push, whole_tick.push)};
}

HWY_INLINE void integrate(Motion& motion, const DragStep<Floats>& drag, const V3& carried) {
    motion.position = motion.position +
                      (motion.velocity * drag.travel + (motion.acceleration * drag.push + carried * motion.seconds));
    motion.velocity = motion.velocity * drag.keep + motion.acceleration * drag.travel;
}

HWY_INLINE void add_force(Motion& motion, const Force& force, const V3& midway) {
    const V3 axis = splat(force.axis);
    const V3 from_centre = midway - splat(force.position);
    const V3 offset = from_centre - axis * dot(from_centre, axis);
    const Floats distance = length(offset);
    const V3 outward = unit(offset, distance);
    const Floats share = positive_part(1.0f - (force.is_volume ? length(from_centre) : distance) * force.inverse_reach);
    if (force.is_volume) {
        motion.acceleration = motion.acceleration + splat(force.push) * share;
        motion.position = motion.position + splat(force.wind) * (share * motion.seconds);
    }
    motion.acceleration =
        motion.acceleration + cross(axis, outward) * (share * force.swirl) - outward * (share * force.pull);
    motion.killed = hn::Or(motion.killed, hn::Lt(distance, splat(force.kill_radius)));
}

// Forces are felt half way through the step, which keeps orbits from gaining energy.
HWY_INLINE void add_forces(Motion& motion, const Particles& particles, const Row& row, const Random& random,
                           const Surroundings& around) {
    const V3 midway = motion.position + motion.velocity * (motion.seconds * 0.5f);
    for (const Force& force : around.forces) add_force(motion, force, midway);
    const uint32_t origin = particles.program.layout.origin;
    if (!origin) return;
    const EmitterConstants::Motion& constants = particles.constants.motion;
    const V3 outward = unit(midway - row.get3(origin));
    const Floats radial = random.pick(constants.radial_acceleration, Channel::radial) * around.scale;
    const Floats tangential = random.pick(constants.tangential_acceleration, Channel::tangential) * around.scale;
    motion.acceleration =
        motion.acceleration + outward * radial + unit(cross(splat(around.axis), outward)) * tangential;
}

// Everything but gravity, one drag and wind.
HWY_INLINE void step_in_full(const Particles& particles, const Surroundings& around, const Row& row, Floats age,
                             const DragStep<Floats>& whole_tick, const V3& carried, Mask inside, Motion& motion) {
    const EmitterProgram& program = particles.program;
    const Layout& layout = program.layout;
    const Random random = random_for(row, particles.key);
    const Floats lifetime = row.get(layout.lifetime);
    if (program.options.keep_reach) {
        const Floats time_scale = reach_time_scale(program, lifetime);
        motion.acceleration = motion.acceleration * (time_scale * time_scale);
    }
    add_forces(motion, particles, row, random, around);
    const Range& drag_range = particles.constants.motion.drag;
    const DragStep<Floats> drag = drag_range.varies()
                                      ? drag_over(motion.seconds, random.pick(drag_range, Channel::drag))
                                      : shared_drag(drag_range.min, whole_tick, age);
    if (layout.launch) {
        const Floats change = evaluate(program.speed_over_life, life_share(age, lifetime)) -
                              evaluate(program.speed_over_life, life_share(age - 1.0f, lifetime));
        const V3 launch = row.get3(layout.launch);
        motion.acceleration = motion.acceleration + launch * (change / maximum(motion.seconds, splat(1e-6f)));
        motion.launch = launch * drag.keep;
    }
    integrate(motion, drag, carried);

    Floats impact = splat(0);
    V3 normal = splat(glm::vec3(0));
    if (!around.colliders.empty()) {
        Motion moved = motion; // a copy, so that `motion` can stay in registers
        for (const Collider& collider : around.colliders) collide(moved, collider, impact, normal);
        motion = moved;
    }
    if (around.keeps_normals) row.set3_where(inside, layout.impact_normal, normal);
    if (layout.impact) row.set_where(inside, layout.impact, impact);
    if (layout.launch) row.set3_where(inside, layout.launch, motion.launch);
    row.set_where(hn::And(motion.killed, motion.alive), column::life, age);
    motion.alive = hn::AndNot(motion.killed, motion.alive);
    motion.position = select(inside, motion.position, motion.start);
    motion.velocity = select(inside, motion.velocity, row.get3(column::velocity));
}

HWY_INLINE DragStep<Floats> tick_drag_of(const Particles& particles) {
    const DragStep<float>& drag = particles.constants.motion.tick_drag;
    return {splat(drag.keep), splat(drag.travel), splat(drag.push)};
}

// For what has only gravity, one drag and wind. All but the newborn get the same from those.
HWY_INLINE uint32_t step_plainly(const Particles& particles, Slice slots, const Surroundings& around) {
    const uint32_t drift = particles.program.layout.drift;
    const Pool pool = particles.pool;
    const Floats next = splat(particles.now + 1), seconds = splat(seconds_per_tick);
    const V3 gravity = splat(around.gravity), wind = splat(around.wind);
    const float least_drag = particles.constants.motion.drag.min;
    const DragStep<Floats> whole_tick = tick_drag_of(particles);
    const V3 shared_move = gravity * whole_tick.push + wind * seconds, shared_gain = gravity * whole_tick.travel;

    size_t alive = 0;
    for (uint32_t slot = slots.begin; slot < slots.end; slot += lanes) {
        const Row row{pool, slot};
        const Floats age = next - row.get(column::birth);
        Mask lives = hn::Lt(age, row.get(column::life));
        if (HWY_UNLIKELY(slots.end - slot < lanes)) lives = hn::And(lives, before(slot, slots.end));
        alive += hn::CountTrue(df, lives);

        const V3 position = row.get3(column::position), velocity = row.get3(column::velocity);
        if (HWY_LIKELY(!drift && !any(hn::Lt(age, splat(1))))) {
            row.set3(column::position, position + (velocity * whole_tick.travel + shared_move));
            row.set3(column::velocity, velocity * whole_tick.keep + shared_gain);
            continue;
        }
        Motion motion{.position = position,
                      .velocity = velocity,
                      .acceleration = gravity,
                      .seconds = saturate(age) * seconds_per_tick};
        integrate(motion, shared_drag(least_drag, whole_tick, age), drift ? wind + row.get3(drift) : wind);
        row.set3(column::position, motion.position);
        row.set3(column::velocity, motion.velocity);
    }
    return static_cast<uint32_t>(alive);
}

HWY_NOINLINE uint32_t step_fully(const Particles& particles, Slice slots, const Surroundings& around) {
    const uint32_t drift = particles.program.layout.drift;
    const Pool pool = particles.pool;
    const Floats next = splat(particles.now + 1);
    const V3 gravity = splat(around.gravity), wind = splat(around.wind);
    const DragStep<Floats> whole_tick = tick_drag_of(particles);

    size_t alive = 0;
    for (uint32_t slot = slots.begin; slot < slots.end; slot += lanes) {
        const Row row{pool, slot};
        const Mask inside = before(slot, slots.end);
        const Floats age = next - row.get(column::birth);
        const V3 start = row.get3(column::position);
        Motion motion{start,
                      start,
                      row.get3(column::velocity),
                      gravity,
                      splat(glm::vec3(0)),
                      saturate(age) * seconds_per_tick,
                      hn::And(inside, hn::Lt(age, row.get(column::life))),
                      hn::FirstN(df, 0),
                      slot};
        step_in_full(particles, around, row, age, whole_tick, drift ? wind + row.get3(drift) : wind, inside, motion);
        row.set3(column::position, motion.position);
        row.set3(column::velocity, motion.velocity);
        alive += hn::CountTrue(df, motion.alive);
    }
    return static_cast<uint32_t>(alive);
}

HWY_NOINLINE void keep_last_velocities(const Particles& particles, Slice slots, const Surroundings& around) {
    const uint32_t drift = particles.program.layout.drift, last_velocity = particles.program.layout.last_velocity;
    const Pool pool = particles.pool;
    const V3 wind = splat(around.wind);
    const float rest_speed = particles.program.rest_speed * around.scale;
    for (uint32_t slot = slots.begin; slot < slots.end; slot += lanes) {
        const Row row{pool, slot};
        const V3 velocity = row.get3(column::velocity) + (drift ? wind + row.get3(drift) : wind);
        const Mask moving = hn::Gt(dot(velocity, velocity), splat(rest_speed * rest_speed));
        row.set3_where(hn::And(before(slot, slots.end), moving), last_velocity, velocity);
    }
}

uint32_t step(const Particles& particles, Slice slots, const Surroundings& around) {
    const bool plain = particles.program.plain_motion && around.forces.empty();
    const uint32_t alive = plain ? step_plainly(particles, slots, around) : step_fully(particles, slots, around);
    if (particles.program.layout.last_velocity) keep_last_velocities(particles, slots, around);
    return alive;
}

// An orbit becomes the velocity along its chord to the next tick, so particles are on it at every tick.
void drift(const Particles& particles, Slice slots, const DriftSettings& settings) {
    const EmitterProgram& program = particles.program;
    const Particles next{program, *settings.next, particles.pool, particles.key, particles.now};
    for (uint32_t slot = slots.begin; slot < slots.end; slot += lanes) {
        const Row row{particles.pool, slot};
        const Floats age = particles.now - row.get(column::birth);
        const Floats life = row.get(program.layout.lifetime);
        V3 velocity = splat(glm::vec3(0));
        if (program.turbulence) {
            const CurveRamp& ramp = program.turbulence_over_life;
            const Floats strength =
                ramp.steps.empty() ? splat(ramp.first) : evaluate_inline(ramp, life_share(age, life));
            velocity = row.get3(program.layout.drift) * (strength * settings.turbulence);
            if (program.flat) velocity.z = splat(0);
        }
        if (program.orbits) {
            const Random random = random_for(row, particles.key);
            const Floats start = positive_part(age);
            const Floats end = maximum(minimum(age + 1.0f, life), start + 1e-3f);
            const OrbitOffset from = orbit_offset(particles, random, start, life);
            const OrbitOffset to = orbit_offset(next, random, end, life);
            const Floats pace = splat(ticks_per_second) / maximum(end - start, splat(1e-3f));
            velocity = velocity + (splat(settings.orbit_axes[0]) * (to.u - from.u) +
                                   splat(settings.orbit_axes[1]) * (to.v - from.v)) *
                                      pace;
        }
        row.set3(program.layout.drift, velocity);
    }
}

HWY_INLINE Mask alive_at(const Row& row, float time) {
    return hn::Lt(time - row.get(column::birth), row.get(column::life));
}
HWY_INLINE Mask alive_at(const Row& row, uint32_t end, float time) {
    return hn::And(before(row.slot, end), alive_at(row, time));
}

uint32_t count_survivors(const Particles& particles, uint32_t size) {
    size_t alive = 0;
    for (Row row{particles.pool, 0}; row.slot < size; row.slot += lanes)
        alive += hn::CountTrue(df, alive_at(row, size, particles.now + 1));
    return static_cast<uint32_t>(alive);
}

uint32_t compact(const Particles& particles, uint32_t size) {
    const Pool pool = particles.pool;
    const uint32_t columns = particles.program.layout.columns, linger = particles.program.layout.linger;
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < size; slot += lanes) {
        const Row row{pool, slot};
        Mask stays = alive_at(row, particles.now);
        if (linger) stays = hn::Or(stays, hn::Lt(particles.now - row.get(column::birth), row.get(linger)));
        stays = hn::And(stays, before(slot, size));
        if (!any(stays)) continue;
        const Packer pack_staying = packer_for(stays);
        for (size_t column = 0; column < columns; ++column) Row{pool, kept}.set(column, pack_staying(row.get(column)));
        kept += static_cast<uint32_t>(hn::CountTrue(df, stays));
    }
    return kept;
}

uint32_t count_alive(const Particles& particles, Slice slots, float since_tick) {
    const float time = particles.now + since_tick;
    size_t alive = 0;
    Row row{particles.pool, slots.begin};
    if (particles.program.has_parent()) {
        for (; row.slot < slots.end; row.slot += lanes) {
            const Mask born = hn::Ge(time - row.get(column::birth), splat(least_visible_age));
            alive += hn::CountTrue(df, hn::And(born, alive_at(row, slots.end, time)));
        }
        return static_cast<uint32_t>(alive);
    }
    for (; slots.end - row.slot >= lanes; row.slot += lanes) alive += hn::CountTrue(df, alive_at(row, time));
    if (row.slot < slots.end) alive += hn::CountTrue(df, alive_at(row, slots.end, time));
    return static_cast<uint32_t>(alive);
}

} // namespace

const StepKernels step_kernels{step, count_survivors, drift, compact, count_alive};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
