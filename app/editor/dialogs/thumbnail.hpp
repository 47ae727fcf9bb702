// A preset in small: its effect at the poster time, or else its first field or wave. It plays under the pointer.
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

    // Does no new work past the deadline. Returns whether it wants another frame.
    bool draw(SceneRenderer& renderer, const Area& area, Deadline deadline);

    const EffectDesc& effect() const { return effect_; }

private:
    bool update_scene(SceneRenderer& renderer, const Area& area, Deadline deadline);
    bool update_plane(const Box& box, Deadline deadline);

    EffectDesc effect_;
    BuildOptions build_;
    Worker& worker_;
    SceneView scene_{SceneView::thumbnail_slot};
    std::unique_ptr<Player> player_; // only while there is something to simulate
    PlaneSampler sampler_;
    Picture picture_;
    bool has_images_ = false;
    bool finished_ = false;
};

} // namespace hibana
