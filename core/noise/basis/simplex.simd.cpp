// Simplex noise: each vertex of the triangle or tetrahedron round a point adds its gradient, faded by distance.
#include "core/noise/basis/simplex_lattice.hpp"
#include "core/noise/kernels/column_sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

constexpr float simplex_reach_squared[2] = {0.75f, 0.5f}; // in 2D and 3D
constexpr float simplex_gain[2] = {11.3f, 76};

template <int dimensions_>
struct Simplex : SimplexLattice {
    static constexpr int dimensions = dimensions_;

    HWY_INLINE Simplex(const OctaveSum&, const Lattice& lattice) : SimplexLattice{lattice} {}

    static HWY_INLINE Sample share(const Vertex& x, const Vertex& y, const Vertex& z) {
        constexpr bool solid = dimensions == 3;
        const auto& table = (solid ? lattice::gradients_3d : lattice::gradients_2d).by_axis;
        const Uints hashed = hash(x.term, y.term, solid ? z.term : splat_u32(0));
        const Floats g[3] = {gradient_component(table[0], hashed), gradient_component(table[1], hashed),
                             gradient_component(table[2], hashed)};
        const Floats d[3] = {x.offset, solid ? y.offset : y.offset * splat(lattice::simplex_height), z.offset};
        Floats room = splat(simplex_reach_squared[solid]) - d[0] * d[0] - d[1] * d[1];
        Floats along = g[0] * d[0] + g[1] * d[1];
        if constexpr (solid) {
            room = room - d[2] * d[2];
            along = along + g[2] * d[2];
        }
        room = hn::Max(room, splat(0));
        const Floats squared = room * room;
        const Floats weight = squared * squared;
        const Floats fall = squared * room * along * splat(8);
        return {weight * along,
                {weight * g[0] - fall * d[0], weight * g[1] - fall * d[1], weight * g[2] - fall * d[2]}};
    }

    // A triangle's third vertex is the next corner or the next centre along x.
    static HWY_INLINE Sample rest_of_triangle(const Nearby& x, const Nearby& y) {
        const Mask corner = x.distance > y.distance;
        return share(either(corner, x.next_corner, x.next_centre), either(corner, y.corner, y.centre), y.corner);
    }

    // A tetrahedron has the next corner along the axis where the point is farthest from the first,
    // and the next centre along the axis where it is nearest.
    static HWY_INLINE Sample rest_of_tetrahedron(const Nearby& x, const Nearby& y, const Nearby& z) {
        const Mask x_over_y = x.distance > y.distance;
        const Mask z_far = z.distance > hn::Max(x.distance, y.distance);
        const Mask z_near = z.distance < hn::Min(x.distance, y.distance);
        return plus(share(either(hn::AndNot(z_far, x_over_y), x.next_corner, x.corner),
                          either(hn::Or(z_far, x_over_y), y.corner, y.next_corner),
                          either(z_far, z.next_corner, z.corner)),
                    share(either(hn::Or(z_near, x_over_y), x.centre, x.next_centre),
                          either(hn::AndNot(z_near, x_over_y), y.next_centre, y.centre),
                          either(z_near, z.next_centre, z.centre)));
    }

    HWY_INLINE Sample at(const LatticePoint& point) const {
        const Nearby x = nearby(point, 0);
        const Nearby y = nearby(point, 1);
        const Nearby z = nearby(point, 2);
        const Sample sum = plus(plus(share(x.corner, y.corner, z.corner), share(x.centre, y.centre, z.centre)),
                                dimensions == 3 ? rest_of_tetrahedron(x, y, z) : rest_of_triangle(x, y));
        constexpr float gain = simplex_gain[dimensions - 2];
        constexpr float gain_y = dimensions == 3 ? gain : gain * lattice::simplex_height;
        return {sum.value * splat(gain),
                {sum.slope[0] * splat(gain), sum.slope[1] * splat(gain_y), sum.slope[2] * splat(gain)}};
    }
};

struct Simplex2 : Simplex<2> {
    HWY_INLINE Simplex2(const OctaveSum& sum, const Lattice& lattice) : Simplex(sum, lattice) {}

