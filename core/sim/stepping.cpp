#include "core/sim/stepping.hpp"

#include "core/platform/assert.hpp"
#include "core/sim/children.hpp"
#include "core/sim/surroundings.hpp"
#include "core/sim/triggers.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>

namespace hibana {
namespace {

// Stepping and drifting take turns on this many, while they are in the first cache.
constexpr uint32_t slots_per_block = 512;

constexpr uint32_t step_parts = EmitterConstants::motion_part | EmitterConstants::mount_part;

// Dying speeds would become denormal, which is slow on some processors; runaway ones would overflow.
float flush_and_clamp(float value) { return std::abs(value) < 1e-20f ? 0 : std::clamp(value, -1e12f, 1e12f); }

HIBANA_NOINLINE uint32_t step_with_rays(const EmitterSurroundings& surroundings, const Particles& particles,
                                        Slice slots, Surroundings around) {
    RayHits hits;
    cast_rays(surroundings.instance, surroundings.playing, slots, around, hits);
    Collider colliders[most_placed_colliders];
    Collider* const last = std::copy(around.colliders.begin(), around.colliders.end(), colliders);
    *last = surroundings.world_response();
    last->shape = ColliderShape::ray_hits;
    last->planes = &hits.planes[0][0];
    last->first_slot = slots.begin;
    around.colliders = {colliders, last + 1};
    return step_kernels_for(surroundings.instance.program->target).step(particles, slots, around);
}

// Returns how many are alive afterwards. With `whole_pool` it also sets the drift, and may use the host's threads.
HIBANA_NOINLINE uint32_t step_slice(const InstanceState& instance, const Emitter& emitter, Slice slots,
                                    const EmitterTime& time, float wind_factor, bool whole_pool) {
    const EmitterProgram& program = *emitter.program;
    const ConstantsAt constants(instance, program, time, step_parts);
    const ParticleSpace space(instance, program, time);
    const EmitterSurroundings surroundings{instance, emitter, program, *constants, space};
    Force forces[most_forces + most_near_forces];
    Collider colliders[most_placed_colliders];
    Surroundings around{.scale = space.scale};
    find_uniform_forces(instance, program, *constants, space.scale, wind_factor, around.gravity, around.wind);
    if (!program.plain_motion || (feels_world(instance, program) && !instance.world->forces.empty())) {
        around.axis = space.direction(constants->motion.axis);
        around.forces = surroundings.place_forces(slots, forces);
        around.colliders = surroundings.place_colliders(colliders);
        around.keeps_normals = program.layout.impact && (instance.events.kinds() & HIBANA_EVENT_COLLISION);
    }

    const Particles particles = instance.particles(emitter, *constants);
    const auto step = step_kernels_for(instance.program->target).step;
    const bool casts = hits_world(instance, program) && instance.world->cast_rays;
    const bool drifts = program.layout.drift && whole_pool;
    const auto step_task = [&](Slice task) {
        if (!drifts && !casts) return step(particles, task, around);
        const uint32_t block_size = casts ? rays_per_cast : slots_per_block;
        uint32_t alive = 0;
        for (uint32_t begin = task.begin; begin < task.end; begin += block_size) {
            const Slice block{begin, std::min(begin + block_size, task.end)};
            alive += casts ? step_with_rays(surroundings, particles, block, around) : step(particles, block, around);
            if (drifts) update_drift(instance, emitter, block, instance.shared.now + 1, instance.shared.clock);
        }
        return alive;
    };
    if (!whole_pool || !instance.with_threads || slots.size() <= slots_per_task) return step_task(slots);
    std::atomic<uint32_t> alive = 0;
    instance.program->host.for_each(task_count(slots.end),
                                    [&](uint32_t task) { alive += step_task(task_slice(task, slots.end)); });
    return alive;
}

// Most emitters have nothing to set up but two vectors.
bool steps_simply(const InstanceState& instance, const Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    if (emitter.at_rest()) return true;
    const bool needs_space = program.mounted || (program.has_parent() && program.follow != Follow::frame);
    return program.plain_motion && !(program.driven & step_parts) && !needs_space && !feels_world(instance, program) &&
           emitter.state.size <= slots_per_block;
}

uint32_t step_simply(const InstanceState& instance, const Emitter& emitter, float wind_factor) {
    const EmitterProgram& program = *emitter.program;
    const StepKernels& kernels = step_kernels_for(instance.program->target);
    if (emitter.at_rest()) return kernels.count_survivors(instance.particles(emitter), emitter.state.size);
    Surroundings around{.scale = program.local || program.has_parent() ? 1 : instance.shared.scale};
    find_uniform_forces(instance, program, program.constants, around.scale, wind_factor, around.gravity, around.wind);
    return kernels.step(instance.particles(emitter), {0, emitter.state.size}, around);
}

void close_holes(const InstanceState& instance, Emitter& emitter) {
    if (!emitter.program->children.empty()) renumber_parents(instance, emitter);
    emitter.state.size =
        step_kernels_for(instance.program->target).compact(instance.particles(emitter), emitter.state.size);
    if (emitter.state.size == 0) emitter.state.may_move = 0;
    HIBANA_ASSERT(emitter.state.size <= emitter.state.alive + emitter.state.lingering);
}

void extend_trails(const InstanceState& instance, const Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    const int64_t ticks = instance.shared.tick_start / flicks_per_tick;
    if (ticks % program.trail_interval != 0) return;
    const auto point = static_cast<uint32_t>(ticks / program.trail_interval % program.layout.trail_slots);
    if (program.posed)
        return store_trail_point(instance, emitter, {0, emitter.state.size}, point, TrailMoment::last_tick);
    const uint32_t ring = program.layout.trail + 3 * point;
    for (uint32_t axis = 0; axis < 3; ++axis)
        std::memcpy(emitter.pool[ring + axis], emitter.pool[column::position + axis],
                    emitter.state.size * sizeof(float));
}

// Particles that have died in this step stay in the pool, as far as there is room, until their trails have run out.
HIBANA_NOINLINE void keep_ended_trails(const InstanceState& instance, Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    const Layout& layout = program.layout;
    const Pool& pool = emitter.pool;
    const float next = instance.shared.now + 1;
    uint32_t& lingering = emitter.state.lingering = 0;
    for (uint32_t slot = 0; slot < emitter.state.size; ++slot) lingering += pool.lingers(layout, slot, next);

    for (uint32_t slot = 0; slot < emitter.state.size; ++slot) {
        float& kept_until = pool[layout.linger][slot];
        if (kept_until != not_ended || pool.alive(slot, next)) continue;
        kept_until = 0;
        if (pool[column::life][slot] <= 0 || lingering == program.most_lingering()) continue;
        kept_until = pool.age(slot, next) + program.desc->trail.duration * ticks_per_second;
        lingering += pool.lingers(layout, slot, next);
        if (program.posed)
            store_trail_point(instance, emitter, {slot, slot + 1}, layout.trail_slots, TrailMoment::coming_tick);
        else pool.set_vector(layout.trail + 3 * layout.trail_slots, slot, pool.vector(column::position, slot));
    }
}

} // namespace

void step_emitter(InstanceState& instance, Emitter& emitter) {
    EmitterState& state = emitter.state;
    const EmitterProgram& program = *emitter.program;
    const SharedState& shared = instance.shared;
    const float wind_factor = state.wind_factor; // the one that looks have used during this tick
    latch_controls(instance, emitter);

    const bool reports = instance.events.kinds() != 0 || program.triggers != 0;
    if (reports) report_births(instance, emitter);
    if (program.ends_early) end_with_parents(instance, emitter);

    const Slice all{0, state.size};
    const bool simple = steps_simply(instance, emitter), whole_pool = !simple && !program.layout.parent_birth;
    state.alive = simple ? step_simply(instance, emitter, wind_factor) : 0;
    if (!simple)
        for_each_timed_slice(instance, emitter, all, shared.clock - flicks_per_tick / 2, step_parts,
                             [&](Slice slots, const EmitterTime& time) {
                                 state.alive += step_slice(instance, emitter, slots, time, wind_factor, whole_pool);
                             });
    if (program.layout.drift && !whole_pool) update_drift(instance, emitter, all, shared.now + 1, shared.clock);

    if (!program.children.empty())
        refresh_poses(instance, emitter, all, {shared.now + 1, 0, shared.clock, instance_at(instance, shared.clock)});
    if (program.layout.linger) keep_ended_trails(instance, emitter);
    if (reports) report_step(instance, emitter);
}

void update_drift(const InstanceState& instance, const Emitter& emitter, Slice slots, float now, Flicks clock) {
    const EmitterProgram& program = *emitter.program;
    for_each_timed_slice(instance, emitter, slots, clock, step_parts, [&](Slice slice, const EmitterTime& time) {
        const ConstantsAt constants(instance, program, time, step_parts);
        const ConstantsAt next(instance, program, {time.clock + flicks_per_tick, time.local + flicks_per_tick},
                               program.orbits ? step_parts : 0);
        const ParticleSpace space(instance, program, time);
        if (program.turbulence) {
            const auto at = [&](uint32_t axis) { return emitter.pool[program.layout.drift + axis] + slice.begin; };
            program.turbulence->curl(
                EmitterSurroundings{instance, emitter, program, *constants, space}.turbulence_points(emitter.pool,
                                                                                                     slice, clock),
                instance.program->noise_time(clock), at(0), at(1), at(2));
        }
        const EmitterConstants::Motion& motion = constants->motion;
        const DriftSettings settings{motion.turbulence_strength * space.scale * emitter.state.turbulence_factor,
                                     {space.vector(motion.orbit_axes[0]), space.vector(motion.orbit_axes[1])},
                                     &*next};
        step_kernels_for(instance.program->target)
            .drift({program, *constants, emitter.pool, emitter.key, now}, slice, settings);
    });
}

void finish_tick(const InstanceState& instance, Emitter& emitter) {
    EmitterState& state = emitter.state;
    if ((state.size - state.alive - state.lingering) * 8 > state.alive) close_holes(instance, emitter);
    if (emitter.program->layout.trail) extend_trails(instance, emitter);
}

void begin_epoch(InstanceState& instance) {
    // First, so that rounding cannot bring a hole back to life.
    for (Emitter& emitter : instance.emitters) close_holes(instance, emitter);
    for (const Emitter& emitter : instance.emitters) {
        const uint32_t size = emitter.state.size;
        for (float& birth : std::span(emitter.pool[column::birth], size)) birth -= instance.shared.now;
        for (uint32_t column = column::position; column < column::velocity + 3; ++column)
            for (float& value : std::span(emitter.pool[column], size)) value = flush_and_clamp(value);
    }
    instance.shared.now = 0;
}

void fade_on_stop(const InstanceState& instance, const Emitter& emitter) {
    const float fade = emitter.program->stop_fade;
    if (fade == 0) return;
    const Instant instant = present(instance.shared);
    for (uint32_t slot = 0; slot < emitter.state.size; ++slot) {
        float& life = emitter.pool[column::life][slot];
        life = std::min(life, std::max(emitter.pool.age(slot, instant.now + instant.since_tick) + fade, shortest_life));
    }
}

} // namespace hibana
