#include "core/noise/noise_parts.hpp"

#include "core/noise/lattice.hpp"
#include "core/noise/noise_plan.hpp"

#include <cmath>

namespace hibana {
namespace {

uint32_t xorshift(uint32_t v) {
    v += lattice::wavelet_increment;
    v ^= v << 13;
    v ^= v >> 17;
    return v ^ (v << 5);
}

glm::vec2 wavelet_slope(const Lattice& on, uint32_t x, uint32_t y) {
    const uint32_t a = xorshift(xorshift(xorshift(on.key + x) + y)) % 20000 - 10000;
    const uint32_t b = xorshift(a + 1) % 20000 - 10000;
    const glm::vec2 slope = glm::vec2(static_cast<int32_t>(a), static_cast<int32_t>(b)) * 1e-4f;
    const float sin = a % 2 == 0 ? on.sin : -on.sin;
    return {slope.x * on.cos - slope.y * sin, slope.x * sin + slope.y * on.cos};
}

glm::vec2 perlin_slope(const lattice::Slopes& slopes, const Lattice& on, uint32_t x, uint32_t y, uint32_t z) {
    const uint32_t hashed =
        lattice::hash(x * lattice::primes[0] + on.key, y * lattice::primes[1], z * lattice::primes[2]);
    return {slopes.along[0][hashed >> 28], slopes.along[1][hashed >> 28]};
}

} // namespace

bool has_slopes(const FieldDesc& desc) { return desc.type == NoiseType::wavelet || desc.type == NoiseType::perlin; }

glm::vec2 lattice_slope(const FieldDesc& desc, int64_t x, int64_t y, double time) {
    if (!has_slopes(desc)) return {0, 0};
    const NoisePlan plan = make_plan(desc);
    const Octave& octave = plan.noise.octaves.front();
    const double z = plan.origin_at(time).z;
    const Lattice on = lattice_of(plan.noise, octave, 0, z);
    const uint32_t column = place_on(octave.axes[0], static_cast<double>(x)).cell;
    const uint32_t row = place_on(octave.axes[1], static_cast<double>(y)).cell;
    if (desc.type == NoiseType::wavelet) return wavelet_slope(on, column, row) * (desc.scale * desc.scale);
    if (plan.noise.dimensions == 2) return perlin_slope(lattice::flat_slopes, on, column, row, 0);
    const auto [below, t] = place_on(octave.axes[2], z);
    const uint32_t above = below + 1 == on.period[2] ? 0 : below + 1;
    const float fade = t * t * t * (t * (t * 6 - 15) + 10);
    return perlin_slope(lattice::solid_slopes, on, column, row, below) * (1 - fade) +
           perlin_slope(lattice::solid_slopes, on, column, row, above) * fade;
}

float octave_weight(const FieldDesc& desc, int octave) {
    return octave >= 0 && octave < desc.octaves ? make_plan(desc).noise.octaves.at(octave).weight : 0;
}

FieldDesc single_octave(const FieldDesc& desc, int octave) {
    FieldDesc single = desc;
    single.seed = octave_seed(desc, octave);
    single.octaves = 1;
    single.warp = {};
    single.remap = {};
    single.gradient = {};
    if (octave <= 0 || octave >= desc.octaves) return single;

    const NoisePlan plan = make_plan(desc);
    const Axis(&axes)[3] = plan.noise.octaves.at(octave).axes;
    // What lattice cells measure in the field's own, which is 1 unless the type's lattice is stretched.
    FieldDesc plain = single;
    plain.tile = plain.loop = false;
    const Octave unit = make_plan(plain).noise.octaves.front();
    glm::dvec3 zoom;
    glm::dvec3 origin;
    for (int i = 0; i < 3; ++i) {
        zoom[i] = axes[i].frequency / unit.axes[i].frequency;
        origin[i] = plan.origin[i] * zoom[i] + axes[i].phase / unit.axes[i].frequency;
    }
    single.cells = {desc.cells.x * zoom.x, desc.cells.y * zoom.y};
    single.depth = static_cast<float>(desc.depth * zoom.z);
    single.offset = {origin.x, origin.y};
    single.slice = origin.z;
    single.speed =
        static_cast<float>((plan.loop_seconds > 0 ? plan.loop_cells / plan.loop_seconds : plan.speed) * zoom.z);
    return single;
}

float knot_wavelet(const NoiseWave& wave, int64_t knot, double x) {
    const double t = x - static_cast<double>(knot);
    return std::abs(t) <= 1 ? static_cast<float>(wave.wavelet(t, wave.slope(knot))) : 0;
}

} // namespace hibana
