#include "tests/noise/reference.hpp"

#include "core/noise/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace hibana::testing {
namespace {

// A point on one octave's lattice.
struct Site {
    const Layer& layer;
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
        const float* chosen = (solid() ? lattice::solid_slopes : lattice::flat_slopes).whole[hashed >> 28];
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

float weight(const Site& site, int axis, int side) {
    const float t = site.t[axis];
    if (site.layer.type != NoiseType::wavelet) {
        const float fade = (t * t * t) * (t * (t * 6 - 15) + 10);
        return side == 1 ? fade : 1 - fade;
    }
    const float k = site.layer.scale;
    const float d = side == 1 ? 1 - t : t;
    return (k + d * d * (d * (2 / (k * k)) - 3 / k)) * (side == 1 ? t : 1 - t);
}

// A level and a slope, as (slope x, slope y, level).
glm::vec3 corner(const Site& site, int x, int y) {
    if (site.layer.type == NoiseType::wavelet) {
        const uint32_t a = mix(mix(mix(site.on.key + site.coordinate(0, x)) + site.coordinate(1, y))) % 20000 - 10000;
        const float p = signed_float(a) * 1e-4f;
        const float q = signed_float(mix(a + 1) % 20000 - 10000) * 1e-4f;
        const float sin = a % 2 == 1 ? -site.on.sin : site.on.sin;
        return {p * site.on.cos - q * sin, p * sin + q * site.on.cos, 0};
    }
    glm::vec3 sum(0);
    for (int z = 0; z < (site.solid() ? 2 : 1); ++z) {
        const float w = site.solid() ? weight(site, 2, z) : 1;
        const uint32_t hashed = site.hash(x, y, z);
        if (site.layer.type == NoiseType::value) sum.z += signed_float(hashed) * 0x1p-31f * w;
        else sum += site.slope(hashed) * glm::vec3(w, w, w * (site.t[2] - static_cast<float>(z)));
    }
    return sum;
}

float square_lattice(const Site& site) {
    glm::vec2 plane(0);
    for (int y = 0; y < 2; ++y) {
        glm::vec3 edge(0);
        for (int x = 0; x < 2; ++x) {
            const float w = weight(site, 0, x);
            edge += corner(site, x, y) * glm::vec3(w * (site.t[0] - static_cast<float>(x)), w, w);
        }
        const float w = weight(site, 1, y);
        plane += glm::vec2((edge.x + edge.z) * w, edge.y * (w * (site.t[1] - static_cast<float>(y))));
    }
    return plane.x + plane.y;
}

float simplex_share(const Site& site, const glm::ivec3& cell, bool centre) {
    glm::vec3 d = glm::vec3(site.t[0], site.t[1], site.t[2]) - (glm::vec3(cell) + (centre ? 0.5f : 0.0f));
    if (!site.solid()) d = {d.x, d.y * lattice::simplex_height, 0};
    const glm::vec3 g = site.slope(site.hash(cell.x, cell.y, cell.z, centre ? lattice::centre_key : 0));
    const float room = std::max((site.solid() ? 0.5f : 0.75f) - d.x * d.x - d.y * d.y - d.z * d.z, 0.0f);
    return (room * room) * (room * room) * (g.x * d.x + g.y * d.y + g.z * d.z);
}

float simplex(const Site& site) {
    glm::ivec3 corner(0);
    int far = 0;
    int near = 0;
    float distance[3];
    for (int axis = 0; axis < site.layer.dimensions; ++axis) {
        corner[axis] = site.t[axis] > 0.5f;
        distance[axis] = std::abs(site.t[axis] - static_cast<float>(corner[axis]));
        if (distance[axis] > distance[far] || (axis == 1 && distance[1] == distance[0])) far = axis;
        if (distance[axis] < distance[near]) near = axis;
    }
    glm::ivec3 next_corner = corner;
    glm::ivec3 next_centre(0);
    next_corner[far] ^= 1;
    next_centre[near] = corner[near] == 1 ? 1 : -1;
    const float nearest = simplex_share(site, corner, false) + simplex_share(site, glm::ivec3(0), true);
    const float by_corner = simplex_share(site, next_corner, false);
    const float by_centre = simplex_share(site, next_centre, true);
    if (site.solid()) return (nearest + (by_corner + by_centre)) * 76;
    return (nearest + (far == 0 ? by_corner : by_centre)) * 11.3f;
}

// Searches farther than the kernels do, which shows that they miss nothing.
float cellular(const Site& site) {
    const float jitter = site.layer.jitter * 0.45f * 0x1p-31f;
    float first = 1.05f * 1.05f;
    float second = first;
    for (int i = 0; i < (site.solid() ? 125 : 25); ++i) {
        const int cell[3] = {i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2};
        const uint32_t hashed = site.hash(cell[0], cell[1], cell[2]);
        float squared = 0;
        for (int axis = 0; axis < site.layer.dimensions; ++axis) {
            const float d =
                site.t[axis] - (static_cast<float>(cell[axis]) + 0.5f) - signed_float(hashed << 11 * axis) * jitter;
            squared += d * d;
        }
        second = std::min(second, std::max(first, squared));
        first = std::min(first, squared);
    }
    const float distances[] = {std::sqrt(first), std::sqrt(second), std::sqrt(second) - std::sqrt(first)};
    return distances[static_cast<int>(site.layer.feature)] * (2 / 1.05f) - 1;
}

float basis(const Site& site) {
    if (site.layer.type == NoiseType::simplex) return simplex(site);
    return site.layer.type == NoiseType::cellular ? cellular(site) : square_lattice(site);
}

float add_layer(float sum, const Layer& layer, int channel, const glm::dvec3& centre, const glm::vec3& offset,
                float scale) {
    for (const Octave& octave : layer.octaves) {
        Site site{layer, lattice_of(layer, octave, channel, centre.z), {}, {}};
        for (int axis = 0; axis < 3; ++axis) {
            const Axis& along = octave.axes[axis];
            const double at = centre[axis] * along.frequency + along.phase;
            const float t =
                offset[axis] * (scale * static_cast<float>(along.frequency)) + static_cast<float>(at - std::floor(at));
            const float whole = offset[axis] == 0 ? 0 : std::floor(t);
            site.cell[axis] = static_cast<int64_t>(std::floor(at)) + static_cast<int64_t>(whole);
            site.t[axis] = t - whole;
        }
        float value = basis(site);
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
    return plan.remapped ? plan.remap.at(value) : value;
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
