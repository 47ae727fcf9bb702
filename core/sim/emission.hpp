// Births from the rates and bursts of emitters that have no parent particle.
//
// Whatever decides a birth is settled at ticks and at the schedule's own moments, never at frames.
#pragma once

#include "core/sim/instance_state.hpp"

namespace hibana {

// Whether emit_until() and begin_span() would do nothing up to this moment. Most emitters of a large effect are idle.
inline bool is_idle(const EmitterState& state, Flicks until) {
    return !state.emitting && state.span_rate == 0 && state.next_change > until;
}

// `until` lies within the tick under way.
void emit_until(InstanceState& instance, Emitter& emitter, Flicks until);

// The span before must have been emitted up to `at`.
void begin_span(InstanceState& instance, Emitter& emitter, Flicks at);

// Reads the schedule at the present moment, taking what falls on it to have happened already.
void resume_schedule(const InstanceState& instance, Emitter& emitter);

// For any emitter, at the present moment.
void emit_burst(InstanceState& instance, Emitter& emitter, uint32_t count);

// Whether the emitter's own schedule holds any more births.
bool has_future(const InstanceState& instance, const Emitter& emitter);

} // namespace hibana
