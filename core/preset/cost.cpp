#include "core/preset/cost.hpp"

#include "core/noise/noise_rules.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hibana {
namespace {

// Measured against a plain particle's step by the "prewarm" benchmarks.
constexpr double idle_tick_cost = 30;  // of any emitter
constexpr double busy_tick_cost = 150; // of one with particles, however few
constexpr double spawn_call_cost = 200;
constexpr double dropped_call_cost = 25;
constexpr double birth_cost = 5;
constexpr double burst_check_cost = 25; // of each burst, whenever any of them is due
constexpr double pose_cost = 500;       // of finding one parent's pose for a birth
constexpr double parent_tick_cost = 40; // of running one child's schedule for one parent

// `cost_of` is sample_cost or curl_cost.
double noise_cost(const EffectDesc& effect, const std::string& name, decltype(&sample_cost) cost_of) {
    const int index = index_of(effect.fields, name);
    return index < 0 ? 0 : cost_of(effect.fields[static_cast<size_t>(index)], effect.fields);
}

double highest_value(const EmitterDesc& emitter, std::string_view target, float own) {
    for (const AnimationDesc& animation : emitter.animation)
        for (const Keyframe& key : animation.keys)
            if (animation.target == target) own = std::max({own, key.component(0), key.component(1)});
    return own;
}

// What one run of an emitter's schedule asks for.
struct Demand {
    double births = 0;
    double calls = 0;   // bursts, and ticks with streamed births
    double changes = 0; // moments at which a burst is due
};

Demand schedule_demand(const EmitterDesc& emitter, double seconds, double repeat) {
    const double periods = repeat > 0 ? std::max(seconds / repeat, 1.0) : 1;
    const double window = seconds / periods - emitter.delay;
    if (window <= 0) return {};
    const double length = emitter.duration > 0 ? std::min<double>(emitter.duration, window) : window;
    const bool loops = emitter.loop && emitter.duration > 0;
    const double cycles = periods * (loops ? std::max(window / (emitter.duration + emitter.pause), 1.0) : 1);

    Demand demand;
    demand.births = highest_value(emitter, "rate", emitter.rate) * length * cycles;
    demand.calls = std::min(demand.births, std::ceil(length * 60) * cycles);
    for (auto burst = emitter.bursts.begin(); burst != emitter.bursts.end(); ++burst) {
        if (burst->time >= length) continue;
        const double fitting = std::ceil((length - burst->time) / burst->interval);
        const double times = cycles * (burst->cycles > 0 ? std::min<double>(burst->cycles, fitting) : fitting);
        demand.births += times * burst->count;
        demand.calls += times;
        const auto coincides = [&](const BurstDesc& other) {
            return other.time == burst->time && other.interval == burst->interval;
        };
        if (std::none_of(emitter.bursts.begin(), burst, coincides)) demand.changes += times;
    }
    return demand;
}

class PrewarmEstimate {
public:
    PrewarmEstimate(const EffectDesc& effect, const Hierarchy& hierarchy, double lead)
        : effect_(effect), hierarchy_(hierarchy), lead_(lead), loads_(effect.emitters.size()) {}

    struct Load {
        bool known = false;
        double seconds = 0; // for which it has particles
        double born = 0;
        double life = 0; // on average, within those seconds
        double steps = 0;
    };

