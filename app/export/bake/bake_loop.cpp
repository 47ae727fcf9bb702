#include "app/export/bake/bake_loop.hpp"

#include "core/desc/hierarchy.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr double longest_warm_up = 300;
constexpr double settling = 2 / 60.0; // the first ticks differ from later laps, as nothing has begun to move
constexpr double noticeable = 0.1;    // change of a rhythm

bool streams(const EmitterDesc& emitter) { return emitter.rate > 0 || emitter.rate_per_distance > 0; }

bool never_ends(const EmitterDesc& emitter) {
    if (!emitter.enabled || (!streams(emitter) && emitter.bursts.empty())) return false;
    return cycle_of(emitter) > 0 || (emitter.duration == 0 && streams(emitter));
}

// A little long, so that rounding cannot squeeze one more beat in just before the period ends.
float beat_dividing(double period, float beat) {
    return static_cast<float>(period / std::max(1.0, std::round(period / beat)) * (1 + 1e-6));
}

// Each lap replays the schedule from its start, so a delay would become a gap. It is kept as a phase.
void fit_rhythm(EmitterDesc& emitter, double period) {
    if (emitter.duration > 0) {
        const float cycle = beat_dividing(period, cycle_of(emitter));
        emitter.duration = emitter.pause == 0 ? cycle : std::min(emitter.duration, cycle);
        emitter.pause = cycle - emitter.duration;
        emitter.delay = std::min(std::fmod(emitter.delay, cycle), emitter.pause);
        return;
    }
    for (BurstDesc& burst : emitter.bursts) {
        if (burst.cycles > 0) continue;
        burst.interval = beat_dividing(period, burst.interval);
        burst.time = std::fmod(emitter.delay + burst.time, burst.interval);
    }
    emitter.delay = 0;
}

// Returns whether that changed it.
bool make_whole_turns(Range& degrees_a_second, double period) {
    const double whole = std::round((degrees_a_second.min + degrees_a_second.max) / 2 * period / 360) * 360 / period;
    const Range before = degrees_a_second;
    degrees_a_second = static_cast<float>(whole);
    return degrees_a_second != before;
}

// Keys that play once are how a loop starts, and would play again in each lap.
void skip_start(EmitterDesc& emitter) {
    for (AnimationDesc& animation : emitter.animation)
        if (!animation.loop && animation.keys.size() > 1) animation.keys = {animation.keys.back()};
}

// Rounds a texture's scrolling to whole repeats, of which a mirrored one needs pairs.
void fit_scroll(glm::vec2& repeats_a_second, double period, double step) {
    for (float* speed : {&repeats_a_second.x, &repeats_a_second.y})
        if (*speed != 0) {
            const double steps = std::max(1.0, std::round(std::abs(*speed) * period / step));
            *speed = static_cast<float>(std::copysign(steps * step / period, *speed));
        }
}

// Full after the first lap, so that later laps add no copies.
void fit_lasting(EmitterDesc& emitter, double period, std::vector<std::string>& warnings) {
    int64_t count = 0;
    for (const BurstDesc& burst : emitter.bursts) count += int64_t{burst.count} * burst.cycles;
    emitter.capacity = static_cast<int>(std::clamp<int64_t>(count, 1, std::max(emitter.capacity, 1)));
    emitter.delay = emitter.fade_in = 0;
    skip_start(emitter);
    emitter.uv.scroll_spread = emitter.second_texture.scroll_spread = {};
    fit_scroll(emitter.uv.scroll, period, emitter.uv.wrap == Wrap::mirror ? 2 : 1);
    fit_scroll(emitter.second_texture.scroll, period, 1);
    const bool spin_changed = make_whole_turns(emitter.spin, period);
    if (make_whole_turns(emitter.orbit.speed, period) || spin_changed)
        warnings.push_back(fmt::format("the emitter {} spins at another speed, or not at all, as it must make whole "
                                       "turns in the loop's {:.4g} s",
                                       in_quotes(emitter.name), period));
}

void fit_emitter(EmitterDesc& emitter, double period, std::vector<std::string>& warnings) {
    if (is_lasting(emitter)) return fit_lasting(emitter, period, warnings);
    const std::string name = in_quotes(emitter.name);
    const float cycle = cycle_of(emitter);
    if (never_ends(emitter)) fit_rhythm(emitter, period);
    if (never_ends(emitter) && emitter.duration == 0) skip_start(emitter);
    if (std::abs(cycle_of(emitter) - cycle) > cycle * noticeable)
        warnings.push_back(fmt::format("the emitter {} repeats every {:.3g} s in place of {:.3g} s, to fit the loop",
                                       name, cycle_of(emitter), cycle));
    if (emitter.enabled && emitter.delay >= period)
        warnings.push_back(fmt::format(
            "the emitter {} starts after the loop's {:.4g} s, so it is left out; make the loop longer", name, period));
}

