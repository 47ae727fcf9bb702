#include "core/api/arguments.hpp"
#include "core/api/handles.hpp"
#include "core/scene/scene_snapshot.hpp"

using namespace hibana;

struct hibana_scene : EffectScene {
    using EffectScene::EffectScene;
};

namespace {

constexpr hibana_scene_options scene_defaults{.units_per_meter = 1, .max_playing = 4096, .event_capacity = 1024};
constexpr hibana_play_options play_defaults{.vary = 1};
constexpr hibana_collider collider_defaults{.radius = 1, .length = 1, .size = {1, 1, 1}};
constexpr hibana_view_options view_defaults{.layers = HIBANA_ALL_LAYERS, .max_batches = 128};

constexpr uint32_t most_playing = 1u << 20;
constexpr uint32_t most_heights_across = 8192;
constexpr float length_limit = 1e7f;

template <class Scene, class Body>
hibana_status with_scene(Scene* scene, const Body& body) {
    return scene ? guarded([&] { return body(*scene); }) : HIBANA_ERROR_ARGUMENT;
}

// Runs change(effect) once the arguments and the handle are known to be good.
template <class Change>
hibana_status with_effect(hibana_scene* scene, hibana_handle handle, bool valid, const Change& change) {
    return with_scene(scene, [&](EffectScene& effects) {
        if (!valid) return HIBANA_ERROR_ARGUMENT;
        PlayingEffect* const effect = effects.find(handle);
        if (!effect) return HIBANA_ERROR_NOT_FOUND;
        effect->sleeping = false;
        return change(*effect);
    });
}

// Runs make(transform), which returns a new handle or 0.
template <class Make>
hibana_status create_at(hibana_scene* scene, bool valid, const float* matrix, hibana_handle* handle, const Make& make) {
    if (handle) *handle = 0;
    return with_scene(scene, [&](const EffectScene& effects) {
        const std::optional<Transform> transform = matrix ? read_transform(matrix) : Transform{};
        if (!valid || !transform) return HIBANA_ERROR_ARGUMENT;
        const hibana_handle made = make(effects.conventions.transform(*transform));
        if (handle) *handle = made;
        return made ? HIBANA_OK : HIBANA_ERROR_LIMIT;
    });
}

hibana_status set_bits(hibana_scene* scene, uint32_t EffectScene::State::*member, uint32_t bits, bool on) {
    if (!scene) return HIBANA_ERROR_ARGUMENT;
    scene->state.*member = on ? scene->state.*member | bits : scene->state.*member & ~bits;
    return HIBANA_OK;
}

bool is_valid(const hibana_collider& collider) {
    if (collider.shape > HIBANA_COLLIDER_HEIGHT_FIELD ||
        !all_between({collider.radius, collider.length}, 0, length_limit) ||
        !all_between({collider.size[0], collider.size[1], collider.size[2]}, 1e-6f, length_limit))
        return false;
    if (collider.shape != HIBANA_COLLIDER_HEIGHT_FIELD) return true;
    return collider.heights && std::min(collider.columns, collider.rows) >= 2 &&
           std::max(collider.columns, collider.rows) <= most_heights_across &&
           std::all_of(collider.heights, collider.heights + size_t{collider.columns} * collider.rows,
                       [](float height) { return std::abs(height) <= length_limit; });
}

} // namespace

void hibana_scene_options_init(hibana_scene_options* options, size_t struct_size) {
    initialise(options, struct_size, scene_defaults);
}
void hibana_play_options_init(hibana_play_options* options, size_t struct_size) {
    initialise(options, struct_size, play_defaults);
}
void hibana_view_options_init(hibana_view_options* options, size_t struct_size) {
    initialise(options, struct_size, view_defaults);
}
void hibana_collider_init(hibana_collider* collider, size_t struct_size) {
    initialise(collider, struct_size, collider_defaults);
}
void hibana_force_init(hibana_force* force, size_t struct_size) { initialise(force, struct_size, {}); }

hibana_status hibana_scene_create(const hibana_scene_options* options, hibana_scene** scene) {
    if (scene) *scene = nullptr;
    if (!scene || !initialised(options)) return HIBANA_ERROR_ARGUMENT;
    const hibana_scene_options chosen = copy_in(options, scene_defaults);
    Host host;
    if (!read_host(chosen.host, host) || chosen.up > HIBANA_UP_MINUS_Y ||
        !all_between({chosen.units_per_meter}, 1e-3f, 1e4f))
        return HIBANA_ERROR_ARGUMENT;
    if (chosen.max_playing > most_playing || chosen.event_capacity > most_events) return HIBANA_ERROR_LIMIT;
    return guarded([&] {
        *scene = new hibana_scene(chosen, host);
        return HIBANA_OK;
    });
}

void hibana_scene_destroy(hibana_scene* scene) { delete scene; }

hibana_status hibana_scene_update(hibana_scene* scene, double seconds) {
    return with_scene(scene, [&](EffectScene& effects) {
        const hibana_status status = check_seconds(seconds);
        if (status == HIBANA_OK) effects.update(seconds);
        return status;
    });
}

