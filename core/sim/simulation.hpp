// One playing instance of a program.
//
// Motion advances in ticks of 1/60 s. Births do not wait for a tick: each is stored with its exact time
// and takes part of a step at the next one. Looks (looks.hpp) carries particles on from the last tick
// to the present. Whatever decides a birth is settled at ticks and at the schedule's own moments, never
// at frames, which is why the frame pattern cannot matter.
//
// This class owns the memory and lets time pass. Emission, stepping, children, triggers, snapshots and migration are
// functions over its InstanceState, each in a file of that name.
#pragma once

#include "core/sim/instance_state.hpp"

#include <bitset>

namespace hibana {

struct SimulationOptions {
    uint32_t seed = 0;
    uint32_t event_kinds = 0;
    uint32_t event_capacity = 0;
};

class Simulation {
public:
    using Emitter = hibana::Emitter;

    // The program must outlive the simulation. Allocates everything; throws std::bad_alloc.
    Simulation(const Program& program, const SimulationOptions& options);

    // Carries on from `old` under another program.
    Simulation(const Program& program, const Simulation& old);

    // Times are as the game counts them, before the time scales.
    void update(double seconds, bool with_threads = true);
    void seek(Flicks played);

    // Plays part of the prewarm, which the first update would otherwise play whole. Returns the share that is done.
    double prewarm(uint32_t most_ticks);

    void restart(uint32_t seed);
    void stop();
    void burst(uint32_t emitter, uint32_t count);
    void move_to(const Transform& transform);
    void teleport(const Transform& transform);
    void set_settings(const InstanceSettings& settings);
    void set_parameter(uint32_t index, const Color& value) { instance_.parameters[index] = {value, 1}; }
    void set_visible(uint32_t emitter, bool visible) { instance_.emitters[emitter].visible = visible; }
    void set_distance(float distance) { instance_.shared.distance = distance; }
    bool restore(std::span<const std::byte> saved);

    // For scenes. reset() forgets all that a game has set.
    void reset();
    void set_world(const World* world) { instance_.world = world; }
    void set_world_shift(const glm::dvec3& shift) { instance_.shared.world_shift = shift; }
    void shift_world(const glm::vec3& by);
    void set_density(float density) { instance_.shared.density = density; }
    void record_events(uint32_t kinds, uint32_t capacity) { instance_.events.record(program().host, kinds, capacity); }
    void clear_events() { instance_.events.clear(); }

    const Program& program() const { return *instance_.program; }
    const InstanceState& instance() const { return instance_; }
    const SharedState& state() const { return instance_.shared; }
    std::span<const Emitter> emitters() const { return instance_.emitters; }
    size_t bytes() const { return memory_.size() + instance_.events.bytes(); }

    // Since the end of the prewarm, after the time scales.
    Flicks time() const { return state().started && state().clock > state().lead ? state().clock - state().lead : 0; }

    // Nothing is alive and nothing more will be born.
    bool finished() const;

    // The emitters of which that is not yet true, counting births that others can still cause in them.
    std::bitset<most_emitters> active_emitters() const;

private:
    void start();
    void finish_prewarm();
    void advance(Flicks duration);
    void tick();
    void refresh_parents(bool newborn_only);

    InstanceState instance_;
    Block memory_; // emitters, parameters and pools together, so that a small instance is a few cache lines
};

} // namespace hibana
