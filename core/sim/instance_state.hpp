// Everything that one playing instance holds. The functions of this folder work on it, and Simulation owns it.
#pragma once

#include "core/sim/event_log.hpp"
#include "core/sim/kernels/kernels.hpp"

#include <algorithm>

namespace hibana {

// What a game can set for an instance without any binding.
struct InstanceSettings {
    float scale = 1;
    float time_scale = 1;
    float hue_shift = 0; // degrees
    Color tint;          // its alpha is the opacity
};

// Saved and restored as bytes, so this and the next two have no padding or pointers.
//
// Positions that the simulation stores are measured from `anchor`, which stays near the instance. Far from the
// world's origin a float would otherwise be too coarse for one tick of slow motion.
struct SharedState {
    Flicks clock = 0; // since the prewarm began
    Flicks tick_start = 0;
    Flicks lead = 0; // the clock at time 0
    Flicks stop_clock = never;
    Flicks anchor_clock = 0; // when the anchor may follow a long jump; 0 while none is waiting
    Flicks played = 0;       // the time as the game counts it, before any time scale
    double carry = 0;        // the fraction of a flick that updates have left over
    double played_carry = 0;
    glm::dvec3 world_shift{0}; // by which a scene has moved everything, the noise and world anchors too
    float density = 1;         // the share of births that a budget allows
    float distance = 0;        // from the camera, for LOD
    float now = 0;             // tick_start, in ticks since the epoch
    float scale = 1;           // of `transform`, as one factor
    uint32_t seed = 0;
    bool started = false;
    bool moved = false; // since the last update that took time
    bool unused[2] = {};
    Transform transform; // with the effect's and the instance's scale, and measured from the anchor
    Transform previous_transform;
    Transform host_transform; // as the game gave it
    glm::vec3 anchor{0};
    InstanceSettings settings;

    bool stopped() const { return stop_clock != never; }
};

// A span is a stretch of one tick with one birth rate.
struct EmitterState {
    uint32_t size = 0;    // slots in use, holes included
    uint32_t alive = 0;   // at the last tick, plus births since
    uint32_t newborn = 0; // the last slots, born since that tick
    uint32_t next_id = 0;
    uint32_t strand = 0;
    uint32_t emitting = 0;
    uint32_t lingering = 0; // dead at the last tick, and kept for their trails
    uint32_t may_move = 0;  // a reload left it particles of a program that was not at rest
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

struct ParameterState {
    Color value;          // a number is in every channel, and a point in the first three
    uint32_t set_by_host; // a point is then in world space, and otherwise in the effect's
};

// What decides whether it is drawn lies together, at its start.
struct Emitter {
    const EmitterProgram* program;
    Pool pool;
    uint32_t key; // of its random numbers
    bool visible;
    EmitterState state;

    bool at_rest() const { return program->at_rest && !state.may_move; }
};

struct InstanceState {
    // The update under way, during which the instance goes from its previous transform to its present one.
    struct Travel {
        Flicks start = 0;
        Flicks duration = 0; // 0 when standing still
        Flicks end = 0;
    };

    const Program* program = nullptr;
    std::span<Emitter> emitters;
    std::span<ParameterState> parameters;
    const World* world = nullptr; // in a scene
    SharedState shared;
    Travel travel;
    EventLog events;
    bool with_threads = true;

    double time_scale() const { return static_cast<double>(program->desc.time_scale) * shared.settings.time_scale; }

    // The share of births that are left: by distance, by distance in one emitter, and by that and the budget.
    float lod_density() const {
        const LodDesc& lod = program->desc.lod;
        const float beyond = shared.distance - lod.start * shared.scale;
        if (beyond <= 0) return 1;
        return 1 + (lod.share - 1) * std::min(beyond / std::max((lod.end - lod.start) * shared.scale, 1e-6f), 1.0f);
    }
    float lod_density(const EmitterProgram& emitter) const {
        if (shared.distance == 0) return 1;
        const float farthest = emitter.desc->lod_distance * shared.scale;
        return farthest > 0 && shared.distance > farthest ? 0 : emitter.thins ? lod_density() : 1;
    }
    float density(const EmitterProgram& emitter) const {
        return lod_density(emitter) * (emitter.thins ? shared.density : 1);
    }

    Emitter& parent_of(const Emitter& child) const { return emitters[static_cast<size_t>(child.program->parent)]; }
    Particles particles(const Emitter& emitter, const EmitterConstants& constants) const {
        return {*emitter.program, constants, emitter.pool, emitter.key, shared.now};
    }

    // For what reads no setting, or none that can be animated.
    Particles particles(const Emitter& emitter) const { return particles(emitter, emitter.program->constants); }

    void set_keys() const {
        for (Emitter& emitter : emitters) emitter.key = mix32(emitter.program->key + mix32(shared.seed));
    }
};

} // namespace hibana
