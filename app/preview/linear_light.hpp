// For previews that blend in linear light: the stage's colours going in, and the picture coming out.
#pragma once

#include "app/preview/gl_objects.hpp"
#include "app/preview/scene_renderer.hpp"

#include <vector>

namespace hibana {

PreviewDesc in_linear_light(PreviewDesc preview);
std::vector<SceneLine> in_linear_light(std::span<const SceneLine> lines);

class SrgbEncoder {
public:
    SrgbEncoder();

    // Clips what is brighter than white. `picture` takes the size of `light`, and is left bound.
    void encode(const RenderTarget& light, RenderTarget& picture) const;

private:
    GlProgram program_;
};

} // namespace hibana
