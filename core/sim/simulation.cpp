// The passing of time: updates, ticks and epochs.
#include "core/sim/simulation.hpp"

#include "core/sim/surroundings.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>

namespace hibana {
namespace {

constexpr float control_limit = 1000;

// Stepping and stirring take turns on this many, while they are in the first cache.
constexpr uint32_t slots_per_block = 512;

constexpr size_t aligned(size_t bytes) { return (bytes + Block::alignment - 1) / Block::alignment * Block::alignment; }

// Dying speeds would become denormal, which is slow on some processors; runaway ones would overflow.
float tamed(float value) { return std::abs(value) < 1e-20f ? 0 : std::clamp(value, -1e12f, 1e12f); }

} // namespace

Simulation::Simulation(const Program& program, const SimulationOptions& options)
    : program_(&program), event_kinds_(options.event_kinds) {
    const size_t emitter_bytes = program.emitters.size() * sizeof(Emitter);
    const size_t header_bytes = aligned(emitter_bytes + program.desc.parameters.size() * sizeof(Parameter));
    memory_ = Block(program.host, header_bytes + program.pool_bytes());
    if (event_kinds_ != 0) event_memory_ = Block(program.host, options.event_capacity * sizeof(hibana_event));

    auto* const memory = memory_.as<std::byte>();
    emitters_ = {reinterpret_cast<Emitter*>(memory), program.emitters.size()};
    parameters_ = {reinterpret_cast<Parameter*>(memory + emitter_bytes), program.desc.parameters.size()};
    std::byte* pool = memory + header_bytes;
    for (size_t i = 0; i < emitters_.size(); ++i) {
        const EmitterProgram& emitter = program.emitters[i];
        new (&emitters_[i]) Emitter{{}, &emitter, {reinterpret_cast<float*>(pool), emitter.stride()}, 0, true};
        pool += emitter.pool_bytes();
    }
    for (size_t i = 0; i < parameters_.size(); ++i) {
        const ParameterDesc& desc = program.desc.parameters[i];
        const Color number{desc.value, desc.value, desc.value, desc.value};
        new (&parameters_[i]) Parameter{desc.type == ParameterType::color ? desc.color : number, 0};
    }
    restart(options.seed);
}

void Simulation::rekey(Emitter& emitter) const { emitter.key = mix32(emitter.program->key + mix32(state_.seed)); }

void Simulation::restart(uint32_t seed) {
    state_ = {.scale = state_.scale, .seed = seed, .transform = state_.transform};
    for (Emitter& emitter : emitters_) {
        emitter.state = {};
        rekey(emitter);
    }
    clear_events();
}

void Simulation::start() {
    state_.started = true;
    state_.lead = program_->lead;
    teleport(state_.transform);
    for (Emitter& emitter : emitters_) {
        take_controls(emitter);
        begin_span(emitter, 0, {});
    }
    advance(state_.lead);
    clear_events();
}

void Simulation::update(double seconds) {
    if (!state_.started) start();
    for (const Emitter& emitter : emitters_) emitter.pool.prefetch(emitter.state.size);
    clear_events();
    const double exact = seconds * flicks_per_second + state_.carry;
    const auto duration = static_cast<Flicks>(exact + 0.5);
    state_.carry = exact - static_cast<double>(duration);
    advance(duration);
}

void Simulation::seek(Flicks target) {
    if (target < time()) restart(state_.seed);
    if (!state_.started) start();
    if (state_.moved) teleport(state_.transform);
    state_.carry = 0;
    advance(target - time());
    clear_events();
}

void Simulation::stop() {
    state_.stopped = true;
    for (Emitter& emitter : emitters_) {
        emitter.state.emitting = 0;
        emitter.state.next_change = never;
        begin_span(emitter, state_.clock, {});
    }
}

void Simulation::move_to(const Transform& transform) {
    state_.transform = transform;
    state_.scale = transform.scale();
    state_.moved = transform != state_.previous_transform;
}

void Simulation::teleport(const Transform& transform) {
    state_.previous_transform = transform;
    move_to(transform);
    for (Emitter& emitter : emitters_) ++emitter.state.strand;
}

bool Simulation::finished(const Emitter& emitter) const {
    if (emitter.state.alive > 0) return false;
    return state_.stopped || !emitter.program->schedule.has_future(state_.started ? state_.clock : -1);
}

Controls Simulation::controls(const EmitterProgram& emitter, Flicks clock) const {
    Controls controls;
    const auto multiply = [&](Control control, float by) {
        float& factor = controls.factors[static_cast<size_t>(control)];
        // Wind alone may turn round.
        factor = std::clamp(factor * by, control == Control::wind ? -control_limit : 0, control_limit);
    };
    for (const EmitterProgram::Modulation& modulation : emitter.modulation)
        multiply(modulation.target, 1 + modulation.amount * modulation.wave->at_time(program_->noise_time(clock)));
    for (const EmitterProgram::Binding& binding : emitter.bindings) {
        const Color& value = parameters_[binding.parameter].value;
        Color& tint = controls.tint;
        if (binding.tints) tint = {tint.r * value.r, tint.g * value.g, tint.b * value.b, tint.a * value.a};
        else multiply(binding.target, value.r);
    }
    return controls;
}

void Simulation::take_controls(Emitter& emitter) const {
    if (!emitter.program->controlled) return;
    const Controls present = controls(*emitter.program, state_.clock);
    emitter.state.rate_factor = present[Control::rate];
    emitter.state.speed_factor = present[Control::speed];
    emitter.state.wind_factor = present[Control::wind];
    emitter.state.turbulence_factor = present[Control::turbulence];
}

void Simulation::advance(Flicks duration) {
    if (duration == 0) return;
    const Journey journey{state_.clock, state_.moved ? duration : 0};
    for (Emitter& emitter : emitters_)
        if (emitter.program->desc->rate_per_distance > 0 && state_.moved) begin_span(emitter, state_.clock, journey);

    for (const Flicks end = state_.clock + duration; state_.clock < end;) {
        const Flicks next_tick = state_.tick_start + flicks_per_tick;
        const Flicks until = std::min(end, next_tick);
        for (Emitter& emitter : emitters_) emit_until(emitter, until, journey);
        state_.clock = until;
        if (until == next_tick) tick(journey);
    }

    if (!state_.moved) return;
    state_.previous_transform = state_.transform;
    state_.moved = false;
    for (Emitter& emitter : emitters_)
        if (emitter.program->desc->rate_per_distance > 0) begin_span(emitter, state_.clock, {});
}

void Simulation::tick(const Journey& journey) {
    for (const uint32_t index : program_->step_order) step(emitters_[index]);
    state_.tick_start = state_.clock;
    state_.now += 1;
    if (state_.now == epoch_ticks || (program_->repeat > 0 && state_.clock % program_->repeat == 0)) begin_epoch();

    for (Emitter& emitter : emitters_) {
        EmitterState& state = emitter.state;
        state.newborn = 0;
        if ((state.size - state.alive) * 8 > state.alive) compact(emitter);
        if (emitter.program->layout.trail) remember_trail(emitter);
        begin_span(emitter, state_.clock, journey);
    }
}

void Simulation::step(Emitter& emitter) {
    EmitterState& state = emitter.state;
    const EmitterProgram& program = *emitter.program;
    const ParticleSpace space(program, state_);
    Force forces[most_forces];
    Collider colliders[most_colliders];
    Surroundings around{
        program.gravity * space.scale, program.wind * (space.scale * state.wind_factor), {}, space.scale, {}, {}};
    take_controls(emitter);
    if (state.size == 0) return;
    if (!program.plain_motion) {
        around.axis = space.direction(program.axis);
        around.forces = place_forces(program, state_, forces);
        around.colliders = place_colliders(program, state_, colliders);
    }

    const bool reports = event_kinds_ != 0 || program.triggers != 0;
    if (reports) report_births(emitter);

    const auto step_slots = step_kernels_for(program_->target).step;
    const auto step_task = [&](Slice slots) {
        if (!program.layout.drift) return step_slots(particles(emitter), slots, around);
        uint32_t alive = 0;
        for (uint32_t begin = slots.begin; begin < slots.end; begin += slots_per_block) {
            const Slice block{begin, std::min(begin + slots_per_block, slots.end)};
            alive += step_slots(particles(emitter), block, around);
            stir(emitter, block, state_.now + 1, state_.clock);
        }
        return alive;
    };
    if (state.size <= slots_per_task) {
        state.alive = step_task({0, state.size});
    } else {
        std::atomic<uint32_t> alive = 0;
        program_->host.for_each(task_count(state.size),
                                [&](uint32_t task) { alive += step_task(task_slice(task, state.size)); });
        state.alive = alive;
    }
    if (reports) report_step(emitter);
}

void Simulation::stir(const Emitter& emitter, Slice slots, float now, Flicks clock) const {
    const EmitterProgram& program = *emitter.program;
    const TurbulenceDesc& desc = program.desc->turbulence;
    const ParticleSpace space(program, state_);
    const Pool& pool = emitter.pool;
    if (program.turbulence) {
        const auto at = [&](uint32_t column) { return pool[column] + slots.begin; };
        const Points points{at(column::position),
                            at(column::position + 1),
                            program.flat ? nullptr : at(column::position + 2),
                            slots.size(),
                            desc.frequency / std::max(space.scale, 1e-6f),
                            scroll_offset(*program_, program, clock) * -static_cast<double>(desc.frequency)};
        const uint32_t drift = program.layout.drift;
        program.turbulence->curl(points, program_->noise_time(clock), at(drift), at(drift + 1), at(drift + 2));
    }
    const DriftSettings settings{desc.strength * space.scale * emitter.state.turbulence_factor,
                                 {space.vector(program.orbit_axes[0]), space.vector(program.orbit_axes[1])}};
    step_kernels_for(program_->target).drift({program, pool, emitter.key, now}, slots, settings);
}

void Simulation::remember_trail(const Emitter& emitter) const {
    const EmitterProgram& program = *emitter.program;
    const int64_t ticks = state_.tick_start / flicks_per_tick;
    if (ticks % program.trail_interval != 0) return;
    const auto slot = static_cast<uint32_t>(ticks / program.trail_interval % program.layout.trail_slots);
    for (uint32_t axis = 0; axis < 3; ++axis)
        std::memcpy(emitter.pool[program.layout.trail + 3 * slot + axis], emitter.pool[column::position + axis],
                    emitter.state.size * sizeof(float));
}

void Simulation::compact(Emitter& emitter) const {
    emitter.state.size = step_kernels_for(program_->target).compact(particles(emitter), emitter.state.size);
}

void Simulation::begin_epoch() {
    for (Emitter& emitter : emitters_) {
        // First, so that rounding cannot bring a hole back to life.
        compact(emitter);
        const uint32_t size = emitter.state.size;
        for (float& birth : std::span(emitter.pool[column::birth], size)) birth -= state_.now;
        for (uint32_t column = column::position; column < column::velocity + 3; ++column)
            for (float& value : std::span(emitter.pool[column], size)) value = tamed(value);
    }
    state_.now = 0;
}

} // namespace hibana
