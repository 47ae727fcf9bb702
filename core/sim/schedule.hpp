// When an emitter emits, as a pure function of the clock.
#pragma once

#include "core/desc/emitter_desc.hpp"
#include "core/sim/clock.hpp"

namespace hibana {

class Schedule {
public:
    struct Moment {
        bool emitting = false;
        bool period_starts = false; // of the effect's `repeat`
        bool cycle_starts = false;
        Flicks cycle_time = 0;
        Flicks next_change = never; // the next burst, start or end after this moment
    };

    struct Burst {
        Flicks time;
        Flicks interval;
        int64_t cycles;
        uint32_t count;

        bool due(Flicks cycle_time) const;
        Flicks next_after(Flicks cycle_time) const;
    };

    Schedule() = default;

    // `lead` is the effect's longest prewarm, and `repeat` its period or 0.
    Schedule(const EmitterDesc& desc, Flicks lead, Flicks repeat);

    Moment at(Flicks clock) const;

    // Whether the emitter can still give birth by itself after this moment.
    bool has_future(Flicks clock) const;

    const std::vector<Burst>& bursts() const { return bursts_; }

private:
    Flicks next_burst(Flicks cycle_time) const;

    std::vector<Burst> bursts_;
    Flicks begin_ = never;
    Flicks delay_ = 0;
    Flicks duration_ = never;
    Flicks cycle_ = 0; // 0 without a loop
    Flicks repeat_ = 0;
    bool streams_ = false;
};

} // namespace hibana
