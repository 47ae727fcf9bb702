// An emitter's shape as lines, in the effect's space.
#pragma once

#include "app/preview/source_outline.hpp"
#include "core/base/transform.hpp"
#include "core/desc/emitter_desc.hpp"

#include <glm/mat3x3.hpp>

namespace hibana {

using Polyline = std::vector<glm::vec3>;

// From `first` towards `second`, which are at right angles and as long as the radius.
Polyline arc_path(const glm::vec3& centre, const glm::vec3& first, const glm::vec3& second, float degrees = 360);

// The shape's own axes, after its scale and rotation.
glm::mat3 shape_axes(const ShapeDesc& shape, bool flat);

std::vector<Polyline> shape_outline(const EmitterDesc& emitter, bool flat, const SourceOutlines& sources);

} // namespace hibana
