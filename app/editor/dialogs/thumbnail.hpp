// A preset in small: its effect at the poster time, or else its first field or wave.
#pragma once

#include "app/editor/panes/scene/scene_view.hpp"
#include "app/editor/widgets/picture.hpp"
#include "app/editor/widgets/widgets.hpp"

#include <memory>

namespace hibana {

class Thumbnail {
public:
    Thumbnail(EffectDesc effect, BuildOptions build, Worker& worker)
        : effect_(std::move(effect)), build_(std::move(build)), worker_(worker) {}

    // Plays under the pointer, or with `always_plays` whenever it is in view. Past the deadline, only the one under the
    // pointer does new work. True while its first picture is still to come, or it plays for the pointer alone.
    bool draw(SceneRenderer& renderer, const Area& area, Deadline deadline, bool always_plays = false);

    // Frees the instance, and keeps the picture.
    void rest();

    const EffectDesc& effect() const { return effect_; }
    bool has_picture() const { return finished_; }

private:
    void play_on();
    bool update_scene(SceneRenderer& renderer, const Box& box, bool plays, Deadline deadline);
    bool update_plane(const Box& box, Deadline deadline);

    EffectDesc effect_;
    BuildOptions build_;
    Worker& worker_;
    SceneView scene_{SceneView::thumbnail_slot};
    std::unique_ptr<Player> player_; // only while there is something to simulate
    PlaneSampler sampler_;
    Picture picture_;
    double played_until_ = 0; // by ImGui's clock, as is the next
    std::optional<double> replay_at_;
    bool is_current_ = false; // the picture shows the player's time
    bool has_images_ = false;
    bool finished_ = false;
};

} // namespace hibana
