#include "app/export/bake_plan.hpp"

#include "app/scene/motion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr double ticks_per_second = 60;
constexpr double usual_fps = 30;
constexpr double usual_period = 2;
constexpr double longest_natural_length = 10; // a default duration or period is no longer
constexpr double longest_warm_up = 120;

bool streams(const EmitterDesc& emitter) { return emitter.rate > 0 || emitter.rate_per_distance > 0; }

// The time after which an emitter does the same again; 0 if it is steady, or plays once.
float cycle_of(const EmitterDesc& emitter) {
    if (emitter.duration > 0) return emitter.loop ? emitter.duration + emitter.pause : 0;
    float longest = 0;
    for (const BurstDesc& burst : emitter.bursts)
        if (burst.cycles == 0) longest = std::max(longest, burst.interval);
    return longest;
}

bool never_ends(const EmitterDesc& emitter) {
    if (!emitter.enabled || (!streams(emitter) && emitter.bursts.empty())) return false;
    return cycle_of(emitter) > 0 || (emitter.duration == 0 && streams(emitter));
}

// Until the last particle has gone, for an effect that ends soon enough; otherwise the preview's length.
double natural_end(const EffectDesc& desc, const ExportJob& job) {
    if (desc.repeat > 0 || std::any_of(desc.emitters.begin(), desc.emitters.end(), never_ends)) return 0;
    BakePlan trial{desc};
    trial.effect = build_for_export(desc, job.build, trial.warnings);
    BakePlayer player(trial, job);
    const double patience = std::clamp<double>(desc.preview.duration, longest_natural_length, max_bake_seconds);
    for (int tick = 1; tick <= patience * ticks_per_second; ++tick) {
        player.show(tick / ticks_per_second);
        if (player.instance().finished()) return tick / ticks_per_second;
    }
    return 0;
}

double natural_period(const EffectDesc& desc, const ExportJob& job) {
    if (desc.repeat > 0) return desc.repeat;
    if (desc.preview.motion.path != MotionPath::still) return desc.preview.motion.period;
    if (const double end = natural_end(desc, job); end > 0) return end;
    double cycle = 0;
    for (const EmitterDesc& emitter : desc.emitters)
        if (never_ends(emitter) && cycle_of(emitter) <= longest_natural_length)
            cycle = std::max<double>(cycle, cycle_of(emitter));
    return cycle > 0 ? cycle * std::max(1.0, std::round(usual_period / cycle)) : usual_period;
}

double natural_duration(const EffectDesc& desc, const BakeSettings& settings, const ExportJob& job) {
    if (settings.loop) return natural_period(desc, job);
    const double end = natural_end(desc, job);
    if (end == 0) return desc.preview.duration;
    if (end <= settings.start) throw BadSettings(fmt::format("the effect is over after {:.3g} s; start earlier", end));
    return end - settings.start;
}

void choose_frames(BakePlan& plan, const BakeSettings& settings, const ExportJob& job) {
    if (settings.frames && settings.fps && settings.duration &&
        std::abs(*settings.fps * *settings.duration - *settings.frames) > 0.5)
        throw BadSettings("the number of frames, the frame rate and the duration disagree; give two of them");
    const double fps = settings.fps.value_or(usual_fps);
    double duration = settings.frames && settings.fps ? *settings.frames / fps : settings.duration.value_or(0);
    if (!settings.duration && duration == 0) duration = natural_duration(plan.desc, settings, job);
    if (!(duration > 0 && duration <= max_bake_seconds && fps > 0))
        throw BadSettings(fmt::format("the duration is {:g} s; it must be above 0, and the limit is {} s", duration,
                                      max_bake_seconds));

    // A loop lasts whole ticks and bends its frame rate to fit; anything else lasts whole frames.
    if (settings.loop) duration = std::max(1.0, std::round(duration * ticks_per_second)) / ticks_per_second;
    const double whole = settings.loop ? std::round(duration * fps) : std::ceil(duration * fps - 1e-4);
    const double frames = settings.frames ? *settings.frames : std::max(1.0, whole);
    if (frames < 1 || frames > max_sheet_frames)
        throw BadSettings(fmt::format("that makes {} frames, and the limit is {}; lower the frame rate or the duration",
                                      frames, max_sheet_frames));
    plan.frames = static_cast<uint32_t>(frames);
    plan.duration = settings.loop || settings.frames ? duration : frames / fps;
}

