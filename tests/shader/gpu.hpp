// Compiles exported GLSL and runs it.
#pragma once

#include "app/export/shader/shader.hpp"

#include <glm/vec4.hpp>

#include <vector>

namespace hibana::testing {

// The value of a vec4 expression for each input, which it knows as `vec4 at`. `source` stands between
// the #version line and main(). Throws std::runtime_error with the compiler's log.
std::vector<glm::vec4> run_on_gpu(ShaderDialect dialect, const std::string& source, const std::string& expression,
                                  const std::vector<glm::vec4>& inputs);

} // namespace hibana::testing