hibana_status hibana_scene_set_paused(hibana_scene* scene, uint32_t layers, int paused) {
    return set_bits(scene, &EffectScene::State::paused, layers, paused != 0);
}

hibana_status hibana_scene_set_visible(hibana_scene* scene, uint32_t layers, int visible) {
    return set_bits(scene, &EffectScene::State::hidden, layers, visible == 0);
}

hibana_status hibana_scene_set_time_scale(hibana_scene* scene, uint32_t layers, float scale) {
    if (!scene || !all_between({scale}, 0, 100)) return HIBANA_ERROR_ARGUMENT;
    for (uint32_t layer = 0; layer < scene->state.time_scales.size(); ++layer)
        if (layers >> layer & 1) scene->state.time_scales[layer] = scale;
    return HIBANA_OK;
}

hibana_status hibana_scene_set_budget(hibana_scene* scene, uint32_t particles) {
    if (!scene) return HIBANA_ERROR_ARGUMENT;
    scene->set_budget(particles);
    return HIBANA_OK;
}

hibana_status hibana_scene_shift(hibana_scene* scene, float x, float y, float z) {
    return with_scene(scene, [&](EffectScene& effects) {
        if (!is_position(x, y, z)) return HIBANA_ERROR_ARGUMENT;
        effects.shift(effects.conventions.vector({x, y, z}));
        return HIBANA_OK;
    });
}

hibana_status hibana_scene_play(hibana_scene* scene, const hibana_effect* effect, const float transform[16],
                                const hibana_play_options* options, hibana_handle* handle) {
    hibana_play_options chosen = initialised(options) ? copy_in(options, play_defaults) : play_defaults;
    chosen.event_kinds &= known_event_kinds;
    const bool valid =
        effect && initialised(options) && chosen.layer < 32 &&
        all_between({chosen.sort_bias}, -position_limit, position_limit) &&
        all_between({static_cast<float>(chosen.priority), static_cast<float>(chosen.sort_layer)}, -1000, 1000);
    return create_at(scene, valid, transform, handle,
                     [&](const Transform& at) { return scene->play(effect->latest, at, chosen); });
}

hibana_status hibana_scene_reserve(hibana_scene* scene, const hibana_effect* effect, uint32_t count) {
    return with_scene(scene, [&](EffectScene& effects) {
        if (!effect) return HIBANA_ERROR_ARGUMENT;
        if (count > most_playing) return HIBANA_ERROR_LIMIT;
        effects.pools.reserve(effect->latest, count);
        return HIBANA_OK;
    });
}

int hibana_scene_playing(const hibana_scene* scene, hibana_handle handle) {
    return hibana_scene_instance(const_cast<hibana_scene*>(scene), handle) != nullptr;
}

hibana_instance* hibana_scene_instance(hibana_scene* scene, hibana_handle handle) {
    const PlayingEffect* const effect = scene ? scene->find(handle) : nullptr;
    return effect ? effect->instance.get() : nullptr;
}

hibana_status hibana_scene_stop(hibana_scene* scene, hibana_handle handle) {
    return with_effect(scene, handle, true,
                       [](PlayingEffect& effect) { return hibana_instance_stop(effect.instance.get()); });
}

hibana_status hibana_scene_set_position(hibana_scene* scene, hibana_handle handle, float x, float y, float z) {
    return with_effect(scene, handle, is_position(x, y, z), [&](PlayingEffect& effect) {
        Simulation& simulation = effect.simulation();
        simulation.move_to({simulation.state().host_transform.axes, scene->conventions.vector({x, y, z})});
        return HIBANA_OK;
    });
}

hibana_status hibana_scene_teleport(hibana_scene* scene, hibana_handle handle, const float matrix[16]) {
    const std::optional<Transform> transform = read_transform(matrix);
    return with_effect(scene, handle, transform.has_value(), [&](PlayingEffect& effect) {
        effect.simulation().teleport(scene->conventions.transform(*transform));
        effect.bounds_age = UINT32_MAX;
        return HIBANA_OK;
    });
}

hibana_status hibana_scene_set_point(hibana_scene* scene, hibana_handle handle, const char* name, float x, float y,
                                     float z) {
    return with_effect(scene, handle, is_position(x, y, z), [&](PlayingEffect& effect) {
        const glm::vec3 at = scene->conventions.vector({x, y, z});
        return hibana_instance_set_point(effect.instance.get(), name, at.x, at.y, at.z);
    });
}

hibana_status hibana_scene_set_transform(hibana_scene* scene, hibana_handle handle, const float matrix[16]) {
    return with_scene(scene, [&](EffectScene& effects) {
        const std::optional<Transform> given = read_transform(matrix);
        if (!given) return HIBANA_ERROR_ARGUMENT;
        const Transform transform = effects.conventions.transform(*given);
        PlayingEffect* const effect = effects.find(handle);
        if (!effect) return effects.world.move(handle, transform) ? HIBANA_OK : HIBANA_ERROR_NOT_FOUND;
        effect->simulation().move_to(transform);
        return HIBANA_OK;
    });
}

