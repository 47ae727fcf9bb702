// Births from rates, distance and bursts.
#include "core/sim/simulation.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace hibana {
namespace {

constexpr Transform unmoved{};

// Births a second, so that one tick's count fits 31 bits.
constexpr double rate_limit = 1e11;

} // namespace

void Simulation::burst(uint32_t emitter, uint32_t count) {
    if (!state_.started) start();
    spawn_burst(emitters_[emitter], births_at(emitters_[emitter], state_.clock, {}), count);
}

// A change that falls on the next tick waits for that tick, which frees the places of the dead.
void Simulation::emit_until(Emitter& emitter, Flicks until, const Journey& journey) {
    const Flicks last = std::min(until, state_.tick_start + flicks_per_tick - 1);
    while (emitter.state.next_change <= last) {
        stream(emitter, emitter.state.next_change, journey);
        begin_span(emitter, emitter.state.next_change, journey);
    }
    stream(emitter, until, journey);
}

void Simulation::stream(Emitter& emitter, Flicks until, const Journey& journey) {
    EmitterState& state = emitter.state;
    const auto due = static_cast<uint64_t>(
        static_cast<int64_t>(state.span_owed + state.span_rate * static_cast<double>(until - state.span_start)));
    if (due == state.span_births) return;

    const double gap = 1 / state.span_rate;
    const double wait = (1 - state.span_owed) * gap;
    const double step = std::min<double>(gap, flicks_per_tick);
    Births births = births_at(emitter, state.span_start, journey);
    births.first_birth += static_cast<float>(wait * (1.0 / flicks_per_tick));
    births.birth_step = static_cast<float>(step * (1.0 / flicks_per_tick));
    births.first_in_run = static_cast<uint32_t>(state.span_births);
    if (births.from) {
        births.travelled += static_cast<float>(wait / static_cast<double>(journey.duration));
        births.travel_step = static_cast<float>(step / static_cast<double>(journey.duration));
    }
    spawn(emitter, births, due - state.span_births);
    state.span_births = due;
}

// The span before must have been streamed up to `at`.
void Simulation::begin_span(Emitter& emitter, Flicks at, const Journey& journey) {
    EmitterState& state = emitter.state;
    state.span_owed = state.span_owed + state.span_rate * static_cast<double>(at - state.span_start) -
                      static_cast<double>(state.span_births);
    state.span_births = 0;
    state.span_start = at;
    if (at == state.next_change) follow_schedule(emitter, at, journey);

    const EmitterDesc& desc = *emitter.program->desc;
    double rate = state.emitting ? desc.rate : 0;
    if (state.emitting && journey.duration > 0)
        rate += static_cast<double>(desc.rate_per_distance) * glm::length(travel_velocity(emitter, journey));
    state.span_rate = std::min(rate * state.rate_factor, rate_limit) * (1.0 / flicks_per_second);
}

void Simulation::follow_schedule(Emitter& emitter, Flicks at, const Journey& journey) {
    EmitterState& state = emitter.state;
    const Schedule& schedule = emitter.program->schedule;
    const Schedule::Moment moment = schedule.at(at);
    state.emitting = moment.emitting;
    state.next_change = moment.next_change;
    if (moment.cycle_starts) ++state.strand;
    if (moment.period_starts) {
        state.next_id = 0;
        state.span_owed = EmitterState{}.span_owed;
    }
    if (!moment.emitting) return;
    for (const Schedule::Burst& burst : schedule.bursts()) {
        if (!burst.due(moment.cycle_time)) continue;
        const double count = std::min(burst.count * static_cast<double>(state.rate_factor) + 0.5, 2e9);
        spawn_burst(emitter, births_at(emitter, at, journey), static_cast<uint32_t>(count));
    }
}

glm::vec3 Simulation::travel_velocity(const Emitter& emitter, const Journey& journey) const {
    const glm::vec3& at = emitter.program->desc->position;
    const glm::vec3 travel = state_.transform.point(at) - state_.previous_transform.point(at);
    return glm::clamp(travel / static_cast<float>(in_seconds(journey.duration)), -speed_limit, speed_limit);
}

Births Simulation::births_at(const Emitter& emitter, Flicks at, const Journey& journey) const {
    Births births;
    births.first_birth = state_.now + ticks_in(at - state_.tick_start);
    births.to = emitter.program->local ? &unmoved : &state_.transform;
    if (journey.duration > 0 && !emitter.program->local) {
        births.from = &state_.previous_transform;
        births.travelled =
            static_cast<float>(static_cast<double>(at - journey.start) / static_cast<double>(journey.duration));
        births.carried_velocity = travel_velocity(emitter, journey) * emitter.program->desc->inherit_velocity;
    }
    return births;
}

// Each burst is a ribbon of its own.
void Simulation::spawn_burst(Emitter& emitter, Births births, uint32_t count) {
    births.burst_size = count;
    ++emitter.state.strand;
    spawn(emitter, births, count);
    ++emitter.state.strand;
}

void Simulation::spawn(Emitter& emitter, const Births& births, uint64_t count) {
    EmitterState& state = emitter.state;
    const EmitterProgram& program = *emitter.program;
    if (program.capacity == 0) return;
    const auto fitting = static_cast<uint32_t>(std::min<uint64_t>(count, program.capacity - state.alive));
    const Slice slots{state.size, state.size + fitting};
    const SpawnSettings settings{state.next_id, state.strand, state.speed_factor,
                                 program.mask ? program_->noise_time(state_.tick_start) : 0};
    // Dropped births keep their numbers, so that the others look the same at any capacity.
    state.next_id += static_cast<uint32_t>(count);
    state.dropped += count - fitting;
    if (fitting == 0) return;

    spawn_kernels_for(program_->target).spawn(particles(emitter), slots, births, settings);
    if (program.layout.drift) stir(emitter, slots, state_.now, state_.tick_start);
    // Births that are refused hold their places until the tick, which bounds the work of a strict mask.
    state.size += fitting;
    state.alive += fitting;
    state.newborn += fitting;
    const bool refuses = program.mask || program.desc->lifetime.min < shortest_life;
    state.born += refuses
                      ? std::count_if(emitter.pool[column::life] + slots.begin, emitter.pool[column::life] + slots.end,
                                      [](float life) { return life != gone_life; })
                      : fitting;
}

} // namespace hibana
