#pragma once

#include "core/desc/effect_desc.hpp"

#include <glm/mat4x4.hpp>

namespace hibana {

// Finite for any valid camera, also one that looks straight down or sits on its target.
glm::mat4 view_matrix(const CameraDesc& camera);

// The near and far planes follow the distance to the target, so effects of any scale fit.
glm::mat4 projection_matrix(const CameraDesc& camera, float aspect);

} // namespace hibana