    // Down a column of a grid, the same four vertices matter for half a cell, and only y changes.
    struct Fixed {
        Floats room, along, gradient_y; // the first two without the part that y adds
    };
    struct Column {
        Fixed corner, centre, next_corner, next_centre;
        Floats distance_x;
        float corner_y;
    };

    static HWY_INLINE Fixed fixed(const Vertex& x, const Vertex& y) {
        const Uints hashed = hash(x.term, y.term, splat_u32(0));
        return {splat(simplex_reach_squared[0]) - x.offset * x.offset,
                gradient_component(lattice::gradients_2d.by_axis[0], hashed) * x.offset,
                gradient_component(lattice::gradients_2d.by_axis[1], hashed)};
    }

    HWY_INLINE void start_column(const LatticePoint& point, Column& column) const {
        const Nearby x = nearby(point, 0);
        const Nearby y = nearby(point, 1);
        column = {fixed(x.corner, y.corner),
                  fixed(x.centre, y.centre),
                  fixed(x.next_corner, y.corner),
                  fixed(x.next_centre, y.centre),
                  x.distance,
                  hn::GetLane(point.t[1]) > 0.5f ? 1.0f : 0.0f};
    }

    static HWY_INLINE Floats share(const Fixed& vertex, Floats dy) {
        const Floats room = hn::Max(vertex.room - dy * dy, splat(0));
        const Floats squared = room * room;
        return squared * squared * (vertex.along + vertex.gradient_y * dy);
    }

    static HWY_INLINE Floats down_column(const Column& column, float t) {
        const Floats from_corner = splat(t) - splat(column.corner_y);
        const Floats corner_dy = from_corner * splat(lattice::simplex_height);
        const Floats centre_dy = (splat(t) - splat(0.5f)) * splat(lattice::simplex_height);
        const Floats third = select(column.distance_x > hn::Abs(from_corner), share(column.next_corner, corner_dy),
                                    share(column.next_centre, centre_dy));
        return (share(column.corner, corner_dy) + share(column.centre, centre_dy) + third) * splat(simplex_gain[0]);
    }
};

struct Simplex3 : Simplex<3> {
    HWY_INLINE Simplex3(const OctaveSum& sum, const Lattice& lattice) : Simplex(sum, lattice) {}

    // Down a column only y changes. So the next corner lies either along y or along one of x and z that is known
    // beforehand, and likewise the next centre: six vertices matter for half a cell.
    struct Fixed {
        Floats room_x, z_squared, along_x, gradient_y, along_z;
    };
    struct Column {
        Fixed corner, centre, corner_along_y, corner_across, centre_along_y, centre_across;
        Floats distance_x, distance_z;
        bool upper_half;
    };

    static HWY_INLINE Fixed fixed(const Vertex& x, const Vertex& y, const Vertex& z) {
        const auto& table = lattice::gradients_3d.by_axis;
        const Uints hashed = hash(x.term, y.term, z.term);
        return {splat(simplex_reach_squared[1]) - x.offset * x.offset, z.offset * z.offset,
                gradient_component(table[0], hashed) * x.offset, gradient_component(table[1], hashed),
                gradient_component(table[2], hashed) * z.offset};
    }

    HWY_INLINE void start_column(const LatticePoint& point, Column& column) const {
        const Nearby x = nearby(point, 0);
        const Nearby y = nearby(point, 1);
        const Nearby z = nearby(point, 2);
        const Mask z_far = z.distance > x.distance;
        const Mask z_near = z.distance < x.distance;
        column = {fixed(x.corner, y.corner, z.corner),
                  fixed(x.centre, y.centre, z.centre),
                  fixed(x.corner, y.next_corner, z.corner),
                  fixed(either(z_far, x.corner, x.next_corner), y.corner, either(z_far, z.next_corner, z.corner)),
                  fixed(x.centre, y.next_centre, z.centre),
                  fixed(either(z_near, x.centre, x.next_centre), y.centre, either(z_near, z.next_centre, z.centre)),
                  x.distance,
                  z.distance,
                  hn::GetLane(point.t[1]) > 0.5f};
    }

