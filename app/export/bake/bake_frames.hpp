// Draws an effect's frames, with the renderer that the editor and games use.
#pragma once

#include "app/common/image.hpp"
#include "app/export/bake/bake_plan.hpp"

#include <glm/vec2.hpp>

namespace hibana {

struct BakedFrames {
    std::vector<Image> frames;
    glm::dvec2 pivot{0.5}; // the effect's origin, from (0, 0) at a frame's top left to (1, 1)
    bool loops = false;    // seen to be so: the frame after the last is the first again
    std::vector<std::string> warnings;
};

// Makes an OpenGL context of its own, so the calling thread must not have one.
BakedFrames bake_frames(const BakePlan& plan, const BakeSettings& settings, const ExportJob& job);

} // namespace hibana
