// The GLSL for one sum of octaves.
#pragma once

#include "app/export/shader/glsl_writer.hpp"
#include "core/noise/graph/noise_plan.hpp"

namespace hibana {

// Defines `float NAME(point p, float time, point push, uint channel)` for the plan's noise or its warp, at p * scale.
// A point is a vec3 if the plan has depth, and otherwise a vec2. Its helpers' names start with `function`.
void add_octave_sum(GlslWriter& writer, const std::string& function, const std::string& name, const NoisePlan& plan,
                    const OctaveSum& sum, const glm::dvec3& scale);

} // namespace hibana
