#include "tests/core/noise/reference.hpp"

#include "core/base/math.hpp"
#include "core/noise/basis/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace hibana::testing {
namespace {

// A point on one octave's lattice.
struct LatticePoint {
    const OctaveSum& layer;
    Lattice on;
    int64_t cell[3];
    float t[3];

    bool solid() const { return layer.dimensions == 3; }

    uint32_t coordinate(int axis, int step) const {
        const int64_t period = on.period[axis] == 0 ? int64_t{1} << 32 : on.period[axis];
        return static_cast<uint32_t>(((cell[axis] + step) % period + period) % period);
    }

    uint32_t hash(int x, int y, int z, uint32_t extra_key = 0) const {
        return lattice::hash(coordinate(0, x) * lattice::primes[0] + on.key + extra_key,
                             coordinate(1, y) * lattice::primes[1],
                             solid() ? coordinate(2, z) * lattice::primes[2] : 0);
    }

    glm::vec3 slope(uint32_t hashed) const {
        const float* chosen = (solid() ? lattice::gradients_3d : lattice::gradients_2d).by_index[hashed >> 28];
        return {chosen[0], chosen[1], chosen[2]};
    }
};

float signed_float(uint32_t bits) { return static_cast<float>(static_cast<int32_t>(bits)); }

uint32_t mix(uint32_t v) {
    uint32_t n = v + 2463534242u;
    n ^= n << 13;
    n ^= n >> 17;
    return n ^ (n << 5);
}

float weight(const LatticePoint& point, int axis, int side) {
    const float t = point.t[axis];
    if (point.layer.type != NoiseType::wavelet) {
        const float fade = (t * t * t) * (t * (t * 6 - 15) + 10);
        return side == 1 ? fade : 1 - fade;
    }
    const float k = point.layer.settings->scale;
    const float d = side == 1 ? 1 - t : t;
    return (k + d * d * (d * (2 / (k * k)) - 3 / k)) * (side == 1 ? t : 1 - t);
}

// A level and a slope, as (slope x, slope y, level).
glm::vec3 corner(const LatticePoint& point, int x, int y) {
    if (point.layer.type == NoiseType::wavelet) {
        const uint32_t a =
            mix(mix(mix(point.on.key + point.coordinate(0, x)) + point.coordinate(1, y))) % 20000 - 10000;
        const float p = signed_float(a) * 1e-4f;
        const float q = signed_float(mix(a + 1) % 20000 - 10000) * 1e-4f;
        const SinCos turn = sin_cos_turns(point.on.phase);
        const auto cos = static_cast<float>(turn.cos);
        const auto sin = static_cast<float>(a % 2 == 1 ? -turn.sin : turn.sin);
        return {p * cos - q * sin, p * sin + q * cos, 0};
    }
    glm::vec3 sum(0);
    for (int z = 0; z < (point.solid() ? 2 : 1); ++z) {
        const float w = point.solid() ? weight(point, 2, z) : 1;
        const uint32_t hashed = point.hash(x, y, z);
        if (point.layer.type == NoiseType::value) sum.z += signed_float(hashed) * 0x1p-31f * w;
        else sum += point.slope(hashed) * glm::vec3(w, w, w * (point.t[2] - static_cast<float>(z)));
    }
    return sum;
}

float square_lattice(const LatticePoint& point) {
    glm::vec2 plane(0);
    for (int y = 0; y < 2; ++y) {
        glm::vec3 edge(0);
        for (int x = 0; x < 2; ++x) {
            const float w = weight(point, 0, x);
            edge += corner(point, x, y) * glm::vec3(w * (point.t[0] - static_cast<float>(x)), w, w);
        }
        const float w = weight(point, 1, y);
        plane += glm::vec2((edge.x + edge.z) * w, edge.y * (w * (point.t[1] - static_cast<float>(y))));
    }
    return plane.x + plane.y;
}

float simplex_share(const LatticePoint& point, const glm::ivec3& cell, bool centre) {
    glm::vec3 d = glm::vec3(point.t[0], point.t[1], point.t[2]) - (glm::vec3(cell) + (centre ? 0.5f : 0.0f));
    if (!point.solid()) d = {d.x, d.y * lattice::simplex_height, 0};
    const glm::vec3 g = point.slope(point.hash(cell.x, cell.y, cell.z, centre ? lattice::centre_key : 0));
    const float room = std::max((point.solid() ? 0.5f : 0.75f) - d.x * d.x - d.y * d.y - d.z * d.z, 0.0f);
    return (room * room) * (room * room) * (g.x * d.x + g.y * d.y + g.z * d.z);
}

float simplex(const LatticePoint& point) {
    glm::ivec3 corner(0);
    int far = 0;
    int near = 0;
    float distance[3];
    for (int axis = 0; axis < point.layer.dimensions; ++axis) {
        corner[axis] = point.t[axis] > 0.5f;
        distance[axis] = std::abs(point.t[axis] - static_cast<float>(corner[axis]));
        if (distance[axis] > distance[far] || (axis == 1 && distance[1] == distance[0])) far = axis;
        if (distance[axis] < distance[near]) near = axis;
    }
    glm::ivec3 next_corner = corner;
    glm::ivec3 next_centre(0);
    next_corner[far] ^= 1;
    next_centre[near] = corner[near] == 1 ? 1 : -1;
    const float nearest = simplex_share(point, corner, false) + simplex_share(point, glm::ivec3(0), true);
    const float by_corner = simplex_share(point, next_corner, false);
    const float by_centre = simplex_share(point, next_centre, true);
    if (point.solid()) return (nearest + (by_corner + by_centre)) * 76;
    return (nearest + (far == 0 ? by_corner : by_centre)) * 11.3f;
}

// Searches farther than the kernels do, which shows that they miss nothing.
float cellular(const LatticePoint& point) {
    const float jitter = point.layer.settings->jitter * 0.45f * 0x1p-31f;
    float first = 1.05f * 1.05f;
    float second = first;
    for (int i = 0; i < (point.solid() ? 125 : 25); ++i) {
        const int cell[3] = {i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2};
        const uint32_t hashed = point.hash(cell[0], cell[1], cell[2]);
        float squared = 0;
        for (int axis = 0; axis < point.layer.dimensions; ++axis) {
            const float d =
                point.t[axis] - (static_cast<float>(cell[axis]) + 0.5f) - signed_float(hashed << 11 * axis) * jitter;
            squared += d * d;
        }
        second = std::min(second, std::max(first, squared));
        first = std::min(first, squared);
    }
    const float distances[] = {std::sqrt(first), std::sqrt(second), std::sqrt(second) - std::sqrt(first)};
    return distances[static_cast<int>(point.layer.settings->feature)] * (2 / 1.05f) - 1;
}

float even_simplex_share(const LatticePoint& point, int x, int y, bool centre) {
    const uint32_t line =
        lattice::hash(point.coordinate(0, x) * lattice::primes[0] + point.on.key + (centre ? lattice::centre_key : 0),
                      point.coordinate(1, y) * lattice::primes[1], 0);
    float t = point.t[2] - static_cast<float>(line >> 8) * 0x1p-24f;
    const int below = t < 0 ? -1 : 0;
    t -= static_cast<float>(below);
    const auto knot = [&](int step) {
        const uint32_t hashed = lattice::hash(line, 0, point.coordinate(2, step) * lattice::primes[2]);
        const float* gradient = lattice::gradients_2d.by_index[hashed >> 28];
        return glm::vec3(signed_float(hashed << 4) * (0x1p-31f * 0.58f / 0.9f), gradient[0], gradient[1]);
    };
    const glm::vec3 here = knot(below) + (knot(below + 1) - knot(below)) * ((t * t * t) * (t * (t * 6 - 15) + 10));
    const float dx = point.t[0] - (static_cast<float>(x) + (centre ? 0.5f : 0.0f));
    const float dy = (point.t[1] - (static_cast<float>(y) + (centre ? 0.5f : 0.0f))) * lattice::simplex_height;
    const float room = std::max(1 - dx * dx * (4 / 3.0f) - dy * dy * (4 / 3.0f), 0.0f);
    return room * room * room * (2.5f - room * 1.5f) * (here.x + here.y * dx + here.z * dy);
}

float even_simplex(const LatticePoint& point) {
    const int x = point.t[0] > 0.5f;
    const int y = point.t[1] > 0.5f;
    const bool by_corner = std::abs(point.t[0] - static_cast<float>(x)) > std::abs(point.t[1] - static_cast<float>(y));
    const float third =
        by_corner ? even_simplex_share(point, 1 - x, y, false) : even_simplex_share(point, 2 * x - 1, 0, true);
    return (even_simplex_share(point, x, y, false) + even_simplex_share(point, 0, 0, true) + third) * 0.9f;
}

float basis(const LatticePoint& point) {
    if (point.layer.type == NoiseType::even_simplex) return even_simplex(point);
    if (point.layer.type == NoiseType::simplex) return simplex(point);
    return point.layer.type == NoiseType::cellular ? cellular(point) : square_lattice(point);
}

float add_layer(float sum, const OctaveSum& layer, int channel, const glm::dvec3& centre, const glm::vec3& offset,
                float scale) {
    for (const Octave& octave : layer.octaves) {
        LatticePoint point{layer, lattice_of(layer, octave, channel, centre.z), {}, {}};
        for (int axis = 0; axis < 3; ++axis) {
            const LatticeAxis& along = octave.axes[axis];
            const double at = centre[axis] * along.frequency + along.phase;
            const float t =
                offset[axis] * (scale * static_cast<float>(along.frequency)) + static_cast<float>(at - std::floor(at));
            const float whole = offset[axis] == 0 ? 0 : std::floor(t);
            point.cell[axis] = static_cast<int64_t>(std::floor(at)) + static_cast<int64_t>(whole);
            point.t[axis] = t - whole;
        }
        float value = basis(point);
        const float crest = 1 - std::abs(value);
        if (layer.fractal == Fractal::ridged) value = crest * crest * 2 - 1;
        if (layer.fractal == Fractal::billow) value = 1 - crest * crest * 2;
        sum += value * octave.weight;
    }
    return sum;
}

} // namespace

