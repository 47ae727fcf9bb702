#include "core/sim/schedule.hpp"

#include <algorithm>

namespace hibana {

bool Schedule::Burst::due(Flicks cycle_time) const {
    const Flicks since = cycle_time - time;
    return since >= 0 && since % interval == 0 && since / interval < cycles;
}

Flicks Schedule::Burst::next_after(Flicks cycle_time) const {
    if (cycle_time < time) return time;
    const int64_t cycle = (cycle_time - time) / interval + 1;
    return cycle < cycles ? time + cycle * interval : never;
}

Schedule::Schedule(const EmitterDesc& desc, Flicks lead, Flicks repeat)
    : begin_(desc.enabled ? lead - preset_time(desc.prewarm) : never), delay_(preset_time(desc.delay)), repeat_(repeat),
      streams_(desc.rate > 0 || desc.rate_per_distance > 0) {
    if (desc.duration > 0) {
        duration_ = std::max<Flicks>(preset_time(desc.duration), 1);
        if (desc.loop) cycle_ = duration_ + preset_time(desc.pause);
    }
    for (const BurstDesc& burst : desc.bursts)
        if (burst.count > 0 && preset_time(burst.time) < duration_)
            bursts_.push_back({preset_time(burst.time), preset_time(burst.interval),
                               burst.cycles > 0 ? burst.cycles : INT64_MAX, static_cast<uint32_t>(burst.count)});
}

Flicks Schedule::next_burst(Flicks cycle_time) const {
    Flicks next = never;
    for (const Burst& burst : bursts_) next = std::min(next, burst.next_after(cycle_time));
    return next < duration_ ? next : never;
}

Schedule::Moment Schedule::at(Flicks clock) const {
    Moment moment;
    if (clock < begin_) {
        moment.next_change = begin_;
        return moment;
    }
    Flicks time = clock - begin_;
    const auto changes_at = [&](Flicks when) {
        if (when != never) moment.next_change = std::min(moment.next_change, clock + (when - time));
    };
    if (repeat_ > 0) {
        time %= repeat_;
        moment.period_starts = time == 0;
        changes_at(repeat_);
    }
    if (time < delay_) {
        changes_at(delay_);
        return moment;
    }
    time -= delay_;
    if (cycle_ > 0) {
        time %= cycle_;
        changes_at(cycle_);
    }
    if (time < duration_) {
        moment.emitting = true;
        moment.cycle_starts = time == 0 && duration_ != never;
        moment.cycle_time = time;
        changes_at(std::min(duration_, next_burst(time)));
    }
    return moment;
}

bool Schedule::has_future(Flicks clock) const {
    if (begin_ == never || (!streams_ && bursts_.empty())) return false;
    if (repeat_ > 0 || cycle_ > 0) return true;
    const Flicks time = clock - begin_ - delay_;
    return (streams_ && time < duration_) || next_burst(time) != never;
}

} // namespace hibana
