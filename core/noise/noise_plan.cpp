#include "core/noise/noise_plan.hpp"

#include "core/base/hash.hpp"
#include "core/base/math.hpp"
#include "core/noise/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr uint32_t octave_seed_step = 0x9e3779b9u;
constexpr uint32_t warp_seed_step = 0x51ed270bu;
constexpr double cells_per_turn = 4; // a quarter turn changes a wavelet about as much as a cell's travel

// Keeps the octaves' lattice points apart, since gradient noise is zero at each of them.
constexpr double phase_steps[3] = {0.38671875, 0.73828125, 0.29296875};

double fraction(double x) { return x - std::floor(x); }

// The nearest frequency that fits a whole number of lattice cells into `repeat`, where there is one.
Axis fitted_axis(double frequency, double repeat) {
    if (repeat == 0) return {frequency};
    // A longer period would not be exact in a float, and any divisor of the count serves as well.
    constexpr double longest = 1 << 20;
    double count = nearest_count(repeat * frequency);
    if (count > longest) count = nearest_count(count / longest) * longest;
    return {count / repeat, 0, static_cast<uint32_t>(std::min(count, longest))};
}

Octave make_octave(const Layer& layer, int index, double frequency, const glm::dvec3& repeat) {
    glm::dvec3 frequencies(frequency);
    if (layer.type == NoiseType::simplex && layer.dimensions == 2) frequencies.y /= lattice::simplex_height;
    if (layer.turning) frequencies.z /= cells_per_turn;
    Octave octave;
    for (int axis = 0; axis < 3; ++axis) {
        octave.axes[axis] = fitted_axis(frequencies[axis], repeat[axis]);
        if (layer.type != NoiseType::wavelet) octave.axes[axis].phase = fraction(index * phase_steps[axis]);
    }
    return octave;
}

void weigh(std::vector<Octave>& octaves, Falloff falloff, double gain, bool normalize, double strength) {
    double weights[max_octaves];
    double power = 1;
    double sum = 0;
    for (size_t i = 0; i < octaves.size(); ++i, power *= gain) {
        weights[i] = falloff == Falloff::geometric ? power : 1 / std::max(static_cast<double>(i), 1.0);
        sum += weights[i];
    }
    for (size_t i = 0; i < octaves.size(); ++i)
        octaves[i].weight = static_cast<float>(strength * weights[i] / (normalize ? sum : 1));
}

Layer noise_layer(const FieldDesc& desc, int dimensions, const glm::dvec3& repeat) {
    const bool wavelet = desc.type == NoiseType::wavelet;
    Layer layer{desc.type,  wavelet ? 2 : dimensions,  desc.fractal, desc.feature, desc.jitter,
                desc.scale, wavelet && desc.speed != 0};
    const int count = std::clamp(desc.octaves, 1, max_octaves);
    layer.octaves.reserve(count);
    double frequency = 1;
    for (int i = 0; i < count; ++i, frequency *= desc.lacunarity) {
        layer.octaves.push_back(make_octave(layer, i, frequency, repeat));
        layer.octaves.back().key = wavelet ? desc.seed : mix32(octave_seed(desc, i));
    }
    weigh(layer.octaves, desc.falloff, desc.gain, desc.normalize, 1);
    return layer;
}

Layer warp_layer(const FieldDesc& desc, int dimensions, const glm::dvec3& repeat) {
    Layer layer{NoiseType::perlin, dimensions};
    if (desc.warp.strength == 0) return layer;
    double frequency = desc.warp.frequency;
    for (int i = 0; i < std::clamp(desc.warp.octaves, 1, max_warp_octaves); ++i, frequency *= 2) {
        layer.octaves.push_back(make_octave(layer, i + max_octaves, frequency, repeat));
        layer.octaves.back().key = mix32(desc.seed + warp_seed_step * static_cast<uint32_t>(i + 1));
    }
    weigh(layer.octaves, Falloff::geometric, 0.5, true, desc.warp.strength);
    return layer;
}

