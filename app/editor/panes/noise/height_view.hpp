// A noise plane as lit hills.
#pragma once

#include "app/editor/widgets/widgets.hpp"
#include "app/preview/plane_sampler.hpp"

namespace hibana {

class HeightView {
public:
    static constexpr uint32_t samples_across = 96;

    // Dragging turns it, and the wheel zooms.
    void draw(const Area& canvas, const PlaneSamples& samples, const Gradient& gradient);

private:
    float turn_ = 0.55f; // radians
    float tilt_ = 0.62f;
    float zoom_ = 1;
};

} // namespace hibana
