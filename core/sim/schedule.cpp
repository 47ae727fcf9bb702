#include "core/sim/schedule.hpp"

#include "core/sim/random.hpp"

#include <algorithm>

namespace hibana {

Flicks Schedule::Burst::random_part(Flicks spread, int64_t cycle, uint32_t key) const {
    if (spread == 0) return 0;
    const float share = random_unit(key, static_cast<uint32_t>(cycle), Channel::burst_time + number);
    return static_cast<Flicks>(static_cast<double>(spread) * share);
}

Flicks Schedule::Burst::since_first(int64_t cycle, uint32_t key) const {
    return cycle == 0 ? 0 : cycle * interval + random_part(interval_spread, cycle, key) - interval_spread / 2;
}

bool Schedule::Burst::due(Flicks cycle_time, uint32_t key) const {
    const Flicks since = cycle_time - time - random_part(time_spread, 0, key);
    const int64_t cycle = (since + interval / 2) / interval;
    return since >= 0 && cycle < cycles && since == since_first(cycle, key);
}

Flicks Schedule::Burst::next_after(Flicks cycle_time, uint32_t key) const {
    const Flicks first = time + random_part(time_spread, 0, key);
    if (cycle_time < first) return first;
    for (int64_t cycle = (cycle_time - first) / interval; cycle < cycles; ++cycle)
        if (const Flicks next = first + since_first(cycle, key); next > cycle_time) return next;
    return never;
}

Schedule::Schedule(const EmitterDesc& desc, const Start& start) : start_(start) {
    if (desc.duration > 0) {
        duration_ = std::max<Flicks>(preset_time(desc.duration), 1);
        if (desc.loop) cycle_ = duration_ + preset_time(desc.pause);
    }
    for (const BurstDesc& burst : desc.bursts)
        if (burst.count > 0 && preset_time(burst.time) < duration_)
            bursts_.push_back(
                {preset_time(burst.time), preset_time(burst.interval), burst.cycles > 0 ? burst.cycles : INT64_MAX,
                 static_cast<uint32_t>(burst.count), preset_time(burst.time_spread),
                 preset_time(std::min(burst.interval_spread, burst.interval)), static_cast<uint32_t>(bursts_.size())});
    birth_window_ = find_birth_window();
}

Flicks Schedule::next_burst(Flicks cycle_time, uint32_t key) const {
    Flicks next = never;
    for (const Burst& burst : bursts_) next = std::min(next, burst.next_after(cycle_time, key));
    return next < duration_ ? next : never;
}

Schedule::Moment Schedule::at(Flicks local, uint32_t key) const {
    Moment moment;
    if (!start_.emits) return moment;
    Flicks time = local + start_.prewarm;
    if (time < 0) {
        moment.next_change = -start_.prewarm;
        return moment;
    }
    const auto changes_at = [&](Flicks when) {
        if (when != never) moment.next_change = std::min(moment.next_change, local + (when - time));
    };
    if (start_.repeat > 0) {
        time %= start_.repeat;
        moment.period_starts = time == 0;
        changes_at(start_.repeat);
    }
    if (time < start_.delay) {
        changes_at(start_.delay);
        return moment;
    }
    time -= start_.delay;
    if (cycle_ > 0) {
        time %= cycle_;
        changes_at(cycle_);
    }
    if (time < duration_) {
        moment.emitting = true;
        moment.cycle_starts = time == 0 && duration_ != never;
        moment.cycle_time = time;
        changes_at(std::min(duration_, next_burst(time, key)));
    }
    return moment;
}

bool Schedule::has_future(Flicks local, uint32_t key) const {
    if (!start_.emits || (!start_.streams && bursts_.empty())) return false;
    if (start_.repeat > 0 || cycle_ > 0) return true;
    if (local > birth_window_.second) return false;
    const Flicks time = local + start_.prewarm - start_.delay;
    return (start_.streams && time < duration_) || next_burst(time, key) != never;
}

std::pair<Flicks, Flicks> Schedule::find_birth_window() const {
    if (start_.repeat > 0) return {-start_.prewarm, never};
    Flicks last = start_.streams ? duration_ : 0;
    for (const Burst& burst : bursts_) {
        const bool few = burst.cycles <= 1024; // so that the product cannot overflow
        const Flicks repeats = few && burst.cycles > 1 ? burst.cycles * burst.interval : 0;
        last = std::max(last, few ? burst.time + burst.time_spread + repeats : duration_);
    }
    const Flicks first = start_.delay - start_.prewarm;
    return {first, cycle_ > 0 || last == never ? never : first + last};
}

double Schedule::key_time(Flicks local) const {
    Flicks time = local + start_.prewarm;
    if (start_.repeat > 0 && time > 0) time %= start_.repeat;
    time -= start_.delay;
    return in_seconds(cycle_ > 0 && time > 0 ? time % cycle_ : time);
}

} // namespace hibana
