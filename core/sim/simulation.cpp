#include "core/sim/simulation.hpp"

#include "core/platform/assert.hpp"
#include "core/sim/anchor.hpp"
#include "core/sim/animation.hpp"
#include "core/sim/children.hpp"
#include "core/sim/emission.hpp"
#include "core/sim/migration.hpp"
#include "core/sim/snapshot.hpp"
#include "core/sim/stepping.hpp"

#include <algorithm>

namespace hibana {
namespace {

constexpr size_t aligned(size_t bytes) { return (bytes + Block::alignment - 1) / Block::alignment * Block::alignment; }

Color default_value(const ParameterDesc& desc) {
    if (desc.type == ParameterType::point) return {desc.position.x, desc.position.y, desc.position.z};
    return desc.type == ParameterType::color ? desc.color : Color{desc.value, desc.value, desc.value, desc.value};
}

// Keeps the fraction of a flick for the next call.
Flicks whole_flicks(double seconds, double& carry) {
    const double exact = seconds * flicks_per_second + carry;
    const auto whole = static_cast<Flicks>(exact + 0.5);
    carry = exact - static_cast<double>(whole);
    return whole;
}

} // namespace

Simulation::Simulation(const Program& program, const SimulationOptions& options)
    : instance_{.program = &program, .events = {program.host, options.event_kinds, options.event_capacity}} {
    const size_t emitter_bytes = program.emitters.size() * sizeof(Emitter);
    const size_t header_bytes = aligned(emitter_bytes + program.desc.parameters.size() * sizeof(ParameterState));
    memory_ = Block(program.host, header_bytes + program.pool_bytes());

    auto* const memory = memory_.as<std::byte>();
    instance_.emitters = {reinterpret_cast<Emitter*>(memory), program.emitters.size()};
    instance_.parameters = {reinterpret_cast<ParameterState*>(memory + emitter_bytes), program.desc.parameters.size()};
    std::byte* pool = memory + header_bytes;
    for (size_t i = 0; i < program.emitters.size(); ++i) {
        const EmitterProgram& emitter = program.emitters[i];
        new (&instance_.emitters[i]) Emitter{&emitter, {reinterpret_cast<float*>(pool), emitter.stride()}, 0, true};
        pool += emitter.pool_bytes();
    }
    reset();
    restart(options.seed);
}

void Simulation::reset() {
    instance_.shared = {};
    for (Emitter& emitter : instance_.emitters) {
        emitter.state = {};
        emitter.visible = true;
    }
    for (size_t i = 0; i < instance_.parameters.size(); ++i)
        new (&instance_.parameters[i]) ParameterState{default_value(program().desc.parameters[i]), 0};
}

void Simulation::shift_world(const glm::vec3& by) { hibana::shift_world(instance_, by); }

Simulation::Simulation(const Program& program, const Simulation& old)
    : Simulation(program, {old.state().seed, old.instance_.events.kinds(), old.instance_.events.capacity()}) {
    instance_.world = old.instance_.world;
    migrate(old.instance_, instance_);
}

void Simulation::restart(uint32_t seed) {
    SharedState& state = instance_.shared;
    state = {.world_shift = state.world_shift,
             .density = state.density,
             .distance = state.distance,
             .seed = seed,
             .host_transform = state.host_transform,
             .settings = state.settings};
    update_transform(instance_);
    for (Emitter& emitter : instance_.emitters) emitter.state = {};
    instance_.set_keys();
    instance_.events.clear();
}

void Simulation::start() {
    SharedState& state = instance_.shared;
    state.started = true;
    state.lead = program().lead;
    if (state.stopped()) state.stop_clock = state.lead;
    follow_with_anchor(instance_);
    teleport(state.host_transform);
    // Children use their controls as soon as a parent is born.
    for (Emitter& emitter : instance_.emitters) latch_controls(instance_, emitter);
    for (Emitter& emitter : instance_.emitters) begin_span(instance_, emitter, 0);
}

double Simulation::prewarm(uint32_t most_ticks) {
    const SharedState& state = instance_.shared;
    if (!state.started) start();
    if (state.clock >= state.lead) return 1;
    if (state.moved) teleport(state.host_transform);
    advance(std::min(state.lead - state.clock, most_ticks * flicks_per_tick));
    instance_.events.clear();
    refresh_parents(false);
    return static_cast<double>(state.clock) / static_cast<double>(state.lead);
}

void Simulation::finish_prewarm() {
    if (!state().started || state().clock < state().lead) prewarm(UINT32_MAX);
}

void Simulation::update(double seconds, bool with_threads) {
    instance_.with_threads = with_threads;
    finish_prewarm();
    for (const Emitter& emitter : instance_.emitters) emitter.pool.prefetch(emitter.state.size);
    instance_.events.clear();
    SharedState& state = instance_.shared;
    state.played += whole_flicks(seconds, state.played_carry);
    const Flicks duration = whole_flicks(seconds * instance_.time_scale(), state.carry);
    advance(duration);
    // A tick leaves the poses of all but the newborn as they are at its end.
    refresh_parents(duration > 0 && state.clock == state.tick_start);
}

void Simulation::seek(Flicks played) {
    SharedState& state = instance_.shared;
    const auto target = static_cast<Flicks>(static_cast<double>(played) * instance_.time_scale() + 0.5);
    if (target < time()) restart(state.seed);
    finish_prewarm();
    if (state.moved) teleport(state.host_transform);
    state.carry = state.played_carry = 0;
    state.played = played;
    advance(target - time());
    instance_.events.clear();
    refresh_parents(false);
}

void Simulation::stop() {
    SharedState& state = instance_.shared;
    if (state.stopped()) return;
    state.stop_clock = std::max(state.clock, state.lead);
    if (!state.started) return;
    for (const Emitter& emitter : instance_.emitters) fade_on_stop(instance_, emitter);
    for (Emitter& emitter : instance_.emitters) {
        emitter.state.next_change = state.clock;
        begin_span(instance_, emitter, state.clock);
    }
    refresh_parents(true);
}

void Simulation::burst(uint32_t emitter, uint32_t count) {
    finish_prewarm();
    follow_with_anchor(instance_);
    emit_burst(instance_, instance_.emitters[emitter], count);
    refresh_parents(true);
}

void Simulation::move_to(const Transform& transform) {
    instance_.shared.host_transform = transform;
    update_transform(instance_);
}

void Simulation::teleport(const Transform& transform) {
    move_to(transform);
    instance_.shared.previous_transform = instance_.shared.transform;
    instance_.shared.moved = false;
    // A ribbon's look depends on its number, which placing the effect before its start must not change.
    for (Emitter& emitter : instance_.emitters) emitter.state.strand += instance_.shared.started;
    refresh_parents(false);
}

void Simulation::set_settings(const InstanceSettings& settings) {
    instance_.shared.settings = settings;
    update_transform(instance_);
}

bool Simulation::restore(std::span<const std::byte> saved) { return restore_state(instance_, saved); }

bool Simulation::finished() const {
    // The cheaper question first.
    return std::ranges::none_of(emitters(),
                                [](const Emitter& one) { return one.state.alive + one.state.lingering > 0; }) &&
           std::ranges::none_of(emitters(), [&](const Emitter& one) { return has_future(instance_, one); });
}

std::bitset<most_emitters> Simulation::active_emitters() const {
    std::bitset<most_emitters> active;
    for (const uint32_t index : program().step_order) {
        const Emitter& one = emitters()[index];
        const std::vector<uint32_t>& causes = one.program->causes;
        active[index] = one.state.alive + one.state.lingering > 0 || has_future(instance_, one) ||
                        (one.program->capacity > 0 &&
                         std::any_of(causes.begin(), causes.end(), [&](uint32_t cause) { return active[cause]; }));
    }
    return active;
}

void Simulation::advance(Flicks duration) {
    HIBANA_ASSERT(duration >= 0);
    if (duration == 0) return;
    SharedState& state = instance_.shared;
    follow_with_anchor(instance_);
    const bool moved = state.moved;
    const Flicks end = state.clock + duration;
    const auto measure_travel = [&] {
        for (Emitter& emitter : instance_.emitters)
            if (emitter.program->emits_by_distance) begin_span(instance_, emitter, state.clock);
    };
    instance_.travel = {state.clock, moved ? duration : 0, end};
    if (moved) measure_travel();

    while (state.clock < end) {
        const Flicks next_tick = state.tick_start + flicks_per_tick;
        const Flicks until = std::min(end, next_tick);
        for (Emitter& emitter : instance_.emitters)
            if (!is_idle(emitter.state, until)) emit_until(instance_, emitter, until);
        state.clock = until;
        if (until == next_tick) tick();
    }

    instance_.travel = {};
    if (!moved) return;
    state.previous_transform = state.transform;
    state.moved = false;
    measure_travel();
}

void Simulation::tick() {
    SharedState& state = instance_.shared;
    for (const uint32_t index : program().step_order) {
        Emitter& emitter = instance_.emitters[index];
        if (emitter.state.size > 0) step_emitter(instance_, emitter);
        else if (program().has_controls) latch_controls(instance_, emitter);
    }
    state.tick_start = state.clock;
    state.now += 1;
    if (state.now == epoch_ticks || (program().repeat > 0 && state.clock % program().repeat == 0))
        begin_epoch(instance_);

    for (Emitter& emitter : instance_.emitters) {
        emitter.state.newborn = 0;
        if (emitter.state.size > 0) finish_tick(instance_, emitter);
    }
    for (Emitter& emitter : instance_.emitters)
        if (!is_idle(emitter.state, state.clock)) begin_span(instance_, emitter, state.clock);
    for (const uint32_t index : program().parents)
        if (Emitter& parent = instance_.emitters[index]; parent.state.size > 0) continue_children(instance_, parent);
}

void Simulation::refresh_parents(bool newborn_only) {
    for (const uint32_t index : program().parents) {
        const Emitter& parent = instance_.emitters[index];
        const Slice slots{newborn_only ? parent.state.size - parent.state.newborn : 0, parent.state.size};
        if (slots.size() > 0) refresh_poses(instance_, parent, slots, present(state()));
    }
}

} // namespace hibana
