// An emitter's settings at one moment, after its keyframes, waves and parameters.
#pragma once

#include "core/sim/instance_state.hpp"

namespace hibana {

struct EmitterTime {
    Flicks clock; // for waves, and for the groups above the whole hierarchy
    Flicks local; // for keys: the age of the parent particle, or else the time since the emitter was told to start
};

// For an emitter without a parent particle.
inline EmitterTime time_at(const SharedState& state, const EmitterProgram& emitter, Flicks clock) {
    if (!emitter.schedule.starts_on_stop()) return {clock, clock - state.lead};
    return {clock, state.stopped() ? clock - state.stop_clock : -1};
}

// For one particle of any emitter.
inline EmitterTime time_of(const SharedState& state, const Emitter& emitter, uint32_t slot, Flicks clock) {
    const uint32_t column = emitter.program->layout.parent_birth;
    return column ? EmitterTime{clock, clock - emitter.pool.time(column, slot)}
                  : time_at(state, *emitter.program, clock);
}

// The program's own constants, or a changed copy when something drives the `parts` that will be read.
class ConstantsAt {
public:
    ConstantsAt(const InstanceState& instance, const EmitterProgram& emitter, const EmitterTime& time, uint32_t parts)
        : constants_(emitter.driven & parts & ~EmitterConstants::mount_part ? &animate(instance, emitter, time, parts)
                                                                            : &emitter.constants) {}
    ConstantsAt(const ConstantsAt&) = delete;
    ConstantsAt& operator=(const ConstantsAt&) = delete;

    const EmitterConstants& operator*() const { return *constants_; }
    const EmitterConstants* operator->() const { return constants_; }

private:
    const EmitterConstants& animate(const InstanceState& instance, const EmitterProgram& emitter,
                                    const EmitterTime& time, uint32_t parts);

    alignas(EmitterConstants) std::byte copy_[sizeof(EmitterConstants)]; // left untouched unless it is needed
    const EmitterConstants* constants_;
};

Mount mount_at(const InstanceState& instance, const EmitterProgram& emitter, const EmitterTime& time);

// A point parameter, measured from the anchor.
glm::vec3 point_in_world(const InstanceState& instance, uint32_t parameter);

struct Controls {
    std::array<float, std::size(control_names)> factors{1, 1, 1, 1, 1, 1, 1};
    Color tint;

    float operator[](Control control) const { return factors[static_cast<size_t>(control)]; }
};

// Only those that change looks, or only the others.
Controls controls_at(const InstanceState& instance, const EmitterProgram& emitter, Flicks clock, bool of_looks);

// One of them, at present.
float control_at(const InstanceState& instance, const EmitterProgram& emitter, Control control);

void latch_driven_controls(const InstanceState& instance, Emitter& emitter);

// Keeps those that hold for a whole tick.
inline void latch_controls(const InstanceState& instance, Emitter& emitter) {
    if (!emitter.program->controls.empty()) latch_driven_controls(instance, emitter);
}

// Calls visit(slice, time) for pieces of `slots` that share a time. Each parent particle runs its own copy of a
// child's keys, so a child with keys on these `parts` takes several calls; any other emitter takes one.
template <class Visit>
void for_each_timed_slice(const InstanceState& instance, const Emitter& emitter, Slice slots, Flicks clock,
                          uint32_t parts, const Visit& visit) {
    const uint32_t column = emitter.program->layout.parent_birth;
    if (!column || !(emitter.program->keyed & parts))
        return visit(slots, time_at(instance.shared, *emitter.program, clock));
    for (uint32_t begin = slots.begin, end = begin; begin < slots.end; begin = end) {
        const Flicks start = emitter.pool.time(column, begin);
        while (end < slots.end && emitter.pool.time(column, end) == start) ++end;
        visit(Slice{begin, end}, EmitterTime{clock, clock - start});
    }
}

} // namespace hibana
