// A disc or a regular polygon at the picture's centre: 1 inside, fading to -1 at its edge. One corner points up.
#include "core/base/math.hpp"
#include "core/noise/basis/pattern.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

struct ShapePattern : Pattern {
    SinCos half = sin_cos_turns(0.5 / HWY_MAX(settings.sides, 3)); // half the angle from one corner to the next

    // The radius of the disc or polygon whose edge passes through the point.
    HWY_INLINE Floats radius_through(Floats x, Floats y) const {
        if (settings.sides < 3) return length_of(x, y);
        // The sides mirror about the vertical, so those on the right are enough.
        const SinCos step{2 * half.sin * half.cos, half.cos * half.cos - half.sin * half.sin};
        SinCos normal = half;
        Floats radius = splat(0);
        for (int side = 0; 2 * side < settings.sides; ++side) {
            radius = maximum(hn::Abs(x) * static_cast<float>(normal.sin / half.cos) -
                                 y * static_cast<float>(normal.cos / half.cos),
                             radius);
            normal = {normal.sin * step.cos + normal.cos * step.sin, normal.cos * step.cos - normal.sin * step.sin};
        }
        return radius;
    }

    HWY_INLINE Floats value(const LatticePoint& point) const {
        const Floats inside =
            1.0f - radius_through(from_centre(point, 0), from_centre(point, 1)) * (1 / settings.radius);
        const Floats u = saturate(inside * (1 / HWY_MAX(settings.feather, 1e-6f)));
        return u * u * (6.0f - u * 4.0f) - 1.0f;
    }
};

constexpr std::string_view shape_glsl = R"glsl(
float @_basis($_Point point, uint key) {
    const int sides = <sides>;
    vec2 d = $_from_centre(point);
    float radius = sides < 3 ? length(d) : 0.0;
    for (int side = 0; sides >= 3 && 2 * side < sides; ++side) {
        vec2 normal = $_turn((float(side) + 0.5) / float(max(sides, 3))) / $_turn(0.5 / float(max(sides, 3))).x;
        radius = max(abs(d.x) * normal.y - d.y * normal.x, radius);
    }
    float u = clamp((1.0 - radius / <radius>) / max(<feather>, 1e-6), 0.0, 1.0);
    return u * u * (6.0 - 4.0 * u) - 1.0;
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis shape_basis{
    .keys = " sides radius feather ",
    .planar = true,
    .spans_picture = true,
    .cost = 4,
    .in_2d = noise::pattern_kernels<noise::ShapePattern>(),
};

constinit const std::string_view shape_glsl = noise::shape_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
