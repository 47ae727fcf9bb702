// Simplex noise whose slices look alike at every depth.
//
// Each vertex of the 2D simplex lattice is a line along z, with a level and a gradient that change from knot to knot.
// Each line's knots lie at a random depth of its own, so no depth is special. The levels fill in the dots where noise
// of gradients alone is always zero.
#include "core/noise/basis/simplex_lattice.hpp"
#include "core/noise/basis/square_lattice.hpp"
#include "core/noise/kernels/column_sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

// With the fall-off below, these make the contrast nearly the same at a vertex, along an edge and in a triangle's
// middle.
constexpr float even_level_gain = 0.58f;
constexpr float even_gradient_gain = 0.9f;

struct EvenSimplex : SimplexLattice {
    static constexpr int dimensions = 3;

    HWY_INLINE EvenSimplex(const OctaveSum&, const Lattice& lattice) : SimplexLattice{lattice} {}

    struct Knot {
        Floats level, gradient_x, gradient_y;
    };

    // The knots below and above a point on one line, and how far the point is from one to the other.
    struct Span {
        Knot lower, rise;
        Floats t;

        HWY_INLINE Knot at(Floats weight) const {
            return {lower.level + rise.level * weight, lower.gradient_x + rise.gradient_x * weight,
                    lower.gradient_y + rise.gradient_y * weight};
        }
    };

    static HWY_INLINE Knot knot(Uints hashed) {
        const auto& table = lattice::gradients_2d.by_axis;
        return {signed_to_float(hn::ShiftLeft<4>(hashed)) *
                    splat(lattice::per_int32 * even_level_gain / even_gradient_gain),
                gradient_component(table[0], hashed), gradient_component(table[1], hashed)};
    }

    static HWY_INLINE Span span(const Vertex& x, const Vertex& y, const HashTerms& z, Floats t) {
        const Uints line = hash(x.term, y.term, splat_u32(0));
        const Floats shifted = t - signed_to_float(hn::ShiftRight<8>(line)) * splat(0x1p-24f);
        const Mask below = shifted < splat(0);
        const Knot lower = knot(hash_split(line, select(below, z.before, z.own)));
        const Knot upper = knot(hash_split(line, select(below, z.own, z.after)));
        return {lower,
                {upper.level - lower.level, upper.gradient_x - lower.gradient_x, upper.gradient_y - lower.gradient_y},
                select(below, shifted + splat(1), shifted)};
    }

    // `room` is 1 at the vertex and 0 at the far edge of its triangles.
    static HWY_INLINE Floats room_left(Floats room, Floats d) { return room - d * d * splat(4 / 3.0f); }
    static HWY_INLINE Floats fall_off(Floats room) { return room * room * room * (splat(2.5f) - room * splat(1.5f)); }

    static HWY_INLINE Sample share(const Vertex& x, const Vertex& y, const HashTerms& z, Floats t) {
        const Span line = span(x, y, z, t);
        const Knot here = line.at(fade(line.t));
        const Floats dx = x.offset;
        const Floats dy = y.offset * splat(lattice::simplex_height);
        const Floats room = hn::Max(room_left(room_left(splat(1), dx), dy), splat(0));
        const Floats weight = fall_off(room);
        const Floats height = here.level + here.gradient_x * dx + here.gradient_y * dy;
        const Floats fall = room * room * (splat(20) - room * splat(16)) * height;
        const Floats rise = line.rise.level + line.rise.gradient_x * dx + line.rise.gradient_y * dy;
        return {weight * height,
                {weight * here.gradient_x - fall * dx, weight * here.gradient_y - fall * dy,
                 weight * rise * fade_rate(line.t)}};
    }

    HWY_INLINE Sample at(const LatticePoint& point) const {
        const Nearby x = nearby(point, 0);
        const Nearby y = nearby(point, 1);
        const HashTerms z = hash_terms(point.cell[2], 2, on);
        const Floats t = point.t[2];
        const Mask corner = x.distance > y.distance;
        const Sample sum =
            plus(plus(share(x.corner, y.corner, z, t), share(x.centre, y.centre, z, t)),
                 share(either(corner, x.next_corner, x.next_centre), either(corner, y.corner, y.centre), z, t));
        const Floats gain = splat(even_gradient_gain);
        return {sum.value * gain,
                {sum.slope[0] * gain, sum.slope[1] * splat(even_gradient_gain * lattice::simplex_height),
                 sum.slope[2] * gain}};
    }

