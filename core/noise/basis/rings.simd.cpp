// Rings round the picture's centre, one cell apart. `speed` moves them outwards.
#include "core/noise/basis/pattern.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

struct RingsPattern : Pattern {
    HWY_INLINE Floats value(const LatticePoint& point) const {
        const Floats distance =
            length_of(from_centre(point, 0) * (settings.cells.x / 2), from_centre(point, 1) * (settings.cells.y / 2));
        return wave_profile(settings.profile, settings.softness, distance - on.phase);
    }
};

constexpr std::string_view rings_glsl = R"glsl(
float @_basis($_Point point, uint key) {
    return @_profile(length($_from_centre(point) * <cells> * 0.5) - <phase>);
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis rings_basis{
    .keys = " profile softness speed ",
    .planar = true,
    .spans_picture = true,
    .cost = 2,
    .in_2d = noise::pattern_kernels<noise::RingsPattern>(),
};

constinit const std::string_view rings_glsl = noise::rings_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
