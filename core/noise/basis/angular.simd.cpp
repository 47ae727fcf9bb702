// A ramp from -1 to 1, clockwise round the picture's centre from the top. `speed` turns it.
#include "core/noise/basis/angle.hpp"
#include "core/noise/basis/pattern.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

struct AngularPattern : Pattern {
    HWY_INLINE Floats value(const LatticePoint& point) const {
        const Floats turns = turns_from_top(df, from_centre(point, 0), from_centre(point, 1));
        return fraction_of(turns - on.phase) * 2.0f - 1.0f;
    }
};

constexpr std::string_view angular_glsl = R"glsl(
float @_basis($_Point point, uint key) {
    return 2.0 * fract($_turns_from_top($_from_centre(point)) - <phase>) - 1.0;
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis angular_basis{
    .keys = " speed ",
    .planar = true,
    .spans_picture = true,
    .tiling = NoiseBasis::Tiling::impossible,
    .cost = 2,
    .in_2d = noise::pattern_kernels<noise::AngularPattern>(),
};

constinit const std::string_view angular_glsl = noise::angular_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
