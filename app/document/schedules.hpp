// When each emitter runs, as the timeline shows it. Times are seconds of the schedule: played seconds multiplied by
// the effect's time scale.
#pragma once

#include "core/preset/table.hpp"

#include <optional>

namespace hibana {

// A child runs once for each particle of its parent. This describes the run of the first.
struct EmitterSchedule {
    double origin = 0;                 // where its delay begins
    double start = 0;                  // where its bursts' and keys' times count from
    double cutoff = 0;                 // when the parent particle has died at the latest; infinite without one
    Interval births;                   // from its first birth to its last, under any parent; may end at infinity
    std::optional<Interval> triggered; // when other emitters' particles may give it births, as a sub-emitter

    // The time within the emitter's present loop, which is where its keys are read. 0 before it starts.
    double key_time(const EmitterDesc& emitter, double time) const;
};

std::vector<EmitterSchedule> emitter_schedules(const EffectDesc& effect);

bool emits_steadily(const EmitterDesc& emitter); // as against only in bursts

// Moves the burst to `time` from the emitter's start. A negative time shortens the delay and leaves all else where
// it was, as far as it can. Returns why it could not go all the way, or nothing.
std::string_view move_burst(EmitterDesc& emitter, size_t burst, double time);

} // namespace hibana
