// The vector loops over a pool, behind plain structs. Each treats every lane alike and sums nothing
// across lanes, so all targets give the same bits. They may write up to a vector past a slice's end.
#pragma once

#include "core/sim/program.hpp"
#include "core/sim/world.hpp"

#include <cfloat>
#include <span>

namespace hibana {

// One emitter of one instance.
struct Particles {
    const EmitterProgram& program;
    const EmitterConstants& constants;
    Pool pool;
    uint32_t key; // of its random numbers
    float now;    // the moment that the pool holds, in ticks since the epoch
};

// A transform that changes during a run of births: newborn k gets `start` + k * `step` of the way.
struct Sweep {
    const Transform* to = nullptr;   // null for no transform
    const Transform* from = nullptr; // null when standing still
    float start = 0;
    float step = 0;
};

// Newborn k of a run is born at first_birth + k * birth_step. A run may be spawned in pieces, with the same result.
struct Births {
    Sweep outer; // from the emitter's parent into the particles' space
    Sweep inner; // the emitter's mount, which applies first
    float first_birth = 0;
    float birth_step = 0;
    float end = FLT_MAX; // nothing lives past this moment; needs Layout::lifetime
    uint32_t first_in_run = 0;
    uint32_t burst_size = 0; // 0 for a stream
    glm::vec3 carried_velocity{0};
    uint32_t tint = UINT32_MAX;
    float axes_scale = 1; // takes out of the stored axes a scale that looks apply afresh
};

struct SpawnSettings {
    uint32_t first_id;
    uint32_t first_step; // of a shape with steps
    uint32_t strand;
    float speed_factor;
    double noise_time;
};

struct SpawnKernels {
    void (*spawn)(const Particles& particles, Slice slots, const Births& births, const SpawnSettings& settings);
};

// The rest is in the particles' own space.
struct Collider {
    glm::vec3 position;
    glm::vec3 normal; // of a plane; for a capsule, half of its line
    float radius;
    float bounce;
    float friction;
    ColliderShape shape;
    bool kills;
    const WorldCollider* solid; // for a box or a height field
    float* planes;              // RayHits::planes, for the particles from `first_slot` on
    uint32_t first_slot;
};

inline constexpr uint32_t rays_per_cast = 256;
inline constexpr size_t most_near_colliders = 64; // of a game's world
inline constexpr size_t most_near_forces = 16;

// An emitter's own, those of the world, and one for rays.
inline constexpr size_t most_placed_colliders = most_colliders + most_near_colliders + 1;

struct Surroundings {
    glm::vec3 gravity;
    glm::vec3 wind;
    glm::vec3 axis;
    float scale;
    std::span<const Force> forces;
    std::span<const Collider> colliders;
    bool keeps_normals;
};

struct DriftSettings {
    float turbulence; // what the curl, already in the drift columns, is multiplied by
    glm::vec3 orbit_axes[2];
    const EmitterConstants* next; // at the end of the tick, for an orbit that keys change
};

struct StepKernels {
    // From `now` to the next tick; returns how many are alive then. `slots` begins on a vector, unless the emitter
    // has Layout::parent_birth: then it may begin anywhere, and nothing past its end changes.
    uint32_t (*step)(const Particles& particles, Slice slots, const Surroundings& surroundings);

    // All that step() would do for particles at rest.
    uint32_t (*count_survivors)(const Particles& particles, uint32_t size);

    // Completes the drift columns for the tick that begins at `now`. Writes nothing past the slice
    // when that begins and ends on vectors.
    void (*drift)(const Particles& particles, Slice slots, const DriftSettings& settings);

    // Closes the holes, keeping the order; returns the new size.
    uint32_t (*compact)(const Particles& particles, uint32_t size);

