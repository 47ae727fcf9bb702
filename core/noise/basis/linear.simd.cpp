// A ramp from -1 at the picture's left edge to 1 at its right, and level beyond.
#include "core/noise/basis/pattern.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

struct LinearPattern : Pattern {
    HWY_INLINE Floats value(const LatticePoint& point) const {
        return minimum(maximum(from_centre(point, 0), splat(-1)), splat(1));
    }
};

constexpr std::string_view linear_glsl = R"glsl(
float @_basis($_Point point, uint key) {
    return clamp($_from_centre(point).x, -1.0, 1.0);
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis linear_basis{
    .planar = true,
    .spans_picture = true,
    .tiling = NoiseBasis::Tiling::impossible,
    .cost = 2,
    .in_2d = noise::pattern_kernels<noise::LinearPattern>(),
};

constinit const std::string_view linear_glsl = noise::linear_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
