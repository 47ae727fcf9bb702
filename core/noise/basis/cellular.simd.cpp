// Cellular noise: distances to the nearest of one point in each cell.
#include "core/noise/kernels/column_sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

// No point beyond the neighbouring cells can be nearer than `cell_reach`, so distances are cut off
// there, and the search of those cells alone leaves no seams.
constexpr float cell_jitter = 0.45f;
constexpr float cell_reach = 1.05f;
constexpr float cell_gain = 2 / cell_reach;

template <int dimensions_>
struct Cellular {
    static constexpr int dimensions = dimensions_;

    Lattice on;
    CellFeature feature;
    float jitter; // per unit of a signed hash

    HWY_INLINE Cellular(const OctaveSum& sum, const Lattice& lattice)
        : on(lattice), feature(sum.settings->feature), jitter(sum.settings->jitter * cell_jitter * lattice::per_int32) {
    }

    // A cell along one axis: its term in the hash, and the offset from its centre.
    struct Cell {
        Uints term;
        Floats offset;
    };
    struct Cells {
        Cell at[3];
    };

    struct Found {
        Floats squared;
        Floats x, y, z; // zero while nothing is within reach, so that the gradient is zero too
    };

    static HWY_INLINE Found nothing() { return {splat(cell_reach * cell_reach), splat(0), splat(0), splat(0)}; }

    HWY_INLINE Cells cells(const LatticePoint& point, int axis) const {
        const HashTerms terms = hash_terms(point.cell[axis], axis, on);
        const Floats t = point.t[axis];
        return {{{terms.before, t + splat(0.5f)}, {terms.own, t - splat(0.5f)}, {terms.after, t - splat(1.5f)}}};
    }

    static HWY_INLINE Found nearer(const Found& a, const Found& b) {
        const Mask take = b.squared < a.squared;
        return {hn::Min(a.squared, b.squared), select(take, b.x, a.x), select(take, b.y, a.y), select(take, b.z, a.z)};
    }

    static HWY_INLINE Found farther(const Found& a, const Found& b) {
        const Mask keep = b.squared < a.squared;
        return {hn::Max(a.squared, b.squared), select(keep, a.x, b.x), select(keep, a.y, b.y), select(keep, a.z, b.z)};
    }

    // How far a cell's point lies from its centre.
    HWY_INLINE Found scattered(const Cell& x, const Cell& y, const Cell& z) const {
        const Uints hashed = hash(x.term, y.term, dimensions == 3 ? z.term : splat_u32(0));
        return {splat(0), signed_to_float(hashed) * splat(jitter),
                signed_to_float(hn::ShiftLeft<11>(hashed)) * splat(jitter),
                signed_to_float(hn::ShiftLeft<22>(hashed)) * splat(jitter)};
    }

    HWY_INLINE void visit(const Cell& x, const Cell& y, const Cell& z, Found& first, Found& second) const {
        const Found moved = scattered(x, y, z);
        Found point{splat(0), x.offset - moved.x, y.offset - moved.y, z.offset - moved.z};
        point.squared = point.x * point.x + point.y * point.y;
        if constexpr (dimensions == 3) point.squared = point.squared + point.z * point.z;
        second = nearer(second, farther(first, point));
        first = nearer(first, point);
    }

    static HWY_INLINE Sample distance(const Found& found) {
        const Floats length = hn::Sqrt(found.squared);
        const Floats per_length = splat(cell_gain) / hn::Max(length, splat(1e-6f));
        return {length, {found.x * per_length, found.y * per_length, found.z * per_length}};
    }

    HWY_INLINE Sample at(const LatticePoint& point) const {
        const Cells x = cells(point, 0);
        const Cells y = cells(point, 1);
        const Cells z = cells(point, 2);
        Found first = nothing();
        Found second = nothing();
        HIBANA_UNROLL(1)
        for (int k = 0; k < (dimensions == 3 ? 3 : 1); ++k) {
            HIBANA_UNROLL(1)
            for (const Cell& row : y.at) {
                visit(x.at[0], row, z.at[k], first, second);
                visit(x.at[1], row, z.at[k], first, second);
                visit(x.at[2], row, z.at[k], first, second);
            }
        }
        return feature_of(first, second);
    }

    // Down a column of a grid, the same points are met until the next cell, and only y changes.
    static constexpr int points = dimensions == 3 ? 27 : 9;
    struct Column {
        Floats x_squared[points], moved_y[points], z_squared[dimensions == 3 ? points : 1];
    };

