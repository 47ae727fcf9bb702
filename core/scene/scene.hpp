// Many playing effects in one game's world. hibana_scene.h describes each call; here all is in Hibana's space, and
// the arguments have been checked.
#pragma once

#include "core/scene/draw_order.hpp"
#include "core/scene/game_world.hpp"

namespace hibana {

class EffectScene {
public:
    // Saved as bytes, so it has no padding.
    struct State {
        hibana_handle last_handle = 0;
        glm::dvec3 shifted{0};
        uint32_t budget = 0;
        uint32_t paused = 0; // a bit for each layer, as in the next
        uint32_t hidden = 0;
        uint32_t unused = 0;
        std::array<float, 32> time_scales{};
    };

    EffectScene(const hibana_scene_options& options, const Host& host);
    EffectScene(const EffectScene&) = delete;
    EffectScene& operator=(const EffectScene&) = delete;

    // 0 when too many are playing.
    hibana_handle play(const std::shared_ptr<const LatestAsset>& effect, const Transform& transform,
                       const hibana_play_options& options);

    // A collider or a force; 0 when there are too many.
    template <class Object>
    hibana_handle add(const Object& object, const Transform& transform) {
        return world.add(state.last_handle + 1, object, transform) ? ++state.last_handle : 0;
    }

    PlayingEffect* find(hibana_handle handle);
    bool remove(hibana_handle handle);

    void update(double seconds);
    void shift(const glm::vec3& by);
    void set_budget(uint32_t particles);

    // False when a batch would be too large to count.
    bool build(BatchList& list, const Camera& camera, const hibana_view_options& options);

    std::span<const hibana_scene_event> events() const { return events_; }
    hibana_scene_stats stats(const LatestAsset* effect) const;

    // Makes an instance from the pools part of this scene's world, and lets it record these events.
    void connect(PlayingEffect& effect) const;

    const Conventions conventions;
    State state;
    GameWorld world;
    InstancePools pools;
    std::vector<PlayingEffect> playing;  // in rising order of handle
    std::vector<PlayingEffect> restored; // empty between calls; kept for its memory

private:
    void apply_cameras();
    void update_effects(double seconds);
    void gather_events();

    Host host_;
    uint32_t flags_;
    uint32_t max_playing_;
    uint32_t event_capacity_;
    std::vector<hibana_scene_event> events_;
    uint32_t events_dropped_ = 0;
    DrawOrder order_;
    std::optional<glm::vec3> eye_; // of the last camera
    bool built_ = false;           // since the last update
};

} // namespace hibana
