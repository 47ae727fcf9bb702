#include "app/preview/player.hpp"

#include "app/preview/motion.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hibana {
namespace {

constexpr double longest_frame = 0.25;
constexpr double step_seconds = 0.125; // between looks at the clock
constexpr double longest_run = 600;    // bounds the replay that an edit or a seek can need
constexpr double rest_after_end = 0.4;
constexpr size_t max_checkpoints = 256;
constexpr size_t max_checkpoint_bytes = size_t{256} << 20;

// A stream soon replaces its particles. A burst, or a long life, would hide an edit for seconds.
bool needs_replay(const EffectDesc& before, const EffectDesc& after) {
    return std::any_of(after.emitters.begin(), after.emitters.end(), [&](const EmitterDesc& emitter) {
        const int old = index_of(before.emitters, emitter.name);
        if (old >= 0 && before.emitters[old] == emitter && before.seed == after.seed) return false;
        return (emitter.rate == 0 && !emitter.bursts.empty()) || emitter.lifetime.min > 5;
    });
}

} // namespace

Problems Player::set_effect(const EffectDesc& desc, const BuildOptions& options) {
    BuiltEffect built = build_effect(desc, options);
    if (!built.effect) return built.problems;
    const bool replay = !playing || replay_.instance || needs_replay(desc_, desc);
    desc_ = desc;
    effect_ = std::move(built.effect);
    checkpoints_.clear();
    checkpoint_interval_ = 0.5;
    replay_ = {};
    if (shown_.instance && shown_.time >= 0 && shown_.instance.set_effect(effect_) == HIBANA_OK) {
        shown_.exact = false;
        if (replay) replay_ = {Instance(effect_)};
    } else {
        shown_ = {Instance(effect_)};
    }
    update_stats();
    return built.problems;
}

void Player::seek(double time) {
    time_ = std::clamp(time, 0.0, std::max<double>(longest_run, desc_.preview.duration));
    idle_seconds_ = 0;
    if (!shown_.exact && !replay_.instance) replay_ = {Instance(effect_)};
}

void Player::advance(double seconds) {
    if (!playing || shown_.time != time_) return;
    const double step = std::clamp(seconds, 0.0, longest_frame) * speed;
    idle_seconds_ = stats_.over ? idle_seconds_ + step : 0;
    const double next = time_ + step;
    if (looping) {
        if (next > loop.max || next < loop.min) return seek(loop.min);
    } else if (idle_seconds_ > rest_after_end || next > std::max<double>(longest_run, desc_.preview.duration)) {
        return seek(0);
    }
    time_ = next;
}

void Player::work(Deadline deadline) {
    if (settled()) return;
    if (replay_.instance && catch_up(replay_, deadline)) shown_ = std::exchange(replay_, {});
    // An edited instance can only play on; any other moment has to come from the replay.
    const bool plays_on = playing && time_ >= shown_.time && time_ - shown_.time <= longest_frame * speed + 1e-6;
    if (shown_.exact) catch_up(shown_, deadline);
    else if (plays_on || !replay_.instance) catch_up(shown_, Deadline::max());
    update_stats();
}

void Player::update_stats() {
    ++revision_;
    const bool finished = shown_.instance.finished();
    stats_ = {.clock = desc_.emitters.empty() ? shown_.instance.stats().clock : 0};
    for (const EmitterDesc& emitter : desc_.emitters) {
        const hibana_stats& stats = stats_.emitters[emitter.name] = shown_.instance.stats(emitter.name.c_str());
        stats_.clock = stats.clock;
        stats_.alive += stats.alive;
        stats_.over |= finished && stats.born > 0;
    }
}

bool Player::catch_up(Track& track, Deadline deadline) {
    if (track.exact) {
        auto checkpoint = checkpoints_.upper_bound(time_);
        const bool usable =
            checkpoint != checkpoints_.begin() && ((--checkpoint)->first > track.time || track.time > time_);
        if (usable && track.instance.restore(checkpoint->second) == HIBANA_OK) {
            track.time = checkpoint->first;
        } else if (track.time > time_) {
            track.instance.restart();
            track.time = -1;
        }
    }
    while (track.time != time_) {
        const double boundary = track.time < 0 ? 0 : (std::floor(track.time / step_seconds) + 1) * step_seconds;
        track.time = std::min(boundary, time_);
        play_to(track.instance, desc_, track.time);
        if (track.exact && std::fmod(track.time, checkpoint_interval_) == 0) save_checkpoint(track);
        if (std::chrono::steady_clock::now() >= deadline) break;
    }
    return track.time == time_;
}

void Player::save_checkpoint(const Track& track) {
    if (checkpoints_.count(track.time) || track.instance.stats().bytes > max_checkpoint_bytes / 2) return;
    checkpoints_[track.time] = track.instance.save();
    size_t bytes = 0;
    for (const auto& checkpoint : checkpoints_) bytes += checkpoint.second.size();
    if (bytes <= max_checkpoint_bytes && checkpoints_.size() <= max_checkpoints) return;
    checkpoint_interval_ *= 2;
    std::erase_if(checkpoints_, [&](const auto& kept) { return std::fmod(kept.first, checkpoint_interval_) != 0; });
}

} // namespace hibana