    static HWY_INLINE bool same_column(LatticeCoord a, LatticeCoord b) { return a.cell == b.cell; }

    HWY_INLINE void start_column(const LatticePoint& point, Column& column) const {
        const Cells x = cells(point, 0);
        const Cells y = cells(point, 1);
        const Cells z = cells(point, 2);
        HIBANA_UNROLL(1)
        for (int layer = 0; layer < points / 9; ++layer) {
            HIBANA_UNROLL(9)
            for (int i = 0; i < 9; ++i) {
                const Found moved = scattered(x.at[i % 3], y.at[i / 3], z.at[layer]);
                const Floats dx = x.at[i % 3].offset - moved.x;
                const Floats dz = z.at[layer].offset - moved.z;
                column.x_squared[layer * 9 + i] = dx * dx;
                column.moved_y[layer * 9 + i] = moved.y;
                if constexpr (dimensions == 3) column.z_squared[layer * 9 + i] = dz * dz;
            }
        }
    }

    HWY_INLINE Floats down_column(const Column& column, float t) const {
        return feature == CellFeature::f1 ? search<false>(column, t) : search<true>(column, t);
    }

    template <bool needs_second>
    HWY_INLINE Floats search(const Column& column, float t) const {
        const Floats offsets[3] = {splat(t) + splat(0.5f), splat(t) - splat(0.5f), splat(t) - splat(1.5f)};
        Found first = nothing();
        Found second = nothing();
        HIBANA_UNROLL(1)
        for (int layer = 0; layer < points; layer += 9) {
            HIBANA_UNROLL(9)
            for (int i = 0; i < 9; ++i) {
                const Floats dy = offsets[i / 3] - column.moved_y[layer + i];
                Floats squared = column.x_squared[layer + i] + dy * dy;
                if constexpr (dimensions == 3) squared = squared + column.z_squared[layer + i];
                if constexpr (needs_second) second.squared = hn::Min(second.squared, hn::Max(first.squared, squared));
                first.squared = hn::Min(first.squared, squared);
            }
        }
        return feature_of(first, second).value;
    }

    HWY_INLINE Sample feature_of(const Found& first, const Found& second) const {
        Sample result = feature == CellFeature::f1 ? distance(first) : distance(second);
        if (feature == CellFeature::edges) {
            const Sample near = distance(first);
            result = {
                result.value - near.value,
                {result.slope[0] - near.slope[0], result.slope[1] - near.slope[1], result.slope[2] - near.slope[2]}};
        }
        result.value = result.value * splat(cell_gain) - splat(1);
        return result;
    }
};

double scale_cellular_gradient(double rms, const FieldDesc& desc) {
    return rms * (desc.feature == CellFeature::edges ? 1.6 : 1);
}

constexpr std::string_view cellular_glsl = R"glsl(
// Each cell holds one point. These are the squared distances to the nearest two.
float @_basis($_Point point, uint key) {
    float first = 1.05 * 1.05;
    float second = first;
[3d]    for (int z = -1; z <= 1; ++z)
    for (int y = -1; y <= 1; ++y)
    for (int x = -1; x <= 1; ++x) {
[!3d]        ivec2 shift = ivec2(x, y);
[3d]        ivec3 shift = ivec3(x, y, z);
        uint hash = $_hash(point, shift, key);
[!3d]        vec2 stray = vec2(ivec2(hash, hash << 11)) / 2147483648.0;
[3d]        vec3 stray = vec3(ivec3(hash, hash << 11, hash << 22)) / 2147483648.0;
        <vec> offset = point.t - (<vec>(shift) + 0.5) - stray * (<jitter> * 0.45);
        float squared = dot(offset, offset);
        second = min(second, max(first, squared));
        first = min(first, squared);
    }
[feature=f1]    return sqrt(first) * (2.0 / 1.05) - 1.0;
[feature=f2]    return sqrt(second) * (2.0 / 1.05) - 1.0;
[feature=edges]    return (sqrt(second) - sqrt(first)) * (2.0 / 1.05) - 1.0;
}
)glsl";

} // namespace
} // namespace noise

constinit const NoiseBasis cellular_basis{
    .keys = " seed dimensions octaves speed feature jitter ",
    .cost = 16,
    .in_2d = noise::column_kernels<noise::Cellular<2>>(1.35),
    .in_3d = noise::column_kernels<noise::Cellular<3>>(1.1),
    .scale_gradient = noise::scale_cellular_gradient,
};

constinit const std::string_view cellular_glsl = noise::cellular_glsl;

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