    static HWY_INLINE Floats share(const Fixed& vertex, Floats dy) {
        const Floats room = hn::Max(vertex.room_x - dy * dy - vertex.z_squared, splat(0));
        const Floats squared = room * room;
        return squared * squared * (vertex.along_x + vertex.gradient_y * dy + vertex.along_z);
    }

    static HWY_INLINE Fixed pick(Mask mask, const Fixed& yes, const Fixed& no) {
        return {select(mask, yes.room_x, no.room_x), select(mask, yes.z_squared, no.z_squared),
                select(mask, yes.along_x, no.along_x), select(mask, yes.gradient_y, no.gradient_y),
                select(mask, yes.along_z, no.along_z)};
    }

    static HWY_INLINE Floats down_column(const Column& column, float t) {
        const Floats y = splat(t);
        const Floats corner_dy = y - splat(column.upper_half ? 1.0f : 0.0f);
        const Floats next_corner_dy = y - splat(column.upper_half ? 0.0f : 1.0f);
        const Floats centre_dy = y - splat(0.5f);
        const Floats next_centre_dy = y + splat(column.upper_half ? -1.5f : 0.5f);
        const Floats distance = hn::Abs(corner_dy);
        const Mask y_far = distance >= hn::Max(column.distance_x, column.distance_z);
        const Mask y_near = hn::And(column.distance_x > distance, column.distance_z >= distance);
        const Floats next_corner =
            share(pick(y_far, column.corner_along_y, column.corner_across), select(y_far, next_corner_dy, corner_dy));
        const Floats next_centre =
            share(pick(y_near, column.centre_along_y, column.centre_across), select(y_near, next_centre_dy, centre_dy));
        return (share(column.corner, corner_dy) + share(column.centre, centre_dy) + (next_corner + next_centre)) *
               splat(simplex_gain[1]);
    }
};

constexpr std::string_view simplex_glsl = R"glsl(
// What a cell's corner or its centre adds.
float @_vertex($_Point point, i<vec> shift, bool centre, uint key) {
    <vec> offset = point.t - <vec>(shift) - (centre ? 0.5 : 0.0);
    <vec> gradient = $_gradient($_hash(point, shift, centre ? key + 0x68e31da4u : key));
[!3d]    offset.y *= 1.7320508;
[!3d]    float room = max(0.75 - dot(offset, offset), 0.0);
[3d]    float room = max(0.5 - dot(offset, offset), 0.0);
    room *= room;
    return room * room * dot(gradient, offset);
}

[!3d]// A triangle has the nearest corner and centre of a grid of boxes, and the next nearest of either.
[3d]// A tetrahedron has the nearest corner and centre of a grid of cubes, and the next nearest of each.
float @_basis($_Point point, uint key) {
    i<vec> corner = i<vec>(greaterThan(point.t, <vec>(0.5)));
    i<vec> inward = 1 - 2 * corner;
    <vec> d = abs(point.t - <vec>(corner));
    float sum = @_vertex(point, corner, false, key) + @_vertex(point, i<vec>(0), true, key);
[!3d]    bool centre = d.x <= d.y;
[!3d]    sum += @_vertex(point, centre ? ivec2(-inward.x, 0) : corner + ivec2(inward.x, 0), centre, key);
[!3d]    return sum * 11.3;
[3d]    ivec3 farthest = d.z > max(d.x, d.y) ? ivec3(0, 0, 1) : d.x > d.y ? ivec3(1, 0, 0) : ivec3(0, 1, 0);
[3d]    ivec3 nearest = d.z < min(d.x, d.y) ? ivec3(0, 0, 1) : d.x > d.y ? ivec3(0, 1, 0) : ivec3(1, 0, 0);
[3d]    sum += @_vertex(point, corner + inward * farthest, false, key);
[3d]    sum += @_vertex(point, -inward * nearest, true, key);
[3d]    return sum * 76.0;
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis simplex_basis{
    .keys = " seed dimensions octaves speed ",
    .zero_mean = true,
    .in_2d = noise::column_kernels<noise::Simplex2>(2.1, {1, lattice::simplex_height, 1}),
    .in_3d = noise::column_kernels<noise::Simplex3>(1.72),
};

constinit const std::string_view simplex_glsl = noise::simplex_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
