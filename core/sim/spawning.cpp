#include "core/sim/spawning.hpp"

#include "core/platform/assert.hpp"
#include "core/sim/children.hpp"
#include "core/sim/stepping.hpp"

#include <algorithm>

namespace hibana {
namespace {

void start_trails(const InstanceState& instance, const Emitter& emitter, Slice slots) {
    const Layout& layout = emitter.program->layout;
    store_trail_positions(instance, emitter, slots, layout.trail, true);
    for (uint32_t i = 3; i < 3 * layout.trail_slots; ++i)
        std::copy_n(emitter.pool[layout.trail + i % 3] + slots.begin, slots.size(),
                    emitter.pool[layout.trail + i] + slots.begin);
}

} // namespace

void spawn(InstanceState& instance, Emitter& emitter, const EmitterConstants& constants, const Births& births,
           uint64_t count, const Parentage* parentage) {
    EmitterState& state = emitter.state;
    const EmitterProgram& program = *emitter.program;
    HIBANA_ASSERT(program.has_parent() == (parentage != nullptr));
    if (program.capacity == 0) return;
    const auto fitting = static_cast<uint32_t>(std::min<uint64_t>(count, program.capacity - state.alive));
    const Slice slots{state.size, state.size + fitting};
    HIBANA_ASSERT(slots.end <= slots_for(program.capacity));
    const SpawnSettings settings{.first_id = state.next_id,
                                 .first_step = parentage ? parentage->number : state.next_id,
                                 .strand = parentage ? parentage->strand : state.strand,
                                 .speed_factor = state.speed_factor,
                                 .noise_time =
                                     program.mask ? instance.program->noise_time(instance.shared.tick_start) : 0};
    // Dropped births keep their numbers, so that the others look the same at any capacity.
    state.next_id += static_cast<uint32_t>(count);
    state.dropped += count - fitting;
    if (fitting == 0) return;

    spawn_kernels_for(instance.program->target).spawn(instance.particles(emitter, constants), slots, births, settings);
    if (parentage) attach_to_parent(emitter, slots, *parentage, births.outer.step);
    if (program.layout.drift) update_drift(instance, emitter, slots, instance.shared.now, instance.shared.tick_start);
    if (program.posed && program.layout.trail) start_trails(instance, emitter, slots);

    // Births that are refused hold their places until the tick, which bounds the work of a strict mask.
    state.size += fitting;
    state.alive += fitting;
    state.newborn += fitting;
    const bool refuses = program.mask || constants.birth.lifetime.min < shortest_life || births.end != FLT_MAX;
    const float* lives = emitter.pool[column::life];
    state.born +=
        refuses ? std::count_if(lives + slots.begin, lives + slots.end, [](float life) { return life != gone_life; })
                : fitting;
    if (!program.children.empty()) start_children(instance, emitter, slots);
}

uint32_t burst_count(const Emitter& emitter, const Schedule::Burst& burst) {
    return static_cast<uint32_t>(std::min(burst.count * static_cast<double>(emitter.state.rate_factor) + 0.5, 2e9));
}

} // namespace hibana
