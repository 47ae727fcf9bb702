// Births, lifetimes and capacities.
//
// Effekseer gives birth on whole frames, and still draws a particle on the frame that its life ends. Times of birth are
// therefore rounded down and lifetimes up, so that each frame shows the same particles.
#include "app/import/common/numbers.hpp"
#include "app/import/effekseer/tweens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hibana::effekseer {
namespace {

constexpr double endless = HUGE_VAL;
constexpr double longest_seconds = 1e6;
constexpr double most_cycles = 1e6;
constexpr double largest_capacity = 10'000;

float seconds_down(double frames, double steps_per_second = 1e4) {
    const double seconds = std::min(frames / frames_per_second, longest_seconds);
    return round_for_file(std::floor(seconds * steps_per_second + 1e-6) / steps_per_second);
}

float seconds_past(double frames) {
    return round_for_file(std::min(std::floor(frames / frames_per_second * 1000 + 1 + 1e-6) / 1000, longest_seconds));
}

Element removal(const Node& node) { return node["CommonValues/Removal"]; }
bool is_mortal(const Node& node) { return removal(node)["WhenLifeIsExtinct"].flag(true); }
bool is_cued(const Node& node) { return node["CommonValues/Generation/Timing"].integer() == 1; }

double last_birth(const Timing& timing) {
    return std::max(timing.offset.max + (timing.count - 1) * timing.interval.max, 0.0);
}

// A parent gives birth until the frame after its life.
double last_birth_in_parent(const Node& node) {
    return std::min(last_birth(node.timing), node.parent ? node.parent->timing.span + 1 : endless);
}

// Leaving its parent aside.
double own_span(const Node& node) {
    const double life = is_mortal(node) ? node.timing.life.max : endless;
    if (!removal(node)["WhenAllChildrenAreRemoved"].flag()) return life;
    double children_end = 0;
    for (const Node* child : node.children)
        if (child->matters) children_end = std::max(children_end, last_birth(child->timing) + own_span(*child) + 2);
    return std::min(life, children_end);
}

// Of all its parents together, in any stretch of this many frames.
double most_births(const Node& node, double frames) {
    const Timing& timing = node.timing;
    if (is_cued(node))
        return node["CommonValues/Generation/TriggerCount"].range(1).max *
               (node.parent ? most_births(*node.parent, frames + node.parent->timing.span) : 1);
    const double active = std::max(last_birth_in_parent(node) - timing.offset.min, 0.0);
    const double overdue = std::max(-timing.offset.min, 0.0f);
    const double gap = std::max<double>(timing.interval.min, middle_of(timing.interval) / 2);
    const double each = std::min(timing.count, std::ceil(std::min(frames + overdue, active) / gap) + 2);
    return each * (node.parent ? most_births(*node.parent, frames + active) : 1);
}

template <class... Tweens>
bool any_spans_life(const Tweens&... tweens) {
    return ((tweens.end || !tweens.over_life.keys.empty()) || ...);
}

bool depends_on_life(const Node& node) {
    const EmitterDesc& e = node.emitter;
    return node.renderer() != Renderer::none ||
           any_spans_life(e.offset.x, e.offset.y, e.offset.z, e.orientation.x, e.orientation.y, e.orientation.z,
                          e.orientation.angle, e.scale.all, e.scale.x, e.scale.y, e.scale.z);
}

bool cuts_births_short(const Node& node) {
    return std::ranges::any_of(node.children, [&](const Node* child) {
        return child->matters && last_birth(child->timing) > node.timing.life.min;
    });
}

void convert_lifetime(Node& node) {
    Timing& timing = node.timing;
    EmitterDesc& emitter = node.emitter;
    emitter.inherit.end = node.parent && removal(node)["WhenParentIsRemoved"].flag();
    timing.span = own_span(node);
    if (emitter.inherit.end) timing.span = std::min(timing.span, node.parent->timing.span);

    Range life = timing.life;
    double extra = is_mortal(node) ? (!node.shown && cuts_births_short(node)) : std::max(timing.span - life.min, 0.0);
    if (!depends_on_life(node)) {
        const auto lasting = [&](float frames) {
            return static_cast<float>(std::min(frames + extra, node.matters ? timing.span + 1 : endless));
        };
        life = {lasting(life.min), lasting(life.max)};
        extra = 0;
    } else if (node.shown && own_span(node) < life.max) {
        node.lose("particles live on after their children have gone");
    }
    if (node["RendererCommonValues/FadeOutType"].choice<FadeOut>() == FadeOut::after_removal) {
        const double fade = emitter.fade_out * frames_per_second;
        extra += fade;
        timing.span += fade;
    }
    emitter.lifetime = {seconds_past(life.min), seconds_past(life.max)};
    emitter.hold = extra > 0 ? seconds_past(extra) : 0;
    if (removal(node)["TriggerToRemove"].integer() != 0) node.lose("a trigger no longer removes particles");
}

void convert_cued_births(Node& node) {
    const Element generation = node["CommonValues/Generation"];
    const auto cue = static_cast<Cue>(generation["Trigger"].integer() & 0xff);
    if (!node.parent || (cue != Cue::parent_removed && cue != Cue::parent_collided))
        return node.lose("births on a trigger wait for the game to call hibana_instance_burst");
    const double count = std::min<double>(middle_of(generation["TriggerCount"].range(1)), node.timing.count);
    node.parent->emitter.sub_emitters.push_back({.emitter = node.emitter.name,
                                                 .on = cue == Cue::parent_removed ? Trigger::death : Trigger::collision,
                                                 .count = static_cast<int>(count)});
}

// A rate's first birth comes after half an interval, so it starts that much sooner if intervals are long.
void emit_at_rate(EmitterDesc& emitter, double offset, double interval, double count) {
    emitter.rate = round_for_file(frames_per_second / interval);
    if (count != endless) emitter.duration = seconds_down(count * interval, 1e5);
    const double start = interval < 1 ? offset : offset - interval / 2 - 0.02;
    if (start < 0) emitter.prewarm = seconds_past(-start);
    else emitter.delay = seconds_down(start);
}

void convert_births(Node& node) {
    const Timing& timing = node.timing;
    EmitterDesc& emitter = node.emitter;
    const double interval = middle_of(timing.interval);
    const double offset_spread = std::max(timing.offset.max, 0.0f) - std::max(timing.offset.min, 0.0f);
    const double offset = std::max(timing.offset.min, 0.0f);
    double count = timing.count > most_cycles ? endless : timing.count;

    // What a negative offset makes overdue is born at once.
    if (const double overdue = std::min({-middle_of(timing.offset) / interval, count - 1, largest_capacity});
        overdue >= 1) {
        emitter.bursts.push_back({.count = static_cast<int>(overdue)});
        count -= std::floor(overdue);
    }

    BurstDesc burst{.count = 1, .time_spread = seconds_down(offset_spread)};
    const double length = (count - 1) * interval;
    // At the top of the tree each burst would be a ribbon of its own.
    const bool one_strand = emitter.draw == DrawAs::ribbon && !node.parent;
    if (count == 1 || (interval < 1 && length <= 1)) {
        burst.count = static_cast<int>(count);
        emitter.delay = seconds_down(std::ceil(offset + (count > 2 ? length : 0)));
    } else if (one_strand || (interval < 1 && offset_spread == 0)) {
        return emit_at_rate(emitter, offset + offset_spread / 2, interval, count);
    } else {
        burst.count = static_cast<int>(std::max(std::round(1 / interval), 1.0));
        burst.cycles = count == endless ? 0 : static_cast<int>(std::ceil(count / burst.count));
        burst.interval = seconds_down(interval * burst.count, 1e5);
        burst.interval_spread = std::min(seconds_down(2 * reach_of(timing.interval)), burst.interval);
        emitter.delay = seconds_down(offset);
    }
    emitter.bursts.push_back(burst);
}

double time_of_last_birth(const Node& node) {
    const double in_parent = is_cued(node) ? (node.parent ? node.parent->timing.span : 0) : last_birth_in_parent(node);
    return in_parent + (node.parent ? time_of_last_birth(*node.parent) : 0);
}

} // namespace