float reference_value(const NoisePlan& plan, const glm::dvec3& centre, double time, const glm::vec3& offset,
                      float scale) {
    const glm::dvec3 at = glm::dvec3(centre.x, centre.y, plan.has_depth ? centre.z : 0) + plan.origin_at(time);
    const glm::vec3 straight(offset.x, offset.y, plan.has_depth ? offset.z : 0);
    glm::vec3 moved = straight;
    if (plan.warped())
        for (int axis = 0; axis < (plan.has_depth ? 3 : 2); ++axis)
            moved[axis] = add_layer(straight[axis] * scale, plan.warp, axis, at, straight, scale);
    const float value = add_layer(0, plan.noise, 0, at, moved, plan.warped() ? 1 : scale);
    const Curve& remap = plan.noise.settings->remap;
    return remap.keys.empty() ? value : CurveRamp(remap).at(value);
}

std::vector<float> reference_grid(const FieldDesc& desc, const Grid& grid, double time) {
    const NoisePlan plan = make_plan(desc);
    std::vector<float> values;
    for (uint32_t z = 0; z < grid.count.z; ++z) {
        for (uint32_t y = 0; y < grid.count.y; ++y) {
            for (uint32_t x = 0; x < grid.count.x; ++x) {
                const glm::dvec3 index = glm::dvec3(grid.first) + glm::dvec3(x, y, z);
                values.push_back(
                    reference_value(plan, grid.origin + index * grid.extent / glm::dvec3(grid.size), time));
            }
        }
    }
    return values;
}

} // namespace hibana::testing
