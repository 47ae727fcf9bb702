#include "core/scene/budget.hpp"

#include <algorithm>

namespace hibana {
namespace {

int priority_of(const PlayingEffect& effect) { return effect.settings.priority + effect.desc().scene.priority; }

// What the emitter's own schedule is about to keep alive, before there is anything to measure.
float expected_particles(const Emitter& emitter, bool started) {
    const EmitterDesc& desc = *emitter.program->desc;
    if (emitter.program->has_parent() || (started && !emitter.state.emitting)) return 0;
    const float life = std::max((desc.lifetime.min + desc.lifetime.max) / 2, 0.0f);
    float expected = desc.rate * (desc.duration > 0 && !desc.loop ? std::min(life, desc.duration) : life);
    if (!started)
        for (const BurstDesc& burst : desc.bursts) expected += static_cast<float>(burst.count);
    return std::min(expected, static_cast<float>(emitter.program->capacity));
}

// Sets the demand, and returns the particles that no thinning would remove.
float measure_demand(PlayingEffect& effect, double seconds) {
    const InstanceState& instance = effect.simulation().instance();
    float fixed = 0, life = seconds_per_tick;
    effect.demand = 0;
    for (const Emitter& emitter : instance.emitters) {
        const auto alive = static_cast<float>(emitter.state.alive);
        if (!emitter.program->thins || effect.sleeping) {
            fixed += alive;
            continue;
        }
        const float expected =
            expected_particles(emitter, instance.shared.started) * instance.lod_density(*emitter.program);
        effect.demand += std::max(expected, alive / std::max(effect.settings.mean_density, 0.01f));
        if (alive > 0) life = std::max(life, emitter.program->longest_life);
    }
    float& mean = effect.settings.mean_density;
    mean += (instance.shared.density - mean) * std::min(static_cast<float>(seconds) / life, 1.0f);
    return fixed;
}

} // namespace

void share_budget(std::span<PlayingEffect> effects, uint32_t budget, double seconds) {
    if (budget == 0) return;
    auto room = static_cast<float>(budget);
    int priority = INT32_MIN;
    for (PlayingEffect& effect : effects) {
        room -= measure_demand(effect, seconds);
        priority = std::max(priority, priority_of(effect));
    }
    while (priority != INT32_MIN) {
        float demand = 0;
        int next = INT32_MIN;
        for (const PlayingEffect& effect : effects) {
            if (priority_of(effect) == priority) demand += effect.demand;
            else if (priority_of(effect) < priority) next = std::max(next, priority_of(effect));
        }
        const float density = demand <= room ? 1 : std::max(room, 0.0f) / std::max(demand, 1.0f);
        for (PlayingEffect& effect : effects) {
            if (priority_of(effect) != priority) continue;
            effect.simulation().set_density(density);
            if (!effect.simulation().state().started) effect.settings.mean_density = density;
        }
        room -= demand;
        priority = next;
    }
}

} // namespace hibana