    // Down a column of a grid, the same four vertices matter for half a cell, and only y changes.
    struct Fixed {
        Floats room, height, gradient_y; // the first two without the part that y adds
    };
    struct Column {
        Fixed corner, centre, next_corner, next_centre;
        Floats distance_x;
        float corner_y;
    };

    static HWY_INLINE Fixed fixed(const Vertex& x, const Vertex& y, const HashTerms& z, Floats t) {
        const Span line = span(x, y, z, t);
        const Knot here = line.at(fade(line.t));
        return {room_left(splat(1), x.offset), here.level + here.gradient_x * x.offset, here.gradient_y};
    }

    HWY_INLINE void start_column(const LatticePoint& point, Column& column) const {
        const Nearby x = nearby(point, 0);
        const Nearby y = nearby(point, 1);
        const HashTerms z = hash_terms(point.cell[2], 2, on);
        const Floats t = point.t[2];
        column = {fixed(x.corner, y.corner, z, t),
                  fixed(x.centre, y.centre, z, t),
                  fixed(x.next_corner, y.corner, z, t),
                  fixed(x.next_centre, y.centre, z, t),
                  x.distance,
                  hn::GetLane(point.t[1]) > 0.5f ? 1.0f : 0.0f};
    }

    static HWY_INLINE Floats share(const Fixed& vertex, Floats dy) {
        return fall_off(hn::Max(room_left(vertex.room, dy), splat(0))) * (vertex.height + vertex.gradient_y * dy);
    }

    static HWY_INLINE Floats down_column(const Column& column, float t) {
        const Floats from_corner = splat(t) - splat(column.corner_y);
        const Floats corner_dy = from_corner * splat(lattice::simplex_height);
        const Floats centre_dy = (splat(t) - splat(0.5f)) * splat(lattice::simplex_height);
        const Floats third = select(column.distance_x > hn::Abs(from_corner), share(column.next_corner, corner_dy),
                                    share(column.next_centre, centre_dy));
        return (share(column.corner, corner_dy) + share(column.centre, centre_dy) + third) * splat(even_gradient_gain);
    }
};

constexpr std::string_view even_simplex_glsl = R"glsl(
// A knot's level, and its gradient along x and y.
vec3 @_knot($_Point point, uint line, int shift) {
    uint sum = line ^ ($_neighbour(point, ivec3(0, 0, shift)).z * 0xb5297a4du);
    uint hash = (sum ^ (sum >> 15)) * 0x846ca68bu;
    return vec3(float(int(hash << 4)) / 2147483648.0 * 0.58, $_gradient_2d(hash) * 0.9);
}

// What the line through a cell's corner or its centre adds.
float @_line($_Point point, ivec2 shift, bool centre, uint key) {
    uvec2 terms = $_neighbour(point, ivec3(shift, 0)).xy * uvec2(0x9e3779b1u, 0x6c8e9cf5u);
    uint sum = (centre ? key + 0x68e31da4u : key) + terms.x + terms.y;
    uint line = (sum ^ (sum >> 15)) * 0x846ca68bu;
    float t = point.t.z - float(line >> 8) / 16777216.0;
    int below = t < 0.0 ? -1 : 0;
    t -= float(below);
    vec3 knot = mix(@_knot(point, line, below), @_knot(point, line, below + 1), t * t * t * (t * (t * 6.0 - 15.0) + 10.0));
    vec2 offset = (point.t.xy - vec2(shift) - (centre ? 0.5 : 0.0)) * vec2(1.0, 1.7320508);
    float room = max(1.0 - dot(offset, offset) / 0.75, 0.0);
    return room * room * room * (2.5 - 1.5 * room) * dot(knot, vec3(1.0, offset));
}

float @_basis($_Point point, uint key) {
    ivec2 corner = ivec2(greaterThan(point.t.xy, vec2(0.5)));
    int inward = 1 - 2 * corner.x;
    vec2 d = abs(point.t.xy - vec2(corner));
    bool centre = d.x <= d.y;
    return @_line(point, corner, false, key) + @_line(point, ivec2(0), true, key)
        + @_line(point, centre ? ivec2(-inward, 0) : corner + ivec2(inward, 0), centre, key);
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis even_simplex_basis{
    .keys = " seed dimensions octaves speed ",
    .always_3d = true,
    .zero_mean = true,
    .cost = 8,
    // Knots lie closer than vertices, so that it changes as quickly along z as along x and y.
    .in_3d = noise::column_kernels<noise::EvenSimplex>(1.0, {1, lattice::simplex_height, 0.5}),
};

constinit const std::string_view even_simplex_glsl = noise::even_simplex_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
