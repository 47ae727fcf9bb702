// A plane's samples as pixels for the screen. Exports have exact colours of their own; these are quicker.
#pragma once

#include "app/common/image.hpp"
#include "app/preview/plane_sampler.hpp"

namespace hibana {

enum class PlaneView : uint8_t { color, height, normal, lit };

struct PlaneLook {
    PlaneView view = PlaneView::color;
    float strength = 0.5f;        // how many cells high a value of 1 stands, as in an exported normal map
    glm::vec2 light{-0.6f, 0.6f}; // where it comes from: right and up, with the rest of length 1 towards the viewer

    bool operator==(const PlaneLook&) const = default;
};

// Through the field's gradient; or, with `Levels::peak` and no gradient, as stretched grey levels.
Image plane_image(const PlaneSamples& samples, const Gradient& gradient, Levels levels);

// `extent` is what the samples cover, in cells.
Image plane_image(const PlaneSamples& samples, const Gradient& gradient, Levels levels, const PlaneLook& look,
                  glm::dvec2 extent);

} // namespace hibana
