// Carrying a playing instance over to an edited effect.
#include "core/sim/simulation.hpp"
#include "core/sim/surroundings.hpp"

#include <algorithm>

namespace hibana {
namespace {

using Emitter = Simulation::Emitter;

// By name; failing that by place, when the emitter that stood there has lost its name.
const Emitter* predecessor(const Simulation& old, const EffectDesc& effect, size_t index) {
    const std::vector<EmitterDesc>& before = old.program().desc.emitters;
    if (const int named = index_of(before, effect.emitters[index].name); named >= 0)
        return &old.emitters()[static_cast<size_t>(named)];
    const bool renamed = index < before.size() && index_of(effect.emitters, before[index].name) < 0;
    return renamed ? &old.emitters()[index] : nullptr;
}

// Copies the living, the youngest if not all fit, and gives new columns their values at birth.
void move_particles(const Emitter& from, Emitter& to, const Simulation::State& state) {
    const uint32_t settled = from.state.size - from.state.newborn;
    const auto kept = [&](uint32_t slot) { return slot >= settled || from.pool.alive(slot, state.now); };
    uint32_t first = from.state.size;
    uint32_t count = 0;
    while (first > 0 && count < to.program->capacity) count += kept(--first) ? 1 : 0;
    to.state.size = to.state.alive = count;
    to.state.newborn = std::min(from.state.newborn, count);

    const auto copy = [&](uint32_t to_column, uint32_t from_column, uint32_t columns) {
        for (uint32_t i = 0; i < columns; ++i) {
            float* next = to.pool[to_column + i];
            for (uint32_t slot = first; slot < from.state.size; ++slot)
                if (kept(slot)) *next++ = from.pool[from_column + i][slot];
        }
    };
    const auto copy_or_fill = [&](uint32_t Layout::*member, std::initializer_list<float> values) {
        uint32_t column = to.program->layout.*member;
        if (!column) return;
        if (const uint32_t source = from.program->layout.*member)
            return copy(column, source, static_cast<uint32_t>(values.size()));
        for (const float value : values) std::fill_n(to.pool[column++], count, value);
    };

    copy(0, 0, column::always);
    const glm::vec3 origin = ParticleSpace(*to.program, state).point(to.program->desc->position);
    copy_or_fill(&Layout::drift, {0, 0, 0});
    copy_or_fill(&Layout::origin, {origin.x, origin.y, origin.z});
    copy_or_fill(&Layout::launch, {0, 0, 0});
    copy_or_fill(&Layout::tint, {std::bit_cast<float>(0x00ffffffu)});
    copy_or_fill(&Layout::strand, {std::bit_cast<float>(from.state.strand)});
    copy_or_fill(&Layout::heading, {0});
    copy_or_fill(&Layout::impact, {0});

    const Layout& old = from.program->layout;
    const Layout& layout = to.program->layout;
    const bool same_trail =
        old.trail_slots == layout.trail_slots && from.program->trail_interval == to.program->trail_interval;
    for (uint32_t i = 0; i < layout.trail_slots; ++i)
        copy(layout.trail + 3 * i, same_trail ? old.trail + 3 * i : column::position, 3);
}

} // namespace

Simulation::Simulation(const Program& program, const Simulation& old)
    : Simulation(program, {old.state_.seed, old.event_kinds_,
                           static_cast<uint32_t>(old.event_memory_.size() / sizeof(hibana_event))}) {
    state_ = old.state_;
    const std::vector<ParameterDesc>& old_parameters = old.program().desc.parameters;
    for (size_t i = 0; i < parameters_.size(); ++i) {
        const ParameterDesc& desc = program.desc.parameters[i];
        const int found = index_of(old_parameters, desc.name);
        if (found < 0 || old_parameters[static_cast<size_t>(found)].type != desc.type) continue;
        if (const Parameter& before = old.parameters_[static_cast<size_t>(found)]; before.set_by_host)
            parameters_[i] = before;
    }

    for (size_t i = 0; i < emitters_.size(); ++i) {
        Emitter& emitter = emitters_[i];
        EmitterState& state = emitter.state;
        const Emitter* before = predecessor(old, program.desc, i);
        if (before) {
            state = before->state;
            emitter.visible = before->visible;
            move_particles(*before, emitter, state_);
        }
        if (!state_.started) continue;

        // What falls on this very moment has happened already.
        const Schedule::Moment moment = emitter.program->schedule.at(state_.clock);
        state.emitting = moment.emitting && !state_.stopped;
        state.next_change = state_.stopped ? never : moment.next_change;
        if (!emitter.program->controlled)
            state.rate_factor = state.speed_factor = state.wind_factor = state.turbulence_factor = 1;
        // An unchanged rate keeps its span, so that reloading the same preset changes no bit.
        if (!before || before->program->desc->rate != emitter.program->desc->rate ||
            before->state.emitting != state.emitting)
            begin_span(emitter, state_.clock, {});
    }
}

} // namespace hibana