// Children are numbered from the start of each lap, so a generation is only right from the first lap that
// begins after its parents are. Each generation therefore takes whole laps.
double laps_to_warm_up(const EffectDesc& desc, double period) {
    const Hierarchy tree(desc);
    std::vector<double> for_children(desc.emitters.size());
    std::vector<double> laps(desc.emitters.size()); // for an emitter and all its descendants
    for (size_t pass = 0; pass < laps.size(); ++pass) {
        for (size_t i = 0; i < laps.size(); ++i) {
            const EmitterDesc& emitter = desc.emitters[i];
            if (!emitter.enabled) continue;
            double descendants = for_children[i];
            for (const SubEmitterDesc& sub : emitter.sub_emitters)
                if (const int child = index_of(desc.emitters, sub.emitter); child >= 0)
                    descendants = std::max(descendants, laps[child]);
            const double life = is_lasting(emitter) ? period : emitter.lifetime.max;
            laps[i] = std::ceil((life + emitter.trail.duration + settling) / period) + descendants;
            if (const int parent = tree.parent_emitter(i); parent >= 0)
                for_children[parent] = std::max(for_children[parent], laps[i]);
        }
    }
    return laps.empty() ? 0 : *std::max_element(laps.begin(), laps.end());
}

} // namespace

float cycle_of(const EmitterDesc& emitter) {
    if (emitter.duration > 0) return emitter.loop ? emitter.duration + emitter.pause : 0;
    float longest = 0;
    for (const BurstDesc& burst : emitter.bursts)
        if (burst.cycles == 0) longest = std::max(longest, burst.interval);
    return longest;
}

std::vector<const EmitterDesc*> endless_emitters(const EffectDesc& desc) {
    const Hierarchy tree(desc);
    std::vector<const EmitterDesc*> endless;
    for (size_t i = 0; i < desc.emitters.size(); ++i)
        if (tree.enabled(i) && tree.parent_emitter(i) < 0 && never_ends(desc.emitters[i]))
            endless.push_back(&desc.emitters[i]);
    return endless;
}

bool is_lasting(const EmitterDesc& emitter) {
    return emitter.enabled && emitter.lifetime.min > longest_warm_up && !emitter.bursts.empty() && !streams(emitter) &&
           !never_ends(emitter);
}

int rounding_between_laps(const EffectDesc& desc) {
    const bool scrolls = std::ranges::any_of(desc.emitters, [](const EmitterDesc& emitter) {
        constexpr glm::vec2 still(0);
        return is_lasting(emitter) && (emitter.uv.scroll != still || emitter.second_texture.scroll != still);
    });
    return scrolls ? 1 : 0;
}

double make_loop(EffectDesc& desc, double period, std::vector<std::string>& warnings) {
    // An effect that was made to repeat with this period keeps the schedules that it was given.
    const bool as_made = std::abs(desc.repeat - period) < 1 / 120.0;
    const Hierarchy tree(desc);
    // A group's delay would be a gap in each lap of what it holds.
    for (size_t i = 0; i < desc.emitters.size() && !as_made; ++i) {
        if (!tree.enabled(i) || tree.parent_emitter(i) >= 0) continue;
        if (!never_ends(desc.emitters[i]) && !is_lasting(desc.emitters[i])) continue;
        for (const uint32_t group : tree.ancestors(i)) {
            desc.emitters[group].delay = 0;
            skip_start(desc.emitters[group]);
        }
    }
    for (size_t i = 0; i < desc.emitters.size(); ++i)
        if (tree.parent_emitter(i) < 0 && (!as_made || is_lasting(desc.emitters[i])))
            fit_emitter(desc.emitters[i], period, warnings);
    desc.repeat = static_cast<float>(period);

    MotionDesc& motion = desc.preview.motion;
    if (motion.path != MotionPath::still)
        motion.period = static_cast<float>(period / std::max(1.0, std::round(period / motion.period)));
    return std::min(laps_to_warm_up(desc, period), std::ceil(longest_warm_up / period)) * period;
}

} // namespace hibana
