// Value noise: a level at each corner of a square lattice.
#include "core/noise/kernels/row_sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

template <int dimensions_>
struct ValueCorners : QuinticCorners {
    static constexpr int dimensions = dimensions_;
    static constexpr bool has_gradient = false;
    static constexpr bool has_level = true;

    HWY_INLINE ValueCorners(const OctaveSum& sum, const Lattice& lattice) : QuinticCorners(sum, lattice) {}

    static HWY_INLINE Floats level(Uints hashed) { return signed_to_float(hashed) * splat(lattice::per_int32); }

    static HWY_INLINE Corner corner(Uints x, Uints y, const HashTerms& z, const Weights& wz) {
        if constexpr (dimensions == 2) return {level(hash(x, y, splat_u32(0))), splat(0), splat(0)};
        return {blend(level(hash_split(x + y, z.own)), level(hash_split(x + y, z.after)), wz.level), splat(0),
                splat(0)};
    }
};

constexpr std::string_view value_glsl = R"glsl(
float @_basis($_Point point, uint key) {
    <vec> t = point.t;
    <vec> fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int i = 0; i < <corners>; ++i) {
[!3d]        ivec2 corner = ivec2(i & 1, i >> 1);
[3d]        ivec3 corner = ivec3(i & 1, (i >> 1) & 1, i >> 2);
        float level = float(int($_hash(point, corner, key))) / 2147483648.0;
        <vec> weight = mix(1.0 - fade, fade, <vec>(corner));
[!3d]        sum += level * weight.x * weight.y;
[3d]        sum += level * weight.x * weight.y * weight.z;
    }
    return sum;
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis value_basis{
    .keys = " seed dimensions octaves speed ",
    .zero_mean = true,
    .min_loop_cells = 2, // with one, a plane would be blended with itself and never change
    .in_2d = noise::row_kernels<noise::SquareLattice<noise::ValueCorners<2>>>(0.86),
    .in_3d = noise::row_kernels<noise::SquareLattice<noise::ValueCorners<3>>>(0.76),
};

constinit const std::string_view value_glsl = noise::value_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
