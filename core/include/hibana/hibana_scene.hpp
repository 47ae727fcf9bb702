// An owning C++17 wrapper over <hibana/hibana_scene.h>, in the manner of <hibana/hibana.hpp>.
#pragma once

#include <hibana/hibana.hpp>
#include <hibana/hibana_scene.h>

namespace hibana {

template <class Options>
Options initialised_by(void (*init)(Options*, size_t)) {
    Options options;
    init(&options, sizeof options);
    return options;
}

inline hibana_scene_options default_scene_options() { return initialised_by(hibana_scene_options_init); }
inline hibana_play_options default_play_options() { return initialised_by(hibana_play_options_init); }
inline hibana_view_options default_view_options() { return initialised_by(hibana_view_options_init); }
inline hibana_collider default_collider() { return initialised_by(hibana_collider_init); }
inline hibana_force default_force() { return initialised_by(hibana_force_init); }

class Scene : public Handle<hibana_scene, hibana_scene_destroy> {
public:
    explicit Scene(const hibana_scene_options* options = nullptr) {
        adopt([&](hibana_scene** made) { return hibana_scene_create(options, made); });
    }

    hibana_status update(double seconds) { return hibana_scene_update(get(), seconds); }
    hibana_status set_paused(uint32_t layers, bool paused) {
        return hibana_scene_set_paused(get(), layers, paused ? 1 : 0);
    }
    hibana_status set_time_scale(uint32_t layers, float scale) {
        return hibana_scene_set_time_scale(get(), layers, scale);
    }
    hibana_status set_visible(uint32_t layers, bool visible) {
        return hibana_scene_set_visible(get(), layers, visible ? 1 : 0);
    }
    hibana_status set_budget(uint32_t particles) { return hibana_scene_set_budget(get(), particles); }
    hibana_status shift(const glm::vec3& by) { return hibana_scene_shift(get(), by.x, by.y, by.z); }
    hibana_status reserve(const Effect& effect, uint32_t count) {
        return hibana_scene_reserve(get(), effect.get(), count);
    }

    // These return 0 on failure.
    hibana_handle play(const Effect& effect, const glm::mat4& transform = glm::mat4(1),
                       const hibana_play_options* options = nullptr) {
        hibana_handle handle = 0;
        hibana_scene_play(get(), effect.get(), &transform[0].x, options, &handle);
        return handle;
    }
    hibana_handle play(const Effect& effect, const glm::vec3& at, const hibana_play_options* options = nullptr) {
        glm::mat4 transform(1);
        transform[3] = glm::vec4(at, 1);
        return play(effect, transform, options);
    }
    hibana_handle add(const hibana_collider& collider, const glm::mat4& transform = glm::mat4(1)) {
        hibana_handle handle = 0;
        hibana_scene_add_collider(get(), &collider, &transform[0].x, &handle);
        return handle;
    }
    hibana_handle add(const hibana_force& force, const glm::mat4& transform = glm::mat4(1)) {
        hibana_handle handle = 0;
        hibana_scene_add_force(get(), &force, &transform[0].x, &handle);
        return handle;
    }

    bool playing(hibana_handle handle) const { return hibana_scene_playing(get(), handle) != 0; }
    hibana_status stop(hibana_handle handle) { return hibana_scene_stop(get(), handle); }
    hibana_status remove(hibana_handle handle) { return hibana_scene_remove(get(), handle); }
    hibana_status teleport(hibana_handle handle, const glm::mat4& matrix) {
        return hibana_scene_teleport(get(), handle, &matrix[0].x);
    }
    hibana_status set_transform(hibana_handle handle, const glm::mat4& matrix) {
        return hibana_scene_set_transform(get(), handle, &matrix[0].x);
    }
    hibana_status set_position(hibana_handle handle, const glm::vec3& at) {
        return hibana_scene_set_position(get(), handle, at.x, at.y, at.z);
    }
    hibana_status set_point(hibana_handle handle, const char* name, const glm::vec3& at) {
        return hibana_scene_set_point(get(), handle, name, at.x, at.y, at.z);
    }
    hibana_status set_ray_caster(hibana_ray_caster caster, void* user) {
        return hibana_scene_set_ray_caster(get(), caster, user);
    }

    // Borrowed, so use it at once: scene.instance(handle).set_tint({1, 0, 0}).
    Instance instance(hibana_handle handle) { return Instance(hibana_scene_instance(get(), handle)); }

    hibana_status build(DrawList& list, const glm::mat4& view, const glm::mat4& projection, hibana_frame& frame,
                        const hibana_view_options* options = nullptr) {
        const hibana_status status =
            hibana_scene_build(get(), list.get(), &view[0].x, &projection[0].x, options, &frame, sizeof frame);
        list.size_ = status == HIBANA_OK ? frame.batch_count : 0;
        return status;
    }

    std::vector<hibana_scene_event> events() const {
        uint32_t count = 0;
        hibana_scene_events(get(), nullptr, sizeof(hibana_scene_event), 0, &count);
        std::vector<hibana_scene_event> events(count);
        hibana_scene_events(get(), events.data(), sizeof(hibana_scene_event), count, &count);
        return events;
    }

    hibana_scene_stats stats(const hibana_effect* effect = nullptr) const {
        hibana_scene_stats stats{};
        hibana_scene_get_stats(get(), effect, &stats, sizeof stats);
        return stats;
    }

    uint64_t hash() const {
        uint64_t hash = 0;
        hibana_scene_hash(get(), &hash);
        return hash;
    }

    std::vector<std::byte> save() const {
        size_t size = 0;
        hibana_scene_save(get(), nullptr, 0, &size);
        std::vector<std::byte> state(size);
        hibana_scene_save(get(), state.data(), state.size(), &size);
        return state;
    }
    hibana_status restore(const std::vector<std::byte>& state) {
        return hibana_scene_restore(get(), state.data(), state.size());
    }
};

} // namespace hibana
