// One emitter of one instance, as it appears at present.
#pragma once

#include "core/sim/look_inputs.hpp"
#include "core/sim/simulation.hpp"

namespace hibana {

// The moments that an emitter's trails remember, counted back from the latest.
struct TrailMemory {
    uint32_t latest_slot, slots;
    uint32_t latest_ticks_ago, interval;
    float since_tick;
    const Transform* to_world; // null when the positions are there already, but for the anchor

    uint32_t ring_slot(uint32_t n) const { return n <= latest_slot ? latest_slot - n : latest_slot + slots - n; }
    float ticks_ago(uint32_t n) const { return static_cast<float>(latest_ticks_ago + n * interval) + since_tick; }
};

// One emitter of one instance.
struct PlayingEmitter {
    const Simulation* simulation;
    const Emitter* emitter;

    HIBANA_INLINE void prefetch_state() const {
        prefetch_bytes(&simulation->instance(), sizeof(InstanceState));
        prefetch_bytes(emitter, sizeof *emitter);
    }
    HIBANA_INLINE void prefetch_particles() const { emitter->pool.prefetch(emitter->state.size); }
};

// Whether two instances of an emitter differ only in what a LookBuffer holds for each particle.
HIBANA_INLINE bool look_alike(const EmitterProgram& program, const SharedState& first, const SharedState& second) {
    const bool can_turn_in_plane = (program.flat || program.options.lies_flat) && program.local && !program.posed;
    return program.looks_can_match && first.settings.hue_shift == second.settings.hue_shift &&
           first.settings.tint == second.settings.tint &&
           (program.stop_fade == 0 || first.stopped() == second.stopped()) &&
           (!can_turn_in_plane || first.transform.axes == second.transform.axes);
}

class Looks {
public:
    // write() adds all the particles of the `others`, which must look alike, after the emitter's own.
    Looks(const Simulation& simulation, const Emitter& emitter, std::span<const PlayingEmitter> others = {});

    const EmitterProgram& program() const { return *emitter_.program; }
    const Pool& pool() const { return emitter_.pool; }
    uint32_t key() const { return emitter_.key; }
    uint32_t slots() const { return emitter_.state.size; }
    float age_in_ticks(uint32_t slot) const;

    // In turns, from 0 to 1. Particles' colours have had it; textures are the renderer's to turn.
    float hue_shift() const { return inputs_.settings.hue_shift; }

    uint32_t count(Slice slots) const {
        return step_kernels_for(instance_.program->target)
            .count_alive(inputs_.particles, slots, inputs_.settings.since_tick);
    }

    // Children that have been spawned ahead of their birth.
    uint32_t count_unborn() const;

    uint32_t write(Slice slots, const LookOutput& output) const;

    // For threads that share arrays: touches no entry past the `count` that these slots give.
    void write_exactly(Slice slots, const LookOutput& output, uint32_t count) const;

    const InstanceState& instance() const { return instance_; }
    const LookInputs& inputs() const { return inputs_; }
    TrailMemory trail_memory() const;

private:
    // Each parent particle runs its own copy of a child's keys.
    uint32_t write_by_parent(Slice slots, const LookOutput& output) const;

    const InstanceState& instance_;
    const Emitter& emitter_;
    std::span<const PlayingEmitter> others_;
    LookInputs inputs_;
};

// A few particles with all that can be known of them, for code that goes through them one by one.
struct LookBlock {
    static constexpr uint32_t most = 128, room = most + max_lanes;

    uint32_t count;
    float x[room], y[room], z[room], size[room], rotation[room], brightness[room];
    float velocity[3][room], exact_color[4][room];
    uint32_t color[room], slot[room];

    // Takes the living among the `most` slots from `first` on.
    void fill(const Looks& looks, uint32_t first);

    glm::vec3 position(uint32_t i) const { return {x[i], y[i], z[i]}; }
};

// Calls visit(block, i) for each living particle, in order of birth.
template <class Visit>
void for_each_look(const Looks& looks, const Visit& visit) {
    LookBlock block;
    for (uint32_t first = 0; first < looks.slots(); first += LookBlock::most) {
        block.fill(looks, first);
        for (uint32_t i = 0; i < block.count; ++i) visit(block, i);
    }
}

} // namespace hibana
