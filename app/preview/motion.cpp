#include "app/preview/motion.hpp"

#include "core/base/math.hpp"
#include "core/sim/clock.hpp"

#include <cmath>

namespace hibana {
namespace {

constexpr double longest_update = 3600;

// Across the default view, and away from it.
glm::dvec2 path_at(MotionPath path, double turns) {
    const SinCos once = sin_cos_turns(turns);
    switch (path) {
    case MotionPath::circle: return {once.cos, once.sin};
    case MotionPath::line: return {once.sin, 0};
    case MotionPath::figure_eight: return {once.sin, once.sin * once.cos};
    case MotionPath::still: break;
    }
    return {0, 0};
}

// Of an effect that repeats after whole laps of its path; otherwise 0. Counting from the start of each
// period keeps the rounding of the lap's length from adding up.
double repeat_ticks(const EffectDesc& desc) {
    const double ticks = std::round(double{desc.repeat} / desc.time_scale * ticks_per_second);
    const double laps = ticks / ticks_per_second / desc.preview.motion.period;
    return std::abs(laps - std::round(laps)) < 1e-5 * laps ? ticks : 0;
}

hibana_status play_in_place(Instance& instance, double stop_time, double time) {
    if (const hibana_status status = instance.set_transform(glm::mat4(1))) return status;
    if (stop_time > 0 && time >= stop_time) {
        // Going back replays from the start, which forgets the stop.
        const double shown = instance.stats().time;
        if (shown > time + 1e-9) instance.restart();
        if (instance.stats().time < stop_time)
            if (const hibana_status status = instance.seek(stop_time)) return status;
        instance.stop();
    }
    return instance.seek(time);
}

} // namespace

glm::mat4 motion_transform(const MotionDesc& motion, EffectMode mode, double time) {
    glm::mat4 transform(1);
    if (motion.path == MotionPath::still) return transform;
    const glm::vec2 at = path_at(motion.path, time / motion.period) * double(motion.radius);
    transform[3] = mode == EffectMode::flat ? glm::vec4(at.x, at.y, 0, 1) : glm::vec4(at.x, 0, -at.y, 1);
    return transform;
}

hibana_status play_to(Instance& instance, const EffectDesc& desc, double time) {
    const MotionDesc& motion = desc.preview.motion;
    if (motion.path == MotionPath::still) return play_in_place(instance, desc.preview.stop_time, time);
    if (time < 0 || !std::isfinite(time)) return HIBANA_ERROR_ARGUMENT;

    const double wrap = repeat_ticks(desc);
    const auto place_at = [&](double tick) {
        return motion_transform(motion, desc.mode, (wrap > 0 ? std::fmod(tick, wrap) : tick) / ticks_per_second);
    };
    const double last = std::round(time * ticks_per_second);
    double tick = std::round(instance.stats().time * ticks_per_second);
    if (tick > last) tick = 0;
    if (last - tick > longest_update * ticks_per_second) return HIBANA_ERROR_LIMIT;

    hibana_status status = HIBANA_OK;
    if (tick == 0) {
        if (instance.stats().time > 0) status = instance.restart();
        if (!status) status = instance.teleport(place_at(0));
        if (!status) status = instance.update(0);
    }
    while (!status && ++tick <= last) {
        status = instance.set_transform(place_at(tick));
        if (!status) status = instance.update(1.0 / ticks_per_second);
        if (!status && tick == std::ceil(desc.preview.stop_time * ticks_per_second)) status = instance.stop();
    }
    return status;
}

} // namespace hibana
