// One playing instance of a program.
//
// Motion advances in ticks of 1/60 s. Births do not wait for a tick: each is stored with its exact time
// and takes part of a step at the next one. Looks (looks.hpp) carries particles on from the last tick
// to the present. Whatever decides a birth is settled at ticks and at the schedule's own moments, never
// at frames, which is why the frame pattern cannot matter.
#pragma once

#include "core/sim/kernels/kernels.hpp"

#include <array>

namespace hibana {

// What waves and parameters multiply an emitter by.
struct Controls {
    std::array<float, 7> factors{1, 1, 1, 1, 1, 1, 1};
    Color tint;

    float operator[](Control control) const { return factors[static_cast<size_t>(control)]; }
};

struct SimulationOptions {
    uint32_t seed = 0;
    uint32_t event_kinds = 0;
    uint32_t event_capacity = 0;
};

class Simulation {
public:
    // Saved and restored as bytes, so neither struct has padding or pointers.
    struct State {
        Flicks clock = 0;
        Flicks tick_start = 0;
        Flicks lead = 0;
        double carry = 0; // the fraction of a flick that updates have left over
        float now = 0;    // tick_start, in ticks since the epoch
        float scale = 1;
        uint32_t seed = 0;
        bool started = false;
        bool stopped = false;
        bool moved = false; // since the last update that took time
        bool unused = false;
        Transform transform;
        Transform previous_transform;
    };

    // A span is a stretch of one tick with one birth rate.
    struct EmitterState {
        uint32_t size = 0;    // slots in use, holes included
        uint32_t alive = 0;   // at the last tick, plus births since
        uint32_t newborn = 0; // the last slots, born since that tick
        uint32_t next_id = 0;
        uint32_t strand = 0;
        uint32_t emitting = 0;
        Flicks next_change = 0;
        Flicks span_start = 0;
        double span_rate = 0;   // births a flick
        double span_owed = 0.5; // starting half way makes the count after T seconds round(rate * T)
        uint64_t span_births = 0;
        uint64_t born = 0;
        uint64_t dropped = 0;
        float rate_factor = 1;
        float speed_factor = 1;
        float wind_factor = 1;
        float turbulence_factor = 1;
    };

    struct Emitter {
        EmitterState state;
        const EmitterProgram* program;
        Pool pool;
        uint32_t key;
        bool visible;
    };

    struct Parameter {
        Color value; // a number is in every channel
        uint32_t set_by_host;
    };

    // The program must outlive the simulation. Allocates everything; throws std::bad_alloc.
    Simulation(const Program& program, const SimulationOptions& options);

    // Carries on from `old` under another program.
    Simulation(const Program& program, const Simulation& old);

    void update(double seconds);
    void seek(Flicks time);
    void restart(uint32_t seed);
    void stop();
    void burst(uint32_t emitter, uint32_t count);
    void move_to(const Transform& transform);
    void teleport(const Transform& transform);
    void set_parameter(uint32_t index, const Color& value) { parameters_[index] = {value, 1}; }
    void set_visible(uint32_t emitter, bool visible) { emitters_[emitter].visible = visible; }

    const Program& program() const { return *program_; }
    const State& state() const { return state_; }
    std::span<const Emitter> emitters() const { return emitters_; }
    Particles particles(const Emitter& emitter) const {
        return {*emitter.program, emitter.pool, emitter.key, state_.now};
    }
    Controls controls(const EmitterProgram& emitter, Flicks clock) const;
    Flicks time() const { return state_.started ? state_.clock - state_.lead : 0; }
    bool finished(const Emitter& emitter) const;
    size_t bytes() const { return memory_.size() + event_memory_.size(); }

    std::span<const hibana_event> events() const { return {event_memory_.as<hibana_event>(), event_count_}; }
    uint32_t events_dropped() const { return events_dropped_; }

    // snapshot.cpp
    uint64_t hash() const;
    size_t saved_size() const;
    void save(std::byte* buffer) const;
    bool restore(std::span<const std::byte> saved);

private:
    // The instance's travel during one update.
    struct Journey {
        Flicks start = 0;
        Flicks duration = 0; // 0 when standing still
    };

    void start();
    void advance(Flicks duration);
    void tick(const Journey& journey);
    void step(Emitter& emitter);
    void stir(const Emitter& emitter, Slice slots, float now, Flicks clock) const;
    void take_controls(Emitter& emitter) const;
    void remember_trail(const Emitter& emitter) const;
    void compact(Emitter& emitter) const;
    void begin_epoch();
    void rekey(Emitter& emitter) const;
    void clear_events() { event_count_ = events_dropped_ = 0; }

    // emission.cpp
    void emit_until(Emitter& emitter, Flicks until, const Journey& journey);
    void stream(Emitter& emitter, Flicks until, const Journey& journey);
    void begin_span(Emitter& emitter, Flicks at, const Journey& journey);
    void follow_schedule(Emitter& emitter, Flicks at, const Journey& journey);
    Births births_at(const Emitter& emitter, Flicks at, const Journey& journey) const;
    glm::vec3 travel_velocity(const Emitter& emitter, const Journey& journey) const;
    void spawn_burst(Emitter& emitter, Births births, uint32_t count);
    void spawn(Emitter& emitter, const Births& births, uint64_t count);

    // triggers.cpp
    struct Happening;
    Happening happening(const Emitter& emitter, uint32_t slot, float ticks_ago) const;
    void report_births(const Emitter& emitter);
    void report_step(const Emitter& emitter);
    void report(const Emitter& emitter, Trigger trigger, const Happening& what);
    void spawn_children(const Emitter& parent, const EmitterProgram::Child& child, const Happening& what);

    const Program* program_;
    std::span<Emitter> emitters_;
    State state_;
    uint32_t event_kinds_ = 0;
    uint32_t event_count_ = 0;
    uint32_t events_dropped_ = 0;
    std::span<Parameter> parameters_;
    Block memory_; // emitters, parameters and pools together, so that a small instance is a few cache lines
    Block event_memory_;
};

} // namespace hibana