// The measured root mean square of one octave's slope along one axis, in value per cell.
double typical_slope(const Layer& layer) {
    const bool solid = layer.dimensions == 3;
    switch (layer.type) {
    case NoiseType::wavelet: return 0.265 * layer.scale * layer.scale;
    case NoiseType::perlin: return solid ? 0.72 : 0.885;
    case NoiseType::simplex: return solid ? 1.72 : 2.1;
    case NoiseType::value: return solid ? 0.76 : 0.86;
    case NoiseType::cellular: return (solid ? 1.1 : 1.35) * (layer.feature == CellFeature::edges ? 1.6 : 1);
    }
    return 1;
}

double total_slope(const Layer& layer) {
    double sum = 0;
    for (const Octave& octave : layer.octaves) {
        const double slope = octave.weight * octave.axes[0].frequency;
        sum += slope * slope;
    }
    return std::sqrt(sum) * typical_slope(layer) * (layer.fractal == Fractal::fbm ? 1 : 3);
}

// A curl has two slopes in each of its two components, or of its three in space.
float curl_gain(const NoisePlan& plan, bool in_space) {
    const double bend = total_slope(plan.warp);
    const double stretch = 1 + (in_space ? 3 : 2) * bend * bend;
    return static_cast<float>(1 / (total_slope(plan.noise) * std::sqrt((in_space ? 6 : 2) * stretch)));
}

} // namespace

uint32_t octave_seed(const FieldDesc& desc, int octave) {
    return desc.seed + (desc.type == NoiseType::wavelet ? 0 : static_cast<uint32_t>(octave) * octave_seed_step);
}

double NoisePlan::travel(double time) const {
    const double cells = loop_seconds > 0 ? fraction(time / loop_seconds) * loop_cells : time * speed;
    return std::isfinite(cells) ? cells : 0;
}

NoisePlan make_plan(const FieldDesc& desc, bool in_space) {
    const bool wavelet = desc.type == NoiseType::wavelet;
    const bool solid = desc.dimensions == 3 && !wavelet;
    const bool moving = desc.speed != 0;

    NoisePlan plan;
    plan.has_depth = solid || in_space;
    plan.origin = {desc.offset.x, desc.offset.y, solid || moving ? desc.slice : 0};
    plan.speed = desc.speed;
    plan.remapped = !desc.remap.keys.empty();
    if (plan.remapped) plan.remap = CurveRamp(desc.remap);

    glm::dvec3 repeat(0);
    if (desc.tile) repeat = {desc.cells.x, desc.cells.y, solid ? desc.depth : 0};
    if (desc.loop && moving) {
        const double unit = repeat.z != 0 ? repeat.z : wavelet ? cells_per_turn : 1;
        // With one cell to a loop, a square lattice would blend a plane with itself and hardly change.
        const bool square = desc.type == NoiseType::perlin || desc.type == NoiseType::value;
        const double cells =
            std::max(unit * nearest_count(std::abs(plan.speed) * desc.period / unit), square ? 2.0 : 1.0);
        plan.loop_seconds = desc.period;
        plan.loop_cells = std::copysign(cells, plan.speed);
        if (repeat.z == 0) repeat.z = cells;
    }

    const int dimensions = plan.has_depth || moving ? 3 : 2;
    plan.noise = noise_layer(desc, dimensions, repeat);
    plan.warp = warp_layer(desc, dimensions, repeat);
    plan.curl_gain = curl_gain(plan, in_space);
    return plan;
}

Lattice lattice_of(const Layer& layer, const Octave& octave, int channel, double z) {
    Lattice lattice{channel_key(octave.key, channel),
                    {octave.axes[0].period, octave.axes[1].period, octave.axes[2].period}};
    if (layer.turning) {
        const SinCos angle = sin_cos_turns(place_on(octave.axes[2], z).t);
        lattice.cos = static_cast<float>(angle.cos);
        lattice.sin = static_cast<float>(angle.sin);
    }
    return lattice;
}

} // namespace hibana