// The longest time from a birth until it, its trail and all its descendants have gone.
double longest_chain(const EffectDesc& desc) {
    std::vector<double> chains(desc.emitters.size());
    for (size_t pass = 0; pass < chains.size(); ++pass) {
        for (size_t i = 0; i < chains.size(); ++i) {
            const EmitterDesc& emitter = desc.emitters[i];
            double after = emitter.trail.duration;
            for (const SubEmitterDesc& sub : emitter.sub_emitters)
                if (const int child = index_of(desc.emitters, sub.emitter); child >= 0)
                    after = std::max(after, chains[child]);
            chains[i] = emitter.enabled ? emitter.lifetime.max + after : 0;
        }
    }
    return chains.empty() ? 0 : *std::max_element(chains.begin(), chains.end());
}

// Each period replays an emitter's schedule from its start, so a delay would become a gap in every lap.
void fit_to_period(EmitterDesc& emitter, double period, std::vector<std::string>& warnings) {
    const float cycle = cycle_of(emitter);
    if (never_ends(emitter)) {
        const bool steady = cycle == 0 || (streams(emitter) && (emitter.duration == 0 || emitter.pause == 0));
        emitter.delay = steady ? 0 : std::fmod(emitter.delay, cycle);
        const double laps = cycle > 0 ? period / cycle : 0;
        if (laps < 8 && std::abs(laps - std::round(laps)) > 0.02)
            warnings.push_back(fmt::format("the emitter {} repeats every {:g} s, which does not divide the loop's "
                                           "{:.4g} s, so its rhythm will be uneven",
                                           in_quotes(emitter.name), cycle, period));
    }
    if (emitter.enabled && emitter.delay >= period)
        warnings.push_back(fmt::format("the emitter {} starts after the loop's {:.4g} s, so it is left out; make the "
                                       "loop longer",
                                       in_quotes(emitter.name), period));
}

void make_loop(BakePlan& plan) {
    EffectDesc& desc = plan.desc;
    const double period = plan.duration;
    if (desc.repeat != static_cast<float>(period))
        for (EmitterDesc& emitter : desc.emitters) fit_to_period(emitter, period, plan.warnings);
    desc.repeat = static_cast<float>(period);

    MotionDesc& motion = desc.preview.motion;
    if (motion.path != MotionPath::still)
        motion.period = static_cast<float>(period / std::max(1.0, std::floor(period / motion.period + 0.25)));

    // The first ticks differ from their later copies: the instance has not begun to move.
    const double warm_up = std::min(longest_chain(desc) + 2 / ticks_per_second, longest_warm_up);
    plan.start += std::ceil(warm_up / period) * period;
}

} // namespace

BakePlan plan_bake(const EffectDesc& desc, const BakeSettings& settings, const ExportJob& job) {
    if (desc.emitters.empty()) throw InputError("the preset has no emitter to bake; export its fields as noise");
    if (!(settings.start >= 0 && settings.start <= max_bake_seconds))
        throw BadSettings(fmt::format("the start must be from 0 to the limit of {} s", max_bake_seconds));
    BakePlan plan{.desc = desc, .start = settings.start};
    choose_frames(plan, settings, job);
    if (settings.loop) make_loop(plan);
    if (!settings.bloom) plan.desc.preview.bloom.strength = 0;
    plan.effect = build_for_export(plan.desc, job.build, plan.warnings);
    return plan;
}

BakePlayer::BakePlayer(const BakePlan& plan, const ExportJob& job) : plan_(plan), progress_(job.progress) {
    if (const hibana_status status = instance_.create(plan.effect)) throw InputError(hibana_status_message(status));
}

void BakePlayer::show(double time) {
    constexpr double step = 0.25;
    if (time < time_) time_ = 0;
    do {
        if (progress_.cancelled()) throw Cancelled();
        time_ = std::min(time, time_ + step);
        if (const hibana_status status = play_to(instance_, plan_.desc, time_))
            throw InputError(hibana_status_message(status));
    } while (time_ < time);
}

} // namespace hibana
