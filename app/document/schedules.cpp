#include "app/document/schedules.hpp"

#include "app/document/emitter_tree.hpp"
#include "app/document/numbers.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr double never = INFINITY;

// From the emitter's start. Empty when it gives no births of its own.
std::optional<Interval> own_births(const EmitterDesc& emitter) {
    const double end = emitter.duration > 0 ? emitter.duration : never;
    Interval births{never, 0};
    if (emits_steadily(emitter)) births = {0, end};
    for (const BurstDesc& burst : emitter.bursts) {
        const double last = burst.cycles == 0 ? never : burst.time + (burst.cycles - 1.0) * burst.interval;
        births = {std::min<double>(births.min, burst.time), std::max(births.max, std::min(last, end))};
    }
    if (births.min == never) return {};
    if (emitter.loop && emitter.duration > 0) births.max = never;
    return births;
}

void add_triggers(const EffectDesc& effect, const Hierarchy& hierarchy, size_t source,
                  std::vector<EmitterSchedule>& all) {
    const EmitterDesc& emitter = effect.emitters[source];
    const Interval births = all[source].births;
    for (const SubEmitterDesc& sub : emitter.sub_emitters) {
        const int index = hierarchy.find(sub.emitter);
        if (index < 0) continue;
        Interval span{births.min + (sub.on == Trigger::death ? emitter.lifetime.min : 0),
                      births.max + (sub.on == Trigger::birth ? 0 : emitter.lifetime.max)};
        EmitterSchedule& target = all[index];
        if (target.triggered)
            span = {std::min(span.min, target.triggered->min), std::max(span.max, target.triggered->max)};
        target.triggered = span;
        if (!own_births(effect.emitters[index])) target.births = span;
    }
}

} // namespace

bool emits_steadily(const EmitterDesc& emitter) {
    const auto keys_rate = [](const AnimationDesc& animation) { return animation.target == "rate"; };
    return emitter.rate > 0 || emitter.rate_per_distance > 0 ||
           std::any_of(emitter.animation.begin(), emitter.animation.end(), keys_rate);
}

double EmitterSchedule::key_time(const EmitterDesc& emitter, double time) const {
    const double period = emitter.loop && emitter.duration > 0 ? emitter.duration + emitter.pause : 0;
    const double elapsed = std::max(time - start, 0.0);
    // The very end of a loop still belongs to it, so that a key can be set there.
    return period > 0 && elapsed > period + 1e-6 ? std::fmod(elapsed, period) : elapsed;
}

std::vector<EmitterSchedule> emitter_schedules(const EffectDesc& effect) {
    const Hierarchy hierarchy(effect);
    const std::vector<TreeRow> rows = tree_rows(effect);
    std::vector<EmitterSchedule> all(effect.emitters.size());
    const auto place = [&](size_t index) {
        const EmitterDesc& emitter = effect.emitters[index];
        EmitterSchedule& schedule = all[index];
        const int parent = hierarchy.parent(index);
        const int carrier = hierarchy.parent_emitter(index);
        schedule.origin = parent < 0 ? 0 : parent == carrier ? all[parent].births.min : all[parent].start;
        if (carrier < 0 && emitter.start_on == StartOn::stop)
            schedule.origin += effect.preview.stop_time * effect.time_scale;
        schedule.start = schedule.origin + emitter.delay - (carrier < 0 ? emitter.prewarm : 0);
        schedule.cutoff = carrier < 0 ? never : all[carrier].births.min + effect.emitters[carrier].lifetime.max;

        const std::optional<Interval> own = own_births(emitter);
        const double later_runs = carrier < 0 ? 0 : all[carrier].births.max - all[carrier].births.min;
        if (own)
            schedule.births = {schedule.start + own->min,
                               std::min(schedule.start + own->max, schedule.cutoff) + later_runs};
        else schedule.births = schedule.triggered.value_or(Interval{schedule.start, schedule.start});
    };
    // Each pass follows sub-emitters one link further, wherever they stand in the tree.
    constexpr int passes = 4;
    for (int pass = 0; pass < passes; ++pass) {
        for (const TreeRow& row : rows) place(row.emitter);
        for (EmitterSchedule& schedule : all) schedule.triggered.reset();
        for (const TreeRow& row : rows) add_triggers(effect, hierarchy, row.emitter, all);
    }
    return all;
}

std::string_view move_burst(EmitterDesc& emitter, size_t burst, double time) {
    emitter.bursts[burst].time = static_cast<float>(std::max(time, 0.0));
    if (time >= 0) return {};
    if (emitter.delay == 0) return "Nothing can come before the start.";
    if (emits_steadily(emitter) || emitter.loop)
        return "A burst cannot come before the delay. Drag the bar to shorten that.";

    const double shift = std::min<double>(-time, emitter.delay);
    const auto add = [](float& value, double seconds) {
        value = static_cast<float>(round_to_resolution(value + seconds, 1e-4));
    };
    add(emitter.delay, -shift);
    if (emitter.duration > 0) add(emitter.duration, shift);
    for (BurstDesc& other : emitter.bursts) add(other.time, shift);
    for (AnimationDesc& animation : emitter.animation)
        for (Keyframe& key : animation.keys) add(key.time, shift);
    emitter.bursts[burst].time = 0;
    return {};
}

} // namespace hibana
