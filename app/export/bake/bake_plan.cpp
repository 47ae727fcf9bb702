#include "app/export/bake/bake_plan.hpp"

#include "app/export/bake/bake_loop.hpp"
#include "app/preview/motion.hpp"
#include "core/load/nested_presets.hpp"
#include "core/load/scenery.hpp"
#include "core/preset/retime.hpp"
#include "core/sim/clock.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr double usual_fps = 30;
constexpr double usual_period = 2;
constexpr double longest_natural_length = 10; // a default duration or period is no longer

// Until the last particle has gone, for an effect that ends soon enough; otherwise the preview's length.
double natural_end(const EffectDesc& desc, const ExportJob& job) {
    if (desc.repeat > 0 || !endless_emitters(desc).empty()) return 0;
    BakePlan trial{desc};
    trial.effect = build_for_export(desc, job.build, trial.warnings);
    BakePlayer player(trial, job);
    const double patience = std::clamp<double>(desc.preview.duration, longest_natural_length, max_bake_seconds);
    for (int tick = 1; tick <= patience * ticks_per_second; ++tick) {
        player.show(in_seconds(tick * flicks_per_tick));
        if (player.instance().finished()) return in_seconds(tick * flicks_per_tick);
    }
    return 0;
}

double natural_period(const EffectDesc& desc, const ExportJob& job) {
    if (desc.repeat > 0) return desc.repeat;
    if (desc.preview.motion.path != MotionPath::still) return desc.preview.motion.period;
    if (const double end = natural_end(desc, job); end > 0) return end;
    double cycle = 0;
    for (const EmitterDesc* emitter : endless_emitters(desc))
        if (cycle_of(*emitter) <= longest_natural_length) cycle = std::max<double>(cycle, cycle_of(*emitter));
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

// Lengths and rhythms can then be read off the emitters, in seconds of playing.
void flatten_for_timing(EffectDesc& desc, bool loop, const ExportJob& job) {
    Problems problems = validate(desc, job.build.limits);
    if (status_of(problems) == HIBANA_OK) expand_nested_presets(desc, job.build, problems);
    if (status_of(problems) != HIBANA_OK) throw InputError(describe(problems, ""));
    if (!loop) return;
    const PreviewDesc preview = desc.preview; // its times are those of playing already
    apply_time_scale(desc);
    desc.preview = preview;
}

} // namespace

BakePlan plan_bake(const EffectDesc& desc, const BakeSettings& settings, const ExportJob& job) {
    if (desc.emitters.empty()) throw InputError("the preset has no emitter to bake; export its fields as noise");
    if (!(settings.start >= 0 && settings.start <= max_bake_seconds))
        throw BadSettings(fmt::format("the start must be from 0 to the limit of {} s", max_bake_seconds));
    BakePlan plan{.desc = desc, .start = settings.start};
    if (settings.chosen_alpha() == BakeAlpha::opaque) plan.desc = with_scenery(desc);
    remove_scenery(plan.desc);
    if (settings.loop) plan.desc.preview.stop_time = 0;
    flatten_for_timing(plan.desc, settings.loop, job);
    choose_frames(plan, settings, job);
    if (settings.loop) plan.start += make_loop(plan.desc, plan.duration, plan.warnings);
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
