// One stripe for each cell across, and down as well when diagonal. `speed` moves them to the right.
#include "core/noise/basis/pattern.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

struct StripesPattern : Pattern {
    HWY_INLINE Floats value(const LatticePoint& point) const {
        const Floats across = settings.diagonal ? point.t[0] + point.t[1] : point.t[0];
        return wave_profile(settings.profile, settings.softness, across - on.phase);
    }
};

constexpr std::string_view stripes_glsl = R"glsl(
float @_basis($_Point point, uint key) {
[!diagonal]    return @_profile(point.t.x - <phase>);
[diagonal]    return @_profile(point.t.x + point.t.y - <phase>);
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis stripes_basis{
    .keys = " profile softness diagonal speed ",
    .planar = true,
    .cost = 2,
    .in_2d = noise::pattern_kernels<noise::StripesPattern>(),
};

constinit const std::string_view stripes_glsl = noise::stripes_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
