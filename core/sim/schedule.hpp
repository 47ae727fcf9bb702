// When an emitter emits, as a pure function of the time since it was told to start. A prewarm lies before 0.
#pragma once

#include "core/desc/emitter_desc.hpp"
#include "core/sim/clock.hpp"

#include <utility>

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
        Flicks time_spread;
        Flicks interval_spread; // at most the interval, so that the cycles keep their order
        uint32_t number;        // among the emitter's bursts

        bool due(Flicks cycle_time, uint32_t key) const;
        Flicks next_after(Flicks cycle_time, uint32_t key) const;

    private:
        Flicks random_part(Flicks spread, int64_t cycle, uint32_t key) const;
        Flicks since_first(int64_t cycle, uint32_t key) const;
    };

    // What the effect and the emitter's ancestors decide.
    struct Start {
        Flicks delay = 0;
        Flicks prewarm = 0;
        Flicks repeat = 0; // the effect's period, or 0
        bool on_stop = false;
        bool streams = false;
        bool emits = false;
    };

    Schedule() = default;
    Schedule(const EmitterDesc& desc, const Start& start);

    // `key` picks the random times of bursts.
    Moment at(Flicks local, uint32_t key) const;

    // Whether the emitter can still give birth by itself after this moment.
    bool has_future(Flicks local, uint32_t key) const;

    // What keys are timed by: seconds since the end of the delay, or since the present loop began.
    double key_time(Flicks local) const;

    // It gives no birth before the first of these times or after the second, which may be `never`.
    std::pair<Flicks, Flicks> birth_window() const { return birth_window_; }

    Flicks prewarm() const { return start_.prewarm; }
    bool starts_on_stop() const { return start_.on_stop; }
    bool streams() const { return start_.streams; }
    const std::vector<Burst>& bursts() const { return bursts_; }

private:
    Flicks next_burst(Flicks cycle_time, uint32_t key) const;
    std::pair<Flicks, Flicks> find_birth_window() const;

    std::vector<Burst> bursts_;
    Start start_;
    Flicks duration_ = never;
    Flicks cycle_ = 0; // 0 without a loop
    std::pair<Flicks, Flicks> birth_window_;
};

} // namespace hibana
