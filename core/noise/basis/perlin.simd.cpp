// The type "perlin". perlin.hpp has its formula.
#include "core/noise/basis/perlin.hpp"
#include "core/noise/kernels/row_sweep.hpp"

namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

constexpr std::string_view perlin_glsl = R"glsl(
float @_basis($_Point point, uint key) {
    <vec> t = point.t;
    <vec> fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int i = 0; i < <corners>; ++i) {
[!3d]        ivec2 corner = ivec2(i & 1, i >> 1);
[3d]        ivec3 corner = ivec3(i & 1, (i >> 1) & 1, i >> 2);
        float level = dot($_gradient($_hash(point, corner, key)), t - <vec>(corner));
        <vec> weight = mix(1.0 - fade, fade, <vec>(corner));
[!3d]        sum += level * weight.x * weight.y;
[3d]        sum += level * weight.x * weight.y * weight.z;
    }
    return sum;
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis perlin_basis{
    .keys = " seed dimensions octaves speed ",
    .zero_mean = true,
    .gradient_at_corners = true,
    .min_loop_cells = 2, // with one, a plane would be blended with itself and hardly change
    .in_2d = noise::row_kernels<noise::Perlin<2>>(0.885),
    .in_3d = noise::row_kernels<noise::Perlin<3>>(0.72),
    .fbm = {noise::perlin_point_kernel, noise::add_perlin_values, noise::add_perlin_curl},
};

constinit const std::string_view perlin_glsl = noise::perlin_glsl;

} // namespace hibana::HIBANA_TARGET