    uint32_t (*count_alive)(const Particles& particles, Slice slots, float since_tick);
};

// Where a child finds the pose columns of its parents.
struct ParentPoses {
    enum class Source : uint8_t {
        pool,  // at the slot that the child names
        one,   // in slot 0, for every child
        stored // nowhere: it uses what it took at birth
    };
    Source source = Source::stored;
    Pool columns;
};

struct LookSettings {
    float since_tick = 0;
    glm::vec3 gravity{0};
    glm::vec3 wind{0};
    float scale = 1; // of the emitter's space; see ParticleSpace::size_scale
    float size_factor = 1;
    float brightness_factor = 1;
    Color tint;
    float hue_shift = 0; // turns
    Color last_tint;     // applies after the hue shift, and only with one
    float stop_fade = 0; // ticks; 0 until the effect is stopped
    float rest_speed = 0;
    bool at_rest = false;                // no particle has a velocity of its own
    glm::vec3 anchor{-0.0f};             // added last. Adding -0 changes no bit
    const Transform* to_world = nullptr; // as in ParticleSpace, and so is the next
    const Transform* frame_to_world = nullptr;
    std::span<const Collider> colliders;
    ParentPoses parents;
    glm::vec3 target{0};
};

inline bool fades(const Particles& particles, const LookSettings& settings) {
    return particles.constants.look.fade_in > 0 || particles.constants.look.fade_out > 0 || settings.stop_fade > 0;
}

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
    bool keeps_heading = true; // a particle at rest reports a tiny velocity along its last one
    float* exact_color[4] = {};
    uint32_t* slot = nullptr;
    float* axes[3][3] = {}; // the particle's x, y and z axes in the world, which `size` multiplies
    float* life_share = nullptr;
    float* age = nullptr;     // seconds
    uint32_t* seed = nullptr; // of its random numbers
    bool lingering = false; // also writes dead particles whose trails linger, as they were at the end; not their place
};

// The arrays need room for a vector past the last particle.
struct LookOutput {
    BasicLooks basic;
    const ExtraLooks* extra; // may be null
    uint32_t at;             // the first index to write
};

struct PoseOutput {
    Pool columns;        // laid out as pose_column says
    uint32_t first_slot; // where the slice's first particle goes
    bool position_only;
    float alive_at;  // particles that had died by this moment keep what is there
    Pool trail_axis; // three columns for the axis that a trail is locked to; no data for none
};

// Vectors take three columns in a row, and colours four.
namespace buffer_column {
enum : uint32_t {
    seed,
    age,
    life_share,
    lifetime,
    life, // this and the next two only where the Layout has their columns
    tint,
    heading,
    size_factor,
    brightness_factor,
    color_factor,

    // The rest only for poses.
    position = color_factor + 4,
    velocity = position + 3,
    axes = velocity + 3,
    space_scale = axes + 9, // of the space that the particle was born into, as one factor
    own_scale,              // scale.all

    // Scratch for turning and scaling, and in the same columns for moving.
    amount,
    sine,
    cosine,
    pivot,
    other_moment = amount,
    offset = other_moment + 2,
    other_offset = offset + 3,
    count = other_offset + 3
};
} // namespace buffer_column

// Living particles of one emitter, packed without holes, on their way to the output. Several instances can add to
// one buffer, and so share vectors for all that follows from a particle's age and random numbers.
struct LookBuffer {
    static constexpr uint32_t most = 128, stride = most + max_lanes;

    LookOutput output; // `at` is where the first of them goes
    bool has_poses;    // PoseKernels fill it
    bool rotation_from_axes;
    uint32_t count = 0;
    alignas(Block::alignment) float numbers[buffer_column::count * stride];
};

// These take the particles that are alive at now + since_tick, in order.
struct LookKernels {
    // Writes the basic arrays in one pass, and returns how many. Not for particles that are local, moved by a pose,
    // tinted by their cause, faded or hue-shifted, or that collide.
    uint32_t (*write_plain)(const Particles& particles, Slice slots, const LookSettings& settings,
                            const LookOutput& output);

    // Writes places and velocities, and adds the particles to the buffer, which must have room for all the slots.
    void (*gather)(const Particles& particles, Slice slots, const LookSettings& settings, LookBuffer& buffer);

    // Writes the rest. `particles` and `settings` may be those of any instance in the buffer.
    void (*shade)(const Particles& particles, const LookSettings& settings, LookBuffer& buffer);
};

struct PoseKernels {
    // In place of LookKernels::gather, for particles that are posed or whose axes are wanted.
    void (*gather)(const Particles& particles, Slice slots, const LookSettings& settings, LookBuffer& buffer);

    // Then, before shading: writes places, velocities and axes.
    void (*place)(const Particles& particles, const LookSettings& settings, LookBuffer& buffer);

    // Writes the axes alone, where the pose changes nothing else.
    void (*write_turns)(const Particles& particles, Slice slots, const LookSettings& settings,
                        const LookOutput& output);

    // Writes each particle's pose at now + since_tick, or at its death if that is earlier.
    void (*pose)(const Particles& particles, Slice slots, const LookSettings& settings, const PoseOutput& output);
};

// Children are spawned up to a tick ahead, and stay hidden until their age reaches this.
inline constexpr float least_visible_age = -1e-3f;

HIBANA_DISPATCH_NARROW(SpawnKernels, spawn_kernels)
HIBANA_DISPATCH(StepKernels, step_kernels)
HIBANA_DISPATCH(LookKernels, look_kernels)
HIBANA_DISPATCH_SHARED(PoseKernels, pose_kernels)

} // namespace hibana
