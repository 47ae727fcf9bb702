// Velocities without divergence: the curl of a potential whose components are channels of the field.
#include "core/noise/lattice_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

using namespace noise;

// A vector for each point of a block.
using Vectors = Strip<float>[3];

void clear_all(Vectors& vectors, size_t count) {
    for (Strip<float>& axis : vectors) clear(axis.at, count);
}

// The gradient of one channel. Wavelets have no third axis, so each of their channels lies in another
// plane: xy, yz and zx.
void gradient_of(const Layer& layer, const Spots& spots, double turn, int channel, Vectors& gradient) {
    const int first = layer.type == NoiseType::wavelet ? channel : 0;
    const int order[3] = {first, (first + 1) % 3, (first + 2) % 3};
    Strip<float>* const sums[3] = {&gradient[order[0]], &gradient[order[1]], &gradient[order[2]]};
    clear_all(gradient, spots.count);
    Places storage[3];
    for (Octave octave : layer.octaves) {
        Lattice lattice = lattice_of(layer, octave, channel, turn);
        if (first != 0) octave.axes[2] = octave.axes[0];
        const Sites placed = locate(octave, first != 0 ? 3 : layer.dimensions, spots, nullptr, storage);
        Sites sites{{}, placed.count};
        float weights[3];
        for (int i = 0; i < 3; ++i) {
            sites.axes[i] = placed.axes[order[i]];
            lattice.period[i] = octave.axes[order[i]].period;
            weights[i] = octave.weight * static_cast<float>(octave.axes[order[i]].frequency);
        }
        add_slopes(layer, lattice, sites, weights, sums);
    }
}

// The chain rule: from a gradient at the warped points to one at the points themselves.
void unwarp(const Vectors (&bends)[3], int axes, size_t count, Vectors& gradient) {
    for (size_t i = 0; i < count; i += lanes) {
        const Floats warped[3] = {hn::Load(df, gradient[0].at + i), hn::Load(df, gradient[1].at + i),
                                  hn::Load(df, gradient[2].at + i)};
        for (int axis = 0; axis < axes; ++axis)
            for (int moved = 0; moved < axes; ++moved)
                add_to(gradient[axis].at + i, warped[moved] * hn::Load(df, bends[moved][axis].at + i));
    }
}

void add_scaled(const Strip<float>& from, float factor, size_t count, Strip<float>& to) {
    for (size_t i = 0; i < count; i += lanes) add_to(to.at + i, hn::Load(df, from.at + i) * splat(factor));
}

// Channel 0 is the field itself and the potential's z, so that flow in the plane follows its contours.
void add_any_curl(const NoisePlan& plan, const Spots& spots, double turn, int axes, Vectors& velocity) {
    Vectors moved;
    Vectors bends[3];
    Vectors gradient;
    const Spots at = plan.warped() ? warp(plan, spots, moved) : spots;
    const int warped_axes = plan.has_depth ? 3 : 2;
    if (plan.warped())
        for (int axis = 0; axis < warped_axes; ++axis) gradient_of(plan.warp, spots, turn, axis, bends[axis]);
    for (int channel = 0; channel < (axes == 3 ? 3 : 1); ++channel) {
        gradient_of(plan.noise, at, turn, channel, gradient);
        if (plan.warped()) unwarp(bends, warped_axes, spots.count, gradient);
        const int next = (channel + 1) % 3;
        add_scaled(gradient[next], plan.curl_gain, spots.count, velocity[channel]);
        add_scaled(gradient[channel], -plan.curl_gain, spots.count, velocity[next]);
    }
}

} // namespace

void sample_curl(const NoisePlan& plan, const Points& points, double time, float* const velocity[3]) {
    const int axes = points.z ? 3 : 2;
    const bool plain_perlin = axes == 3 && is_plain_perlin(plan);
    const glm::dvec3 origin = plan.origin_at(time);
    Vectors padded;
    Vectors sums;
    for (size_t first = 0; first < points.count; first += block_points) {
        const Spots spots = block_of(plan, points, origin, first, padded);
        clear_all(sums, spots.count);
        if (plain_perlin) add_perlin_curl(plan, spots, sums);
        else add_any_curl(plan, spots, origin.z, axes, sums);
        for (int axis = 0; axis < axes; ++axis)
            copy_floats(sums[axis].at, HWY_MIN(points.count - first, size_t{block_points}), velocity[axis] + first);
    }
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
