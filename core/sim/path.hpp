#pragma once

#include "core/desc/motion_desc.hpp"

namespace hibana {

// A path as one curve for each axis, over the share of its length that has been covered.
struct Path {
    bool used = false;
    CurveRamp ease;
    std::array<CurveRamp, 3> axes;

    Path() = default;
    explicit Path(const PathDesc& desc);

    glm::vec3 at(float share) const { return {axes[0].at(share), axes[1].at(share), axes[2].at(share)}; }
};

} // namespace hibana
