#include "core/noise/graph/noise_plan.hpp"

#include "core/base/hash.hpp"
#include "core/base/math.hpp"
#include "core/noise/basis/basis.hpp"
#include "core/platform/assert.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr uint32_t octave_seed_step = 0x9e3779b9u;
constexpr uint32_t warp_seed_step = 0x51ed270bu;

// Keeps the octaves' lattice points apart, since gradient noise is zero at each of them.
constexpr double phase_steps[3] = {0.38671875, 0.73828125, 0.29296875};

double fraction(double x) { return x - std::floor(x); }

// The nearest frequency that fits a whole number of lattice cells into `repeat`, where there is one.
LatticeAxis fitted_axis(double frequency, double repeat) {
    if (repeat == 0) return {frequency};
    // A longer period would not be exact in a float, and any divisor of the count serves as well.
    constexpr double longest = 1 << 20;
    double count = nearest_count(repeat * frequency);
    if (count > longest) count = nearest_count(count / longest) * longest;
    return {count / repeat, 0, static_cast<uint32_t>(std::min(count, longest))};
}

// `size` is that of a lattice cell at frequency 1, and `repeat` the period in the field's cells, or 0.
Octave make_octave(int shift, double frequency, const glm::dvec3& size, const glm::dvec3& repeat) {
    Octave octave;
    for (int axis = 0; axis < 3; ++axis) {
        octave.axes[axis] = fitted_axis(frequency / size[axis], repeat[axis]);
        octave.axes[axis].phase = fraction(shift * phase_steps[axis]);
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

glm::dvec3 lattice_cell_size(const FieldDesc& desc, int dimensions) {
    const NoiseBasis& basis = basis_of(desc.type);
    const glm::dvec3 size = basis.kernels(dimensions).cell_size;
    return basis.spans_picture ? glm::dvec3(desc.cells, size.z) : size;
}

void add_noise_octaves(OctaveSum& sum, const FieldDesc& desc, const glm::dvec3& repeat, int channel) {
    const NoiseBasis& basis = basis_of(desc.type);
    const int count = octave_count(desc);
    sum.octaves.reserve(count);
    double frequency = 1;
    for (int i = 0; i < count; ++i, frequency *= desc.lacunarity) {
        Octave octave =
            make_octave(basis.same_octaves ? 0 : i, frequency, lattice_cell_size(desc, sum.dimensions), repeat);
        octave.key = channel_key(basis.same_octaves ? desc.seed : mix32(octave_seed(desc, i)), channel);
        sum.octaves.push_back(octave);
    }
    weigh(sum.octaves, desc.falloff, desc.gain, desc.normalize, 1);
}

void add_warp_octaves(OctaveSum& sum, const FieldDesc& desc, const glm::dvec3& repeat) {
    double frequency = desc.warp.frequency;
    for (int i = 0; i < std::clamp(desc.warp.octaves, 1, max_warp_octaves); ++i, frequency *= 2) {
        sum.octaves.push_back(make_octave(i + max_octaves, frequency, glm::dvec3(1), repeat));
        sum.octaves.back().key = mix32(desc.seed + warp_seed_step * static_cast<uint32_t>(i + 1));
    }
    weigh(sum.octaves, Falloff::geometric, 0.5, true, desc.warp.strength);
}

// Rounds each axis's travel to a distance after which the lattice can repeat, and has it repeat there.
void close_loop(NoisePlan& plan, const FieldDesc& desc, glm::dvec3& repeat) {
    const NoiseBasis& basis = basis_of(desc.type);
    const glm::dvec3 cell = basis.planar ? lattice_cell_size(desc, 2) : glm::dvec3(1, 1, basis.in_3d.cell_size.z);
    plan.loop_seconds = desc.period;
    for (int axis = 0; axis < 3; ++axis) {
        if (plan.velocity[axis] == 0) continue;
        const double unit = repeat[axis] != 0 ? repeat[axis] : cell[axis];
        double cells = unit * nearest_count(std::abs(plan.velocity[axis]) * desc.period / unit);
        if (!basis.planar && (axis == 2 || repeat[axis] == 0)) cells = std::max(cells, basis.min_loop_cells);
        plan.loop_travel[axis] = std::copysign(cells, plan.velocity[axis]);
        if (repeat[axis] == 0) repeat[axis] = basis.spans_picture && axis < 2 ? unit : cells;
    }
}

// The root mean square of a sum's gradient along one axis, in value per cell.
double rms_gradient(const OctaveSum& sum) {
    double squares = 0;
    for (const Octave& octave : sum.octaves) {
        const double slope = octave.weight * octave.axes[0].frequency;
        squares += slope * slope;
    }
    const NoiseBasis& basis = basis_of(sum.type);
    const double each = basis.kernels(sum.dimensions).rms_gradient;
    return std::sqrt(squares) * (basis.scale_gradient ? basis.scale_gradient(each, *sum.settings) : each) *
           (sum.fractal == Fractal::fbm ? 1 : 3);
}

// A curl has two slopes in each of its two components, or of its three in space.
float curl_gain(const NoisePlan& plan, bool in_space) {
    const double bend = rms_gradient(plan.warp);
    const double stretch = 1 + (in_space ? 3 : 2) * bend * bend;
    return static_cast<float>(1 / (rms_gradient(plan.noise) * std::sqrt((in_space ? 6 : 2) * stretch)));
}

} // namespace

int octave_count(const FieldDesc& desc) {
    return basis_of(desc.type).uses("octaves") ? std::clamp(desc.octaves, 1, max_octaves) : 1;
}

uint32_t octave_seed(const FieldDesc& desc, int octave) {
    return desc.seed + (basis_of(desc.type).same_octaves ? 0 : static_cast<uint32_t>(octave) * octave_seed_step);
}

glm::dvec3 NoisePlan::travel(double time) const {
    glm::dvec3 cells = loop_seconds > 0 ? fraction(time / loop_seconds) * loop_travel : time * velocity;
    for (int axis = 0; axis < 3; ++axis)
        if (!std::isfinite(cells[axis])) cells[axis] = 0;
    return cells;
}

NoisePlan make_plan(const FieldDesc& desc, const PlanOptions& options) {
    const NoiseBasis& basis = basis_of(desc.type);
    HIBANA_ASSERT(desc.type != NoiseType::layers);
    const bool volume = desc.dimensions == 3 && !basis.planar;
    const bool evolves = desc.speed != 0 && basis.uses("speed");

    NoisePlan plan;
    plan.has_depth = volume || options.in_space;
    plan.origin = {desc.offset.x, desc.offset.y, volume || evolves || basis.always_3d ? desc.slice : 0};
    plan.velocity = {-desc.scroll.x, -desc.scroll.y, evolves ? desc.speed : 0};

    glm::dvec3 repeat(0);
    if (desc.tile) repeat = {desc.cells.x, desc.cells.y, volume ? desc.depth : 0};
    const bool tile_closes_seam = desc.tile && fraction(options.wrap_x / desc.cells.x) == 0;
    if (options.wrap_x > 0 && !tile_closes_seam && !basis.spans_picture) repeat.x = options.wrap_x;
    if (desc.loop && plan.moves()) close_loop(plan, desc, repeat);

    const int dimensions = plan.has_depth || evolves ? 3 : 2;
    plan.noise = {desc.type,
                  basis.planar      ? 2
                  : basis.always_3d ? 3
                                    : dimensions,
                  basis.uses("octaves") ? desc.fractal : Fractal::fbm, basis.planar && evolves,
                  std::make_shared<const FieldDesc>(desc)};
    add_noise_octaves(plan.noise, desc, repeat, options.channel);
    plan.warp.dimensions = dimensions;
    if (is_builtin_warp(desc.warp)) add_warp_octaves(plan.warp, desc, repeat);
    plan.curl_gain = curl_gain(plan, options.in_space);
    return plan;
}

} // namespace hibana
