#include "core/preset/rules.hpp"

#include "core/noise/noise_rules.hpp"
#include "core/preset/cost.hpp"
#include "core/preset/driver_rules.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

class RuleChecker {
public:
    RuleChecker(const EffectDesc& effect, Problems& problems)
        : effect_(effect), hierarchy_(effect), problems_(problems), descendants_(effect.emitters.size(), unvisited) {}

    void check(const Limits& limits) {
        if (effect_.emitters.size() > most_emitters) return;
        check_noise(effect_.fields, "fields");
        check_noise(effect_.waves, "waves");
        for (size_t i = 0; i < effect_.emitters.size(); ++i) {
            check_emitter(effect_.emitters[i]);
            check_drivers(effect_.emitters[i], effect_, problems_);
            check_ancestors(i);
        }
        if (!has_problem(ProblemCode::cycle))
            for (size_t i = 0; i < effect_.emitters.size(); ++i) count_descendants(i);
        check_totals(limits);
    }

private:
    static constexpr double unvisited = -1;
    static constexpr double being_visited = -2;

    void report(ProblemCode code, const EmitterDesc& emitter, const std::string& key, std::string message) {
        problems_.push_back({code, "emitters." + emitter.name + '.' + key, std::move(message)});
    }

    bool has_problem(ProblemCode code) const {
        return std::any_of(problems_.begin(), problems_.end(),
                           [&](const Problem& problem) { return problem.code == code; });
    }

    // The noise rules take each setting to be within its own limits.
    template <class Desc>
    void check_noise(const std::vector<Desc>& parts, const std::string& list) {
        for (const Desc& part : parts) {
            const auto path = [&] { return list + '.' + part.name + '.'; };
            if (std::any_of(problems_.begin(), problems_.end(),
                            [&](const Problem& p) { return p.path.starts_with(path()); }))
                continue;
            constexpr ProblemCode code_of_kind[] = {ProblemCode::conflict, ProblemCode::cycle, ProblemCode::limit};
            for (Conflict& conflict : conflicts(part, parts))
                problems_.push_back({code_of_kind[static_cast<size_t>(conflict.kind)], path() + conflict.key,
                                     std::move(conflict.message)});
        }
    }

    void check_emitter(const EmitterDesc& emitter) {
        if (emitter.loop && emitter.duration > 0 && emitter.duration + emitter.pause < 0.01f)
            report(ProblemCode::conflict, emitter, "duration",
                   "a loop must last at least 0.01 s; lengthen the duration or the pause");
        const FlipbookDesc& book = emitter.flipbook;
        const int64_t cells = int64_t{book.columns} * book.rows;
        if (book.frames > cells)
            report(ProblemCode::conflict, emitter, "flipbook.frames",
                   "the grid has only " + std::to_string(cells) + " cells; lower the frames, or add columns or rows");
        else if (int64_t{book.first} + std::max(book.frames, 1) > cells)
            report(ProblemCode::conflict, emitter, "flipbook.first",
                   "the frames would run past the grid's " + std::to_string(cells) +
                       " cells; lower the first cell or the frames");
    }

    void check_ancestors(size_t index) {
        const EmitterDesc& emitter = effect_.emitters[index];
        const std::vector<uint32_t> chain = hierarchy_.ancestors(index);
        if (const auto self = std::find(chain.begin(), chain.end(), index); self != chain.end()) {
            std::string names = in_quotes(emitter.name);
            for (auto link = chain.begin(); link <= self; ++link)
                names += " → " + in_quotes(effect_.emitters[*link].name);
            return report(ProblemCode::cycle, emitter, "parent",
                          "the parents form a cycle, " + names + "; clear one of them");
        }
        if (chain.size() >= max_hierarchy_depth)
            return report(ProblemCode::limit, emitter, "parent",
                          "this is more than " + std::to_string(max_hierarchy_depth) + " levels deep; move it higher");

        const bool is_ending =
            emitter.start_on == StartOn::stop || std::any_of(chain.begin(), chain.end(), [&](uint32_t above) {
                return effect_.emitters[above].start_on == StartOn::stop;
            });
        if (!is_ending || emitter.is_group() || hierarchy_.parent_emitter(index) >= 0) return;
        const bool goes_on = emitter.rate > 0 || emitter.rate_per_distance > 0 ||
                             std::any_of(emitter.bursts.begin(), emitter.bursts.end(),
                                         [](const BurstDesc& burst) { return burst.cycles == 0; }) ||
                             std::any_of(emitter.animation.begin(), emitter.animation.end(),
                                         [](const AnimationDesc& keyed) { return keyed.target.starts_with("rate"); });
        if (emitter.duration > 0 ? emitter.loop : goes_on)
            report(ProblemCode::conflict, emitter, emitter.start_on == StartOn::stop ? "start_on" : "parent",
                   "an emitter that starts on a stop must end by itself; give it a duration, and no loop");
    }

