// All that the look kernels need for one emitter at one moment.
#pragma once

#include "core/sim/spaces.hpp"

namespace hibana {

struct Instant {
    float now;        // the moment that the pool holds, in ticks since the epoch
    float since_tick; // from then on
    Flicks clock;
    const Transform& instance_transform;
};

inline Instant present(const SharedState& state) {
    return {state.now, ticks_in(state.clock - state.tick_start), state.clock, state.transform};
}

// Leaves out what applies only when drawing, so that children do not get it twice.
struct LookInputs {
    static constexpr uint32_t parts = ~uint32_t{EmitterConstants::birth_part};

    LookInputs(const InstanceState& instance, const Emitter& emitter, const Instant& instant, const EmitterTime& time);

    // The anchor, the hue shift, and the instance's tint and opacity.
    void add_drawing(const InstanceState& instance);

    ConstantsAt constants;
    ParticleSpace space;
    Particles particles;
    LookSettings settings;
    Collider colliders[most_placed_colliders];
};

} // namespace hibana
