// A stack of other fields. It has no kernels of its own: graph/compile.cpp turns it into steps.
#include "core/noise/basis/basis.hpp"

namespace hibana::HIBANA_TARGET {

constinit const NoiseBasis layers_basis{.keys = " dimensions layers ", .cost = 0};
constinit const std::string_view layers_glsl;

} // namespace hibana::HIBANA_TARGET
