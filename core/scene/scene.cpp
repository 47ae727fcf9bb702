#include "core/scene/scene.hpp"

#include "core/scene/budget.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace hibana {
namespace {

// Effects are shared between threads this many at a time. One with more particles than that splits its own work.
constexpr uint32_t effects_per_task = 4;
constexpr uint32_t most_particles_in_a_task = 4 * slots_per_task;

constexpr uint32_t most_events_of_one_effect = 256;
constexpr double longest_scaled_update = 3600;

uint32_t count_particles(const Simulation& simulation) {
    uint32_t alive = 0;
    for (const Emitter& emitter : simulation.emitters()) alive += emitter.state.alive;
    return alive;
}

// Once its first particles have died, such an effect looks the same whenever it wakes.
bool is_steady(const Simulation& simulation) {
    const Program& program = simulation.program();
    return program.endless && !simulation.state().stopped() && !simulation.state().moved &&
           simulation.state().clock >= preset_time(std::min(program.longest_life, 5.0f)) && simulation.time() > 0;
}

} // namespace

EffectScene::EffectScene(const hibana_scene_options& options, const Host& host)
    : conventions(static_cast<hibana_up>(options.up), options.left_handed != 0, options.units_per_meter),
      world(conventions), host_(host), flags_(options.flags), max_playing_(options.max_playing),
      event_capacity_(options.event_capacity) {
    state.time_scales.fill(1);
}

void EffectScene::connect(PlayingEffect& effect) const {
    effect.simulation().set_world(&world.world());
    effect.simulation().record_events(effect.settings.event_kinds,
                                      std::min(event_capacity_, most_events_of_one_effect));
}

hibana_handle EffectScene::play(const std::shared_ptr<const LatestAsset>& effect, const Transform& transform,
                                const hibana_play_options& options) {
    if (playing.size() >= max_playing_) return 0;
    const hibana_handle handle = state.last_handle + 1;
    if (options.event_kinds != 0) events_.reserve(event_capacity_);
    PlayingEffect made{{handle, options.layer, options.event_kinds, options.priority, options.sort_layer,
                        options.sort_bias / conventions.units, 1},
                       pools.take(effect)};
    connect(made);
    Simulation& simulation = made.simulation();
    simulation.set_world_shift(state.shifted);
    simulation.teleport(transform);
    simulation.restart(options.vary ? options.seed + mix32(static_cast<uint32_t>(handle - 1)) : options.seed);
    if (eye_) made.distance = glm::distance(*eye_, transform.origin);
    playing.push_back(std::move(made));
    return state.last_handle = handle;
}

PlayingEffect* EffectScene::find(hibana_handle handle) {
    const auto found = std::partition_point(
        playing.begin(), playing.end(), [&](const PlayingEffect& effect) { return effect.settings.handle < handle; });
    return found != playing.end() && found->settings.handle == handle ? &*found : nullptr;
}

bool EffectScene::remove(hibana_handle handle) {
    PlayingEffect* const effect = find(handle);
    if (!effect) return world.remove(handle);
    pools.give_back(std::move(effect->instance));
    playing.erase(playing.begin() + (effect - playing.data()));
    return true;
}

void EffectScene::update(double seconds) {
    for (const PlayingEffect& effect : playing) effect.instance->change_asset(effect.instance->latest->asset);
    apply_cameras();
    share_budget(playing, state.budget, seconds);
    update_effects(seconds);
    gather_events();
    for (PlayingEffect& effect : playing)
        if (effect.alive == 0 && effect.simulation().finished()) pools.give_back(std::move(effect.instance));
    std::erase_if(playing, [](const PlayingEffect& effect) { return !effect.instance; });
    pools.free_unused();
}

// Several updates in a row go by the cameras before the first.
void EffectScene::apply_cameras() {
    for (PlayingEffect& effect : playing) {
        if ((flags_ & HIBANA_SCENE_LOD) && effect.distance != FLT_MAX)
            effect.simulation().set_distance(effect.distance);
        if (flags_ & HIBANA_SCENE_SLEEP)
            effect.sleeping = (built_ ? !effect.seen : effect.sleeping) && is_steady(effect.simulation());
        effect.distance = FLT_MAX;
        effect.seen = false;
    }
    built_ = false;
}

