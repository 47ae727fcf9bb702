// A validated description, worked into the immutable form that instances play.
#pragma once

#include "core/base/host.hpp"
#include "core/base/ramp.hpp"
#include "core/desc/effect_desc.hpp"
#include "core/noise/noise_field.hpp"
#include "core/noise/noise_wave.hpp"
#include "core/sim/pool.hpp"
#include "core/sim/random.hpp"
#include "core/sim/schedule.hpp"
#include "core/sim/shape.hpp"

namespace hibana {

// Exact motion over one step under linear drag and a steady acceleration a:
//   velocity' = velocity * keep + a * travel;  position' = position + velocity * travel + a * push
template <class T>
struct DragStep {
    T keep, travel, push;
};

struct EmitterProgram {
    struct Child {
        const SubEmitterDesc* desc;
        uint32_t emitter;
        Channel chance;
    };
    struct Modulation {
        const NoiseWave* wave;
        Control target;
        float amount;
    };
    struct Binding {
        uint32_t parameter;
        Control target;
        bool tints;
    };

    const EmitterDesc* desc = nullptr;
    bool flat = false;
    bool local = false;
    bool controlled = false;   // by a wave or a parameter
    bool plain_motion = false; // gravity, one drag and wind are all that act
    uint32_t capacity = 0;
    uint32_t key = 0;
    Layout layout;
    DragStep<float> tick_drag{};

    // With z removed in a 2D effect, and directions of length 1.
    glm::vec3 gravity, wind, direction, velocity, velocity_spread, axis;
    glm::vec3 orbit_axes[2];
    float spread_cosine = 1;

    CurveRamp size_over_life, brightness_over_life, speed_over_life, turbulence_over_life, erosion_over_life;
    GradientRamp color_over_life;
    Shape shape;
    Schedule schedule;

    bool orbits = false;
    const NoiseField* turbulence = nullptr;
    const NoiseField* mask = nullptr;
    std::vector<Child> children;
    uint32_t triggers = 0; // a bit for each Trigger that a child waits for
    std::vector<Modulation> modulation;
    std::vector<Binding> bindings;

    uint32_t frames = 1;
    uint32_t trail_interval = 1; // ticks between remembered positions
    CurveRamp trail_width;
    GradientRamp trail_color;

    uint32_t stride() const { return stride_for(slots_for(capacity)); }
    uint64_t pool_bytes() const { return uint64_t{stride()} * layout.columns * sizeof(float); }
};

// Holds pointers into itself, so it stays where it was made.
struct Program {
    // `description` must be valid.
    Program(EffectDesc description, SimdTarget simd, const Host& services);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    EffectDesc desc;
    SimdTarget target;
    Host host;
    Flicks lead = 0;   // the longest prewarm, played before time 0
    Flicks repeat = 0; // whole ticks, or 0
    std::vector<NoiseField> fields;
    std::vector<NoiseWave> waves;
    std::vector<EmitterProgram> emitters;
    std::vector<uint32_t> step_order; // parents before their children

    uint64_t pool_bytes() const;

    // What fields and waves are sampled at.
    double noise_time(Flicks clock) const { return in_seconds(repeat > 0 ? clock % repeat : clock); }
};

} // namespace hibana