    // The most particles that one particle of this emitter can lead to, counting one collision each.
    double count_descendants(size_t index) {
        if (descendants_[index] != unvisited) return descendants_[index];
        descendants_[index] = being_visited;
        const EmitterDesc& emitter = effect_.emitters[index];
        double total = 0;
        for (size_t i = 0; i < emitter.sub_emitters.size(); ++i) {
            const SubEmitterDesc& sub = emitter.sub_emitters[i];
            const int child = hierarchy_.find(sub.emitter);
            if (child < 0) continue;
            const double below = count_descendants(static_cast<size_t>(child));
            if (below == being_visited) {
                report(ProblemCode::cycle, emitter, "sub_emitters." + std::to_string(i) + ".emitter",
                       in_quotes(sub.emitter) + " leads back to " + in_quotes(emitter.name) +
                           ", so this cycle would never end; use a copy of the emitter that has no sub-emitters");
                continue;
            }
            // Children made in flight come and go, so only those of about a second are counted.
            total += sub.count * (1 + below);
        }
        for (size_t child = 0; child < effect_.emitters.size(); ++child)
            if (hierarchy_.parent(child) == static_cast<int>(index) && count_descendants(child) == being_visited)
                report(ProblemCode::cycle, effect_.emitters[child], "parent",
                       "its sub-emitters lead back to " + in_quotes(emitter.name) +
                           ", so this cycle would never end; use a copy of that emitter");
        if (total > max_fan_out) {
            report(ProblemCode::limit, emitter, "sub_emitters",
                   "one particle would lead to " + number_text(total) + " others, and the limit is " +
                       number_text(max_fan_out) + "; lower the counts");
            total = 0;
        }
        return descendants_[index] = total;
    }

    void check_totals(const Limits& limits) {
        const EmitterDesc *largest = nullptr, *earliest = nullptr, *costliest = nullptr;
        double particles = 0, cost = 0, highest_cost = 0;
        for (size_t i = 0; i < effect_.emitters.size(); ++i) {
            const EmitterDesc& emitter = effect_.emitters[i];
            if (emitter.is_group() || !hierarchy_.enabled(i)) continue;
            const double its_cost = worst_tick_steps(emitter, effect_);
            particles += emitter.capacity;
            cost += its_cost;
            if (!largest || emitter.capacity > largest->capacity) largest = &emitter;
            if (!earliest || emitter.prewarm > earliest->prewarm) earliest = &emitter;
            if (!costliest || its_cost > highest_cost) costliest = &emitter;
            highest_cost = std::max(highest_cost, its_cost);
        }
        if (!largest) return;
        if (particles > limits.particles)
            report(ProblemCode::limit, *largest, "capacity",
                   "the capacities add up to " + number_text(particles) + " particles, and the limit is " +
                       std::to_string(limits.particles) + "; lower them");
        else if (cost > max_tick_steps)
            report(ProblemCode::limit, *costliest, "capacity",
                   "one tick could take " + number_text(cost) + " particle steps, and the limit is " +
                       number_text(max_tick_steps) +
                       "; lower the capacity, or use fewer octaves, trail points or sub-emitters");
        if (status_of(problems_) != HIBANA_OK) return;

        // Only a game that has lowered the limit refuses a slow start.
        const double steps = prewarm_steps(effect_, hierarchy_);
        if (steps > static_cast<double>(limits.prewarm_steps))
            report(limits.prewarm_steps < Limits{}.prewarm_steps ? ProblemCode::limit : ProblemCode::costly, *earliest,
                   "prewarm",
                   "prewarming takes about " + number_text(steps) + " particle steps, and the limit is " +
                       std::to_string(limits.prewarm_steps) + "; shorten it, or give fewer births");
    }

    const EffectDesc& effect_;
    Hierarchy hierarchy_;
    Problems& problems_;
    std::vector<double> descendants_;
};

} // namespace

void check_rules(const EffectDesc& desc, const Limits& limits, Problems& problems) {
    RuleChecker(desc, problems).check(limits);
}

} // namespace hibana
