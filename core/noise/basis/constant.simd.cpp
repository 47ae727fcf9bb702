// The same value everywhere.
#include "core/noise/basis/pattern.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

struct ConstantPattern : Pattern {
    HWY_INLINE Floats value(const LatticePoint&) const { return splat(settings.value); }
};

constexpr std::string_view constant_glsl = R"glsl(
float @_basis($_Point point, uint key) {
    return <value>;
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis constant_basis{
    .keys = " value ",
    .planar = true,
    .spans_picture = true,
    .tiling = NoiseBasis::Tiling::always,
    .cost = 2,
    .in_2d = noise::pattern_kernels<noise::ConstantPattern>(),
};

constinit const std::string_view constant_glsl = noise::constant_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
