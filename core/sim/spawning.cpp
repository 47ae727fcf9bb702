#include "core/sim/spawning.hpp"

#include "core/platform/assert.hpp"
#include "core/sim/children.hpp"
#include "core/sim/stepping.hpp"

#include <algorithm>

namespace hibana {
namespace {

// Every moment that a newborn's trail remembers is its birth.
void start_trails(const InstanceState& instance, const Emitter& emitter, Slice slots) {
    const Layout& layout = emitter.program->layout;
    if (emitter.program->posed) store_trail_point(instance, emitter, slots, 0, TrailMoment::birth);
    for (const uint32_t first : {layout.trail, layout.trail_axis})
        for (uint32_t i = 3; first && i < 3 * layout.trail_points(); ++i)
            std::copy_n(emitter.pool[first + i % 3] + slots.begin, slots.size(), emitter.pool[first + i] + slots.begin);
    if (layout.linger) std::fill_n(emitter.pool[layout.linger] + slots.begin, slots.size(), not_ended);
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
    HIBANA_ASSERT(slots.end <= program.slots());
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
    if ((program.posed && program.layout.trail) || program.layout.linger) start_trails(instance, emitter, slots);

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

uint32_t burst_count(const InstanceState& instance, const Emitter& emitter, const Schedule::Burst& burst) {
    const double whole = std::min(burst.count * static_cast<double>(emitter.state.rate_factor), 2e9);
    // A thinned effect keeps its single flash.
    const double least = instance.lod_density(*emitter.program) > 0 ? std::min(whole, 1.0) : 0;
    return static_cast<uint32_t>(std::max(whole * instance.density(*emitter.program), least) + 0.5);
}

} // namespace hibana