    const Load& load(size_t index) {
        Load& load = loads_[index];
        if (std::exchange(load.known, true)) return load;
        const EmitterDesc& emitter = effect_.emitters[index];
        load.steps = idle_tick_cost * lead_ * 60;
        if (emitter.is_group() || !hierarchy_.enabled(index)) return load;

        const Demand demand = demand_on(index, load);
        const double life =
            (highest_value(emitter, "lifetime", emitter.lifetime.max) + emitter.lifetime.min) / 2.0 + emitter.hold;
        load.life = std::clamp(life, 1 / 60.0, std::max(load.seconds / 2, 1 / 60.0));
        load.born = std::min(demand.births, emitter.capacity * (load.seconds / std::max(life, 1 / 60.0) + 1));
        const double particle_ticks = std::min(load.born * load.life * 2, std::min(load.born * std::max(life, 1 / 60.0),
                                                                                   emitter.capacity * load.seconds)) *
                                      60;
        const double busy_ticks = std::min(load.seconds * 60, particle_ticks);
        const double served_calls = std::min(demand.calls, load.born);
        const double turbulence = noise_cost(effect_, emitter.turbulence.field, curl_cost);
        const double mask = noise_cost(effect_, emitter.mask.field, sample_cost);
        const double trail = emitter.trail.duration > 0 ? emitter.trail.points : 0;
        const auto parts = static_cast<double>(emitter.forces.size() + emitter.colliders.size());
        const double each_tick =
            1 + turbulence * noise_weight + parts * 2 + trail / 8 + (emitter.sub_emitters.empty() ? 0 : 5);
        const double each_birth = birth_cost + (turbulence + mask) * noise_weight + trail * 2;

        // Kernels work on whole vectors, so a few particles cost as much as sixteen.
        load.steps += busy_ticks * busy_tick_cost + std::max(particle_ticks, busy_ticks * 16) * each_tick +
                      served_calls * spawn_call_cost + (demand.calls - served_calls) * dropped_call_cost +
                      std::max(load.born, served_calls * 16) * each_birth +
                      demand.changes * static_cast<double>(emitter.bursts.size()) * burst_check_cost;
        return load;
    }

private:
    static constexpr double noise_weight = 2;

    Demand demand_on(size_t index, Load& own) {
        const EmitterDesc& emitter = effect_.emitters[index];
        Demand demand;
        if (const int parent = hierarchy_.parent_emitter(index); parent >= 0) {
            const Load& above = load(static_cast<size_t>(parent));
            const Demand each = schedule_demand(emitter, above.life, 0);
            demand = {each.births * above.born, each.calls * above.born, each.changes * above.born};
            own.seconds = above.seconds;
            own.steps += above.born * above.life * 60 * parent_tick_cost + demand.calls * pose_cost;
        } else if (emitter.start_on == StartOn::play) {
            demand = schedule_demand(emitter, emitter.prewarm, effect_.repeat);
            own.seconds = emitter.prewarm;
        }
        for (size_t other = 0; other < effect_.emitters.size(); ++other) {
            for (const SubEmitterDesc& sub : effect_.emitters[other].sub_emitters) {
                if (sub.emitter != emitter.name) continue;
                const Load& cause = load(other);
                const double causes = cause.born * sub.chance;
                const bool in_flight = sub.on == Trigger::flight;
                demand.births += causes * sub.count * (in_flight ? cause.life : 1);
                demand.calls += causes * (in_flight ? cause.life * std::min(sub.count, 60) : 1);
                own.seconds = std::max(own.seconds, cause.seconds);
            }
        }
        return demand;
    }

    const EffectDesc& effect_;
    const Hierarchy& hierarchy_;
    double lead_;
    std::vector<Load> loads_;
};

} // namespace

double worst_tick_steps(const EmitterDesc& emitter, const EffectDesc& effect) {
    const double trail_cost = emitter.trail.duration > 0 ? 10.0 * emitter.trail.points : 0;
    const size_t parts_cost = emitter.forces.size() + emitter.colliders.size() + 50 * emitter.sub_emitters.size();
    return emitter.capacity *
           (1 + noise_cost(effect, emitter.turbulence.field, curl_cost) +
            noise_cost(effect, emitter.mask.field, sample_cost) + trail_cost + static_cast<double>(parts_cost));
}

double prewarm_steps(const EffectDesc& effect, const Hierarchy& hierarchy) {
    double lead = 0;
    for (size_t i = 0; i < effect.emitters.size(); ++i)
        if (effect.emitters[i].prewarm > lead && hierarchy.enabled(i)) lead = effect.emitters[i].prewarm;
    if (lead == 0) return 0;
    PrewarmEstimate estimate(effect, hierarchy, lead);
    double steps = 0;
    for (size_t i = 0; i < effect.emitters.size(); ++i) steps += estimate.load(i).steps;
    return std::ceil(steps);
}

} // namespace hibana
