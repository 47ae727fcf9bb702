// One emitter of one instance, as it appears at present.
#pragma once

#include "core/sim/surroundings.hpp"

namespace hibana {

class Looks {
public:
    Looks(const Simulation& simulation, const Simulation::Emitter& emitter);
    Looks(const Looks&) = delete;
    Looks& operator=(const Looks&) = delete;

    const EmitterProgram& program() const { return particles_.program; }
    const Pool& pool() const { return particles_.pool; }
    uint32_t slots() const { return slots_; }
    float age_in_ticks(uint32_t slot) const;

    uint32_t count(Slice slots) const {
        return step_kernels_for(target_).count_alive(particles_, slots, settings_.since_tick);
    }
    uint32_t write(Slice slots, const LookOutput& output) const {
        return look_kernels_for(target_).look(particles_, slots, settings_, output);
    }

    // Where the particle was at the n-th latest moment that its trail remembers, and how long ago that was.
    glm::vec3 remembered(uint32_t slot, uint32_t n) const;
    float ticks_since_remembered(uint32_t n) const;

private:
    Particles particles_;
    LookSettings settings_;
    uint32_t slots_;
    SimdTarget target_;
    Flicks tick_start_;
    Collider colliders_[most_colliders];
};

// A few particles with all that can be known of them, for code that goes through them one by one.
struct LookBlock {
    static constexpr uint32_t most = 128;

    uint32_t count;
    float x[most], y[most], z[most], size[most], rotation[most], brightness[most];
    float velocity[3][most], exact_color[4][most];
    uint32_t color[most], slot[most];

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

struct BoundingBox {
    glm::vec3 min;
    glm::vec3 max;
};

BoundingBox bounds_of(const Simulation& simulation);

} // namespace hibana
