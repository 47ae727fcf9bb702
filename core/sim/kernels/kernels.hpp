// The vector loops over a pool, behind plain structs. Each treats every lane alike and sums nothing
// across lanes, so all targets give the same bits. They may write up to a vector past a slice's end.
#pragma once

#include "core/sim/program.hpp"

#include <span>

namespace hibana {

// One emitter of one instance.
struct Particles {
    const EmitterProgram& program;
    Pool pool;
    uint32_t key; // of its random numbers
    float now;    // the last tick, since the epoch
};

// Newborn k of a run is born at first_birth + k * birth_step, `travelled` + k * travel_step of the way
// from one transform to the other. A run may be spawned in pieces, with the same result.
struct Births {
    const Transform* from = nullptr; // null when standing still
    const Transform* to = nullptr;
    float first_birth = 0;
    float birth_step = 0;
    float travelled = 0;
    float travel_step = 0;
    uint32_t first_in_run = 0;
    uint32_t burst_size = 0; // 0 for a stream
    glm::vec3 carried_velocity{0};
    uint32_t tint = UINT32_MAX;
};

struct SpawnSettings {
    uint32_t first_id;
    uint32_t strand;
    float speed_factor;
    double noise_time;
};

struct SpawnKernels {
    void (*spawn)(const Particles& particles, Slice slots, const Births& births, const SpawnSettings& settings);
};

// The rest is in the particles' own space.
struct Force {
    glm::vec3 position;
    glm::vec3 axis; // zero for an attractor
    float swirl;
    float pull;
    float inverse_reach;
    float kill_radius;
};

struct Collider {
    glm::vec3 position;
    glm::vec3 normal;
    float radius;
    const ColliderDesc* desc;
};

struct Surroundings {
    glm::vec3 gravity;
    glm::vec3 wind;
    glm::vec3 axis;
    float scale;
    std::span<const Force> forces;
    std::span<const Collider> colliders;
};

struct DriftSettings {
    float turbulence; // what the curl, already in the drift columns, is multiplied by
    glm::vec3 orbit_axes[2];
};

struct StepKernels {
    // From `now` to the next tick; returns how many are alive then. `slots` begins on a vector.
    uint32_t (*step)(const Particles& particles, Slice slots, const Surroundings& surroundings);

    // Completes the drift columns for the tick that begins at `now`. Writes nothing past the slice
    // when that begins and ends on vectors.
    void (*drift)(const Particles& particles, Slice slots, const DriftSettings& settings);

    // Closes the holes, keeping the order; returns the new size.
    uint32_t (*compact)(const Particles& particles, uint32_t size);

    uint32_t (*count_alive)(const Particles& particles, Slice slots, float since_tick);
};

struct LookSettings {
    float since_tick;
    glm::vec3 gravity;
    glm::vec3 wind;
    float size_factor;
    float brightness_factor;
    Color tint;
    const Transform* to_world; // null for particles that are there already
    std::span<const Collider> colliders;
};

// Arrays that every drawing needs.
struct BasicLooks {
    float* x;
    float* y;
    float* z;
    float* size;
    uint32_t* color;
};

// Each is filled unless it is null.
struct ExtraLooks {
    float* rotation = nullptr;
    float* brightness = nullptr;
    float* frame = nullptr;
    float* erosion = nullptr;
    float* velocity[3] = {};
    float velocity_factor = 1;
    float* exact_color[4] = {};
    uint32_t* slot = nullptr;
};

// For arrays with room for a vector past the last particle.
inline constexpr uint32_t no_end = UINT32_MAX;

struct LookOutput {
    BasicLooks basic;
    const ExtraLooks* extra; // may be null
    uint32_t at;             // the first index to write
    uint32_t end;            // nothing is written from this index on
};

struct LookKernels {
    // Writes the particles that are alive at now + since_tick, in order; returns how many.
    uint32_t (*look)(const Particles& particles, Slice slots, const LookSettings& settings, const LookOutput& output);
};

HIBANA_DISPATCH(SpawnKernels, spawn_kernels)
HIBANA_DISPATCH(StepKernels, step_kernels)
HIBANA_DISPATCH(LookKernels, look_kernels)

} // namespace hibana
