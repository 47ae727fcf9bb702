#include "app/preview/playback.hpp"

#include "app/preview/motion.hpp"

#include <hibana/hibana_scene.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace hibana {
namespace {

constexpr double step_seconds = 0.125; // between calls of should_stop
constexpr uint32_t prewarm_ticks = 8;
constexpr size_t max_checkpoints = 256;
constexpr size_t max_checkpoint_bytes = size_t{256} << 20;

// An endless stream soon replaces its particles. Anything else would hide an edit for seconds.
bool needs_replay(const EffectDesc& before, const EffectDesc& after) {
    if (before.scale != after.scale || before.time_scale != after.time_scale ||
        before.preview.stop_time != after.preview.stop_time)
        return true;
    return std::any_of(after.emitters.begin(), after.emitters.end(), [&](const EmitterDesc& emitter) {
        const int old = index_of(before.emitters, emitter.name);
        if (old >= 0 && before.emitters[old] == emitter && before.seed == after.seed) return false;
        const bool steady =
            emitter.rate > 0 && emitter.duration == 0 && emitter.parent.empty() && emitter.animation.empty();
        return !steady || emitter.lifetime.min > 5;
    });
}

bool changes_prewarm(const EffectDesc& before, const EffectDesc& after) {
    return std::any_of(after.emitters.begin(), after.emitters.end(), [&](const EmitterDesc& emitter) {
        const int old = index_of(before.emitters, emitter.name);
        return emitter.prewarm != (old >= 0 ? before.emitters[old].prewarm : 0);
    });
}

} // namespace

void Playback::set_effect(EffectDesc desc, Effect effect, bool playing) {
    // A new prewarm is left to the replay, where it can be interrupted. Until then the old effect stands in.
    const bool keeps_old = changes_prewarm(desc_, desc);
    const bool replay = !playing || keeps_old || replay_.instance || needs_replay(desc_, desc);
    desc_ = std::move(desc);
    effect_ = std::move(effect);
    checkpoints_.clear();
    checkpoint_interval_ = 0.5;
    replay_ = {};
    if (shown_.instance && shown_.time >= 0 && (keeps_old || shown_.instance.set_effect(effect_) == HIBANA_OK)) {
        shown_.exact = false;
        if (replay) replay_ = {Instance(effect_)};
    } else {
        shown_ = {Instance(effect_)};
    }
}

// While playing, only the births to come change, as in a game. While paused, the same moment is worked out afresh.
void Playback::change_distance(const Goal& goal) {
    distance_ = goal.distance;
    checkpoints_.clear();
    shown_.exact = false;
    if (goal.play_on < 0 || replay_.instance || shown_.time < 0) replay_ = {Instance(effect_)};
}

void Playback::work(const Goal& goal, const std::function<bool()>& should_stop) {
    if (goal.distance != distance_) change_distance(goal);
    if (goal.exact && !shown_.exact && !replay_.instance) replay_ = {Instance(effect_)};
    if (replay_.instance && catch_up(replay_, goal.time, should_stop)) shown_ = std::exchange(replay_, {});
    // An edited instance can only play on; any other moment has to come from the replay.
    const bool plays_on = goal.time >= shown_.time && goal.time - shown_.time <= goal.play_on;
    if (shown_.exact) catch_up(shown_, goal.time, should_stop);
    else if (plays_on || !replay_.instance) catch_up(shown_, goal.time, [] { return false; });

    const Track& behind = replay_.instance ? replay_ : shown_;
    status_.time = shown_.time;
    status_.replaying = static_cast<bool>(replay_.instance);
    status_.prewarming = behind.time < 0;
    if (!status_.prewarming) status_.progress = goal.time > 0 ? static_cast<float>(behind.time / goal.time) : 1;
    status_.checkpoints = checkpoints_.size();
    count();
}

void Playback::count() {
    const bool finished = shown_.instance.finished();
    Stats& total = status_.stats = {.clock = desc_.emitters.empty() ? shown_.instance.stats().clock : 0};
    for (const EmitterDesc& emitter : desc_.emitters) {
        const hibana_stats& stats = total.emitters[emitter.name] = shown_.instance.stats(emitter.name.c_str());
        total.clock = std::max(total.clock, stats.clock);
        if (!emitter.group || !emitter.preset.empty()) total.alive += stats.alive;
        total.over |= finished && stats.born > 0;
    }
}

// To the last checkpoint at or before `time`, unless the track is already between the two.
void Playback::rewind(Track& track, double time) {
    auto checkpoint = checkpoints_.upper_bound(time);
    const bool usable = checkpoint != checkpoints_.begin() && ((--checkpoint)->first > track.time || track.time > time);
    if (usable && track.instance.restore(checkpoint->second) == HIBANA_OK) {
        track.time = checkpoint->first;
    } else if (track.time > time) {
        track.instance.restart();
        track.time = -1;
    }
}

bool Playback::prewarm(Instance& instance, const std::function<bool()>& should_stop) {
    if (desc_.preview.motion.path != MotionPath::still)
        instance.teleport(motion_transform(desc_.preview.motion, desc_.mode, 0));
    while (instance.prewarm(prewarm_ticks, &status_.progress) == HIBANA_OK && status_.progress < 1)
        if (should_stop()) return false;
    return true;
}

bool Playback::catch_up(Track& track, double time, const std::function<bool()>& should_stop) {
    if (track.exact) rewind(track, time);
    hibana_instance_set_distance(track.instance.get(), distance_);
    while (track.time != time) {
        if (track.time < 0 && !prewarm(track.instance, should_stop)) return false;
        const double boundary = track.time < 0 ? 0 : (std::floor(track.time / step_seconds) + 1) * step_seconds;
        track.time = std::min(boundary, time);
        play_to(track.instance, desc_, track.time);
        if (track.exact && std::fmod(track.time, checkpoint_interval_) == 0) save_checkpoint(track);
        if (should_stop()) break;
    }
    return track.time == time;
}

void Playback::save_checkpoint(const Track& track) {
    if (checkpoints_.count(track.time) || track.instance.stats().bytes > max_checkpoint_bytes / 2) return;
    checkpoints_[track.time] = track.instance.save();
    size_t bytes = 0;
    for (const auto& checkpoint : checkpoints_) bytes += checkpoint.second.size();
    if (bytes <= max_checkpoint_bytes && checkpoints_.size() <= max_checkpoints) return;
    checkpoint_interval_ *= 2;
    std::erase_if(checkpoints_, [&](const auto& kept) { return std::fmod(kept.first, checkpoint_interval_) != 0; });
}

} // namespace hibana
