// Finds a view that holds all of an effect in all its frames, and little else.
#pragma once

#include "app/export/bake/bake_plan.hpp"
#include "app/preview/scene_renderer.hpp"

#include <glm/vec2.hpp>

namespace hibana {

// A camera, and the part of its picture that fills a frame.
struct Shot {
    CameraDesc camera;
    glm::mat4 projection{1};

    // Where the effect's origin falls, from (0, 0) at the frame's top left to (1, 1).
    glm::dvec2 pivot() const;
};

// With automatic framing: ever wider shots, of which the first all but surely holds everything. The
// camera keeps its direction, and backs away if the effect surrounds it. Otherwise: the preview camera.
std::vector<Shot> find_shots(const BakePlan& plan, const BakeSettings& settings, SceneRenderer& renderer,
                             const ExportJob& job);

// Draws one picture, or throws.
Image draw_shot(SceneRenderer& renderer, const BakePlayer& player, PreviewDesc preview, const Shot& shot,
                SceneOptions options);

} // namespace hibana
