#include "core/noise/noise_parts.hpp"

#include "core/noise/kernels/kernels.hpp"

#include <cmath>

namespace hibana {

bool has_slopes(const FieldDesc& desc) { return basis_of(desc.type).gradient_at_corners; }

glm::vec2 lattice_slope(const FieldDesc& desc, int64_t x, int64_t y, double time) {
    if (!has_slopes(desc)) return {0, 0};
    FieldDesc first = single_octave(desc, 0);
    first.fractal = Fractal::fbm;
    first.scale = 1; // at any other scale a wavelet has a crease here, and no single slope
    const NoisePlan plan = make_plan(first);
    const glm::vec2 slope =
        noise_kernels_for(baseline_simd_target).gradient(plan.noise, {x, y, plan.origin_at(time).z});
    return basis_of(desc.type).uses("scale") ? slope * (desc.scale * desc.scale) : slope;
}

float octave_weight(const FieldDesc& desc, int octave) {
    return octave >= 0 && octave < octave_count(desc) ? make_plan(desc).noise.octaves.at(octave).weight : 0;
}

FieldDesc single_octave(const FieldDesc& desc, int octave) {
    FieldDesc single = desc;
    single.seed = octave_seed(desc, octave);
    single.octaves = 1;
    single.warp = {};
    single.full_range = false;
    single.remap = {};
    single.terraces = 0;
    single.gradient = {};
    if (octave <= 0 || octave >= octave_count(desc)) return single;

    const NoisePlan plan = make_plan(desc);
    const LatticeAxis(&axes)[3] = plan.noise.octaves.at(octave).axes;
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
    const glm::dvec3 velocity = (plan.loop_seconds > 0 ? plan.loop_travel / plan.loop_seconds : plan.velocity) * zoom;
    single.scroll = -glm::dvec2(velocity);
    single.speed = static_cast<float>(velocity.z);
    return single;
}

float knot_wavelet(const NoiseWave& wave, int64_t knot, double x) {
    const double t = x - static_cast<double>(knot);
    return std::abs(t) <= 1 ? static_cast<float>(wave.wavelet(t, wave.slope(knot))) : 0;
}

} // namespace hibana
