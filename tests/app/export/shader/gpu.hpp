// Compiles exported GLSL and runs it.
#pragma once

#include "app/export/shader/shader.hpp"

#include <glm/vec4.hpp>

#include <vector>

namespace hibana::testing {

// The value of a vec4 expression for each input, which it knows as `vec4 at`. `source` stands between
// the #version line and main(). Throws std::runtime_error with the compiler's log. `image` is bound to the
// sampler f_n0_image.
std::vector<glm::vec4> run_on_gpu(ShaderDialect dialect, const std::string& source, const std::string& expression,
                                  const std::vector<glm::vec4>& inputs, const Pixels* image = nullptr);

} // namespace hibana::testing
