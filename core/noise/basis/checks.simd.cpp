// A chequerboard with one square for each cell, and 1 at the top left. A lattice cell holds two by two of them.
#include "core/noise/basis/pattern.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

struct ChecksPattern : Pattern {
    HWY_INLINE Floats value(const LatticePoint& point) const {
        return wave_profile(WaveProfile::square, settings.softness, point.t[0]) *
               wave_profile(WaveProfile::square, settings.softness, point.t[1]);
    }
};

constexpr std::string_view checks_glsl = R"glsl(
float @_basis($_Point point, uint key) {
    return @_square(point.t.x) * @_square(point.t.y);
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis checks_basis{
    .keys = " softness ",
    .planar = true,
    .cost = 2,
    .in_2d = noise::pattern_kernels<noise::ChecksPattern>({2, 2, 1}),
};

constinit const std::string_view checks_glsl = noise::checks_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
