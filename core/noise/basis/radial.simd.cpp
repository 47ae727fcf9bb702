// A ramp from 1 at the picture's centre to -1 at the middle of each edge, and level beyond.
#include "core/noise/basis/pattern.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

struct RadialPattern : Pattern {
    HWY_INLINE Floats value(const LatticePoint& point) const {
        return 1.0f - minimum(length_of(from_centre(point, 0), from_centre(point, 1)), splat(1)) * 2.0f;
    }
};

constexpr std::string_view radial_glsl = R"glsl(
float @_basis($_Point point, uint key) {
    return 1.0 - 2.0 * min(length($_from_centre(point)), 1.0);
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis radial_basis{
    .planar = true,
    .spans_picture = true,
    .cost = 2,
    .in_2d = noise::pattern_kernels<noise::RadialPattern>(),
};

constinit const std::string_view radial_glsl = noise::radial_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