hibana_status hibana_scene_remove(hibana_scene* scene, hibana_handle handle) {
    return with_scene(
        scene, [&](EffectScene& effects) { return effects.remove(handle) ? HIBANA_OK : HIBANA_ERROR_NOT_FOUND; });
}

hibana_status hibana_scene_events(const hibana_scene* scene, hibana_scene_event* events, size_t struct_size,
                                  uint32_t capacity, uint32_t* count) {
    if (!scene || !count) return HIBANA_ERROR_ARGUMENT;
    ArrayOut out{events, struct_size, capacity};
    for (const hibana_scene_event& event : scene->events()) out.offer(event);
    *count = out.count;
    return HIBANA_OK;
}

hibana_status hibana_scene_add_collider(hibana_scene* scene, const hibana_collider* collider, const float transform[16],
                                        hibana_handle* handle) {
    const bool given = collider && initialised(collider);
    const hibana_collider chosen = copy_in(given ? collider : nullptr, collider_defaults);
    return create_at(scene, given && is_valid(chosen), transform, handle,
                     [&](const Transform& at) { return scene->add(chosen, at); });
}

hibana_status hibana_scene_add_force(hibana_scene* scene, const hibana_force* force, const float transform[16],
                                     hibana_handle* handle) {
    const bool given = force && initialised(force);
    const hibana_force chosen = copy_in(given ? force : nullptr, hibana_force{});
    const bool valid = given && chosen.kind <= HIBANA_FORCE_VORTEX && all_between({chosen.radius}, 0, length_limit) &&
                       all_between({chosen.vector[0], chosen.vector[1], chosen.vector[2], chosen.strength},
                                   -length_limit, length_limit);
    return create_at(scene, valid, transform, handle, [&](const Transform& at) { return scene->add(chosen, at); });
}

hibana_status hibana_scene_set_ray_caster(hibana_scene* scene, hibana_ray_caster caster, void* user) {
    if (!scene) return HIBANA_ERROR_ARGUMENT;
    scene->world.set_ray_caster(caster, user);
    return HIBANA_OK;
}

hibana_status hibana_scene_build(hibana_scene* scene, hibana_draw_list* list, const float view[16],
                                 const float projection[16], const hibana_view_options* options, hibana_frame* frame,
                                 size_t struct_size) {
    if (list) list->list.clear();
    const hibana_status status = with_scene(scene, [&](EffectScene& effects) {
        const std::optional<glm::mat4> game_view = read_matrix(view), game_projection = read_matrix(projection);
        if (!list || !frame || !game_view || !game_projection || !initialised(options)) return HIBANA_ERROR_ARGUMENT;
        const hibana_view_options chosen = copy_in(options, view_defaults);
        if (!(chosen.max_distance >= 0)) return HIBANA_ERROR_ARGUMENT;
        const Camera camera = effects.conventions.camera({*game_view, *game_projection});
        if (!effects.build(list->list, camera, chosen)) return HIBANA_ERROR_LIMIT;

        hibana_frame made{.batch_count = static_cast<uint32_t>(list->list.batches().size())};
        copy_out(made.view, sizeof made.view, camera.view);
        copy_out(made.projection, sizeof made.projection, camera.projection);
        copy_out(made.to_game, sizeof made.to_game, glm::mat4(effects.world.world().to_game));
        copy_out(frame, struct_size, made);
        return HIBANA_OK;
    });
    if (list && status != HIBANA_OK) list->list.clear();
    return status;
}

hibana_status hibana_scene_get_stats(const hibana_scene* scene, const hibana_effect* effect, hibana_scene_stats* stats,
                                     size_t struct_size) {
    return with_scene(scene, [&](const EffectScene& effects) {
        if (!stats) return HIBANA_ERROR_ARGUMENT;
        copy_out(stats, struct_size, effects.stats(effect ? effect->latest.get() : nullptr));
        return HIBANA_OK;
    });
}

hibana_status hibana_scene_hash(const hibana_scene* scene, uint64_t* hash) {
    return with_scene(scene, [&](const EffectScene& effects) {
        if (!hash) return HIBANA_ERROR_ARGUMENT;
        *hash = hash_scene(effects);
        return HIBANA_OK;
    });
}

hibana_status hibana_scene_save(const hibana_scene* scene, void* buffer, size_t capacity, size_t* size) {
    if (!scene || !size) return HIBANA_ERROR_ARGUMENT;
    *size = save_scene(*scene, nullptr);
    if (buffer && capacity < *size) return HIBANA_ERROR_BUFFER;
    if (buffer) save_scene(*scene, static_cast<std::byte*>(buffer));
    return HIBANA_OK;
}

hibana_status hibana_scene_restore(hibana_scene* scene, const void* buffer, size_t size) {
    return with_scene(scene, [&](EffectScene& effects) {
        if (!buffer) return HIBANA_ERROR_ARGUMENT;
        return restore_scene(effects, {static_cast<const std::byte*>(buffer), size}) ? HIBANA_OK : HIBANA_ERROR_STATE;
    });
}