void EffectScene::update_effects(double seconds) {
    const auto advance = [&](PlayingEffect& effect, bool with_threads) {
        Simulation& simulation = effect.simulation();
        const uint32_t layer = effect.settings.layer;
        if (effect.sleeping || (state.paused >> layer & 1)) return simulation.clear_events();
        const double scale = std::max(simulation.instance().time_scale(), 1.0);
        simulation.update(std::min(seconds * state.time_scales[layer], longest_scaled_update / scale), with_threads);
        effect.bounds_age += effect.bounds_age != UINT32_MAX;
    };
    const auto is_large = [](const PlayingEffect& effect) { return effect.alive > most_particles_in_a_task; };
    const auto count = static_cast<uint32_t>(playing.size());
    host_.for_each((count + effects_per_task - 1) / effects_per_task, [&](uint32_t task) {
        for (uint32_t i = task * effects_per_task; i < std::min((task + 1) * effects_per_task, count); ++i)
            if (!is_large(playing[i])) advance(playing[i], false);
    });
    for (PlayingEffect& effect : playing) {
        if (is_large(effect)) advance(effect, true);
        effect.alive = count_particles(effect.simulation());
    }
}

void EffectScene::gather_events() {
    events_.clear();
    events_dropped_ = 0;
    const glm::mat3& to_game = world.world().to_game;
    const auto convert = [](const glm::mat3& by, float(&vector)[3]) {
        const glm::vec3 converted = by * glm::vec3(vector[0], vector[1], vector[2]);
        for (int axis = 0; axis < 3; ++axis) vector[axis] = converted[axis];
    };
    for (const PlayingEffect& effect : playing) {
        if (effect.settings.event_kinds == 0) continue;
        const EventLog& log = effect.simulation().instance().events;
        const size_t kept = std::min<size_t>(log.all().size(), event_capacity_ - events_.size());
        events_dropped_ += log.dropped() + static_cast<uint32_t>(log.all().size() - kept);
        for (hibana_event event : log.all().first(kept)) {
            convert(to_game, event.position);
            convert(to_game, event.velocity);
            convert(conventions.turn, event.normal);
            events_.push_back({effect.settings.handle, event});
        }
    }
}

void EffectScene::shift(const glm::vec3& by) {
    state.shifted += by;
    world.shift(by);
    if (eye_) *eye_ += by;
    for (PlayingEffect& effect : playing) {
        effect.simulation().shift_world(by);
        effect.bounds_age = UINT32_MAX;
    }
}

void EffectScene::set_budget(uint32_t particles) {
    state.budget = particles;
    if (particles > 0) return;
    for (PlayingEffect& effect : playing) effect.simulation().set_density(effect.settings.mean_density = 1);
}

bool EffectScene::build(BatchList& list, const Camera& camera, const hibana_view_options& options) {
    const glm::mat4 view_projection = camera.projection * camera.view;
    const glm::vec3 towards_camera(camera.view[0][2], camera.view[1][2], camera.view[2][2]);
    const glm::vec3 eye = eye_.emplace(Transform{glm::mat3(camera.view), camera.view[3]}.inverse().limited().origin);
    const float farthest = options.max_distance > 0 ? options.max_distance / conventions.units : FLT_MAX;
    built_ = true;

    order_.clear();
    for (PlayingEffect& effect : playing) {
        const SharedState& placed = effect.simulation().state();
        const SceneDesc& desc = effect.desc().scene;
        const glm::vec3& origin = placed.host_transform.origin;
        const float distance = glm::distance(eye, origin);
        effect.distance = std::min(effect.distance, distance);
        effect.drawn = false;
        if (!((options.layers & ~state.hidden) >> effect.settings.layer & 1) || distance > farthest ||
            (desc.max_distance > 0 && distance > desc.max_distance * placed.scale))
            continue;
        const std::optional<TileRect> tiles = find_on_screen(effect, view_projection);
        if (!tiles) continue;
        effect.drawn = effect.seen = true;
        const float depth =
            glm::dot(eye - origin, towards_camera) - effect.settings.sort_bias - desc.sort_bias * placed.scale;
        order_.add({effect.instance.get(), *tiles, effect.settings.sort_layer + desc.sort_layer, depth,
                    effect.settings.handle});
    }
    order_.fill(list, options.max_batches);
    return list.build(towards_camera, &host_);
}

hibana_scene_stats EffectScene::stats(const LatestAsset* of) const {
    hibana_scene_stats stats{.least_density = 1, .events_dropped = events_dropped_};
    for (const PlayingEffect& effect : playing) {
        if (of && effect.instance->latest.get() != of) continue;
        const Simulation& simulation = effect.simulation();
        ++stats.playing;
        stats.sleeping += effect.sleeping;
        stats.drawn += effect.drawn;
        stats.particles += count_particles(simulation);
        stats.bytes += simulation.bytes();
        stats.least_density =
            std::min(stats.least_density, simulation.state().density * simulation.instance().lod_density());
    }
    pools.count(of, stats);
    return stats;
}

} // namespace hibana
