#include "core/preset/rules.hpp"

#include "core/noise/noise_rules.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

class RuleChecker {
public:
    RuleChecker(const EffectDesc& effect, Problems& problems)
        : effect_(effect), problems_(problems), descendants_(effect.emitters.size(), unvisited) {}

    void check(const Limits& limits) {
        check_noise(effect_.fields, "fields");
        check_noise(effect_.waves, "waves");
        for (size_t i = 0; i < effect_.emitters.size(); ++i) {
            check_emitter(effect_.emitters[i]);
            count_descendants(i);
        }
        check_totals(limits);
    }

private:
    static constexpr double unvisited = -1;
    static constexpr double being_visited = -2;

    void report(ProblemCode code, const EmitterDesc& emitter, const std::string& key, std::string message) {
        problems_.push_back({code, "emitters." + emitter.name + '.' + key, std::move(message)});
    }

    // The noise rules take each setting to be within its own limits.
    template <class Desc>
    void check_noise(const std::vector<Desc>& parts, const std::string& list) {
        for (const Desc& part : parts) {
            const auto path = [&] { return list + '.' + part.name + '.'; };
            if (std::any_of(problems_.begin(), problems_.end(),
                            [&](const Problem& p) { return p.path.starts_with(path()); }))
                continue;
            for (Conflict& conflict : conflicts(part))
                problems_.push_back({ProblemCode::conflict, path() + conflict.key, std::move(conflict.message)});
        }
    }

    void check_emitter(const EmitterDesc& emitter) {
        if (emitter.loop && emitter.duration > 0 && emitter.duration + emitter.pause < 0.01f)
            report(ProblemCode::conflict, emitter, "duration",
                   "a loop must last at least 0.01 s; lengthen the duration or the pause");
        const FlipbookDesc& book = emitter.flipbook;
        if (const int64_t cells = int64_t{book.columns} * book.rows; book.frames > cells)
            report(ProblemCode::conflict, emitter, "flipbook.frames",
                   "the grid has only " + std::to_string(cells) + " cells; lower the frames, or add columns or rows");
    }

    // The most particles that one particle of this emitter can lead to, counting one collision each.
    double count_descendants(size_t index) {
        if (descendants_[index] != unvisited) return descendants_[index];
        descendants_[index] = being_visited;
        const EmitterDesc& emitter = effect_.emitters[index];
        double total = 0;
        for (size_t i = 0; i < emitter.sub_emitters.size(); ++i) {
            const SubEmitterDesc& sub = emitter.sub_emitters[i];
            const int child = index_of(effect_.emitters, sub.emitter);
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
        if (total > max_fan_out) {
            report(ProblemCode::limit, emitter, "sub_emitters",
                   "one particle would lead to " + number_text(total) + " others, and the limit is " +
                       number_text(max_fan_out) + "; lower the counts");
            total = 0;
        }
        return descendants_[index] = total;
    }

    // One tick of a full emitter, in steps of a plain particle.
    double step_cost(const EmitterDesc& emitter) const {
        const auto noise_cost = [&](const std::string& name) {
            const int index = index_of(effect_.fields, name);
            if (index < 0) return 0.0;
            const FieldDesc& field = effect_.fields[static_cast<size_t>(index)];
            const double octaves = field.octaves + (field.warp.strength > 0 ? 3.0 * field.warp.octaves : 0);
            return octaves * (field.type == NoiseType::cellular ? 16 : 4);
        };
        const double trail_cost = emitter.trail.duration > 0 ? 10.0 * emitter.trail.points : 0;
        const size_t parts_cost = emitter.forces.size() + emitter.colliders.size() + 50 * emitter.sub_emitters.size();
        return emitter.capacity * (1 + noise_cost(emitter.turbulence.field) + noise_cost(emitter.mask.field) +
                                   trail_cost + static_cast<double>(parts_cost));
    }

    void check_totals(const Limits& limits) {
        if (effect_.emitters.empty()) return;
        const EmitterDesc* largest = &effect_.emitters.front();
        const EmitterDesc* earliest = largest;
        const EmitterDesc* costliest = largest;
        double particles = 0;
        double cost = 0;
        for (const EmitterDesc& emitter : effect_.emitters) {
            particles += emitter.capacity;
            cost += step_cost(emitter);
            if (emitter.capacity > largest->capacity) largest = &emitter;
            if (step_cost(emitter) > step_cost(*costliest)) costliest = &emitter;
            if (emitter.prewarm > earliest->prewarm) earliest = &emitter;
        }
        if (particles > limits.particles)
            report(ProblemCode::limit, *largest, "capacity",
                   "the capacities add up to " + number_text(particles) + " particles, and the limit is " +
                       std::to_string(limits.particles) + "; lower them");
        else if (cost > max_tick_steps)
            report(ProblemCode::limit, *costliest, "capacity",
                   "one tick could take " + number_text(cost) + " particle steps, and the limit is " +
                       number_text(max_tick_steps) +
                       "; lower the capacity, or use fewer octaves, trail points or sub-emitters");
        const double steps = std::ceil(cost * earliest->prewarm * 60);
        if (steps > static_cast<double>(limits.prewarm_steps))
            report(ProblemCode::limit, *earliest, "prewarm",
                   "prewarming could take " + number_text(steps) + " particle steps, and the limit is " +
                       std::to_string(limits.prewarm_steps) + "; shorten it or lower the capacities");
    }

    const EffectDesc& effect_;
    Problems& problems_;
    std::vector<double> descendants_;
};

} // namespace

void check_rules(const EffectDesc& desc, const Limits& limits, Problems& problems) {
    RuleChecker(desc, problems).check(limits);
}

} // namespace hibana