void read_timing(Node& node) {
    const auto at_least = [](const Range& range, float least) {
        return Range(std::max(range.min, least), std::max(range.max, least));
    };
    const Element common = node["CommonValues"];
    node.timing = {.offset = common["Generation/GenerationTimeOffset"].range(),
                   .interval = at_least(common["Generation/GenerationTime"].range(1), 1e-5f),
                   .life = at_least(common["Life"].range(100), 1),
                   .count = common["MaxGeneration/Infinite"].flag()
                                ? endless
                                : std::max(common["MaxGeneration/Value"].integer(1), 1)};
}

void convert_timing(Node& node) {
    convert_lifetime(node);
    if (is_cued(node)) convert_cued_births(node);
    else convert_births(node);
    for (const std::string trigger : {"ToStartGeneration", "ToStopGeneration"})
        if (node["CommonValues/Generation/" + trigger].integer() != 0)
            node.lose("births no longer wait for a trigger to start or stop");

    const double needed = most_births(node, node.timing.span + 2);
    node.emitter.capacity = static_cast<int>(std::clamp(needed, 1.0, largest_capacity));
    if (needed > largest_capacity && node.matters)
        node.lose(fmt::format("the capacity is kept to {} particles", largest_capacity));
}

double time_of_last_death(const Node& node) {
    const double own = time_of_last_birth(node) + node.timing.span;
    return node.emitter.inherit.end ? std::min(own, time_of_last_death(*node.parent)) : own;
}

double time_to_fill_out(const Node& node) {
    const double own =
        std::max(node.timing.offset.max, 0.0f) + std::min<double>(node.timing.span, node.timing.life.max);
    return own + (node.parent ? time_to_fill_out(*node.parent) : 0);
}

} // namespace hibana::effekseer
