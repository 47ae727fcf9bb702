// Lines that show where a mesh or image shape has its births, for gizmos.
#pragma once

#include <glm/vec3.hpp>
#include <hibana/hibana.hpp>

#include <array>
#include <map>

namespace hibana {

// In the mesh's or image's own space, and a few thousand at most.
using SourceOutline = std::vector<std::array<glm::vec3, 2>>;
using SourceOutlines = std::map<std::string, SourceOutline>; // by emitter

SourceOutlines source_outlines(const Effect& effect);

} // namespace hibana
