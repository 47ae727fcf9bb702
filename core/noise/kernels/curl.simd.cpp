// Velocities without divergence: the curl of a potential whose components are channels of the field.
#include "core/noise/kernels/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {
namespace {

// A vector for each point of a block.
using Vectors = BlockArray<float>[3];

void clear_all(Vectors& vectors, size_t count) {
    for (BlockArray<float>& axis : vectors) clear_floats(axis.at, count);
}

// The gradient of one channel. A planar type has no third axis, so each of its channels lies in another
// plane: xy, yz and zx.
void gradient_of(const OctaveSum& sum, const PointBlock& block, double z, int channel, Vectors& gradient) {
    const int first = own_basis(sum).planar ? channel : 0;
    const int order[3] = {first, (first + 1) % 3, (first + 2) % 3};
    float* const sums[3] = {gradient[order[0]].at, gradient[order[1]].at, gradient[order[2]].at};
    clear_all(gradient, block.count);
    const BasisKernels& shared = basis_of(sum.type, SimdTarget::HIBANA_STAND_IN).kernels(sum.dimensions);
    CoordArrays storage[3];
    for (Octave octave : sum.octaves) {
        Lattice lattice = lattice_of(sum, octave, channel, z);
        if (first != 0) octave.axes[2] = octave.axes[0];
        const LatticeBlock placed = locate(octave, 0, first != 0 ? 3 : sum.dimensions, block, storage);
        LatticeBlock turned{{}, placed.count};
        float weights[3];
        for (int i = 0; i < 3; ++i) {
            turned.axes[i] = placed.axes[order[i]];
            lattice.period[i] = octave.axes[order[i]].period;
            weights[i] = octave.weight * static_cast<float>(octave.axes[order[i]].frequency);
        }
        shared.add_gradients(sum, lattice, turned, weights, sums);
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

void add_scaled(const BlockArray<float>& from, float factor, size_t count, BlockArray<float>& to) {
    for (size_t i = 0; i < count; i += lanes) add_to(to.at + i, hn::Load(df, from.at + i) * splat(factor));
}

// Channel 0 is the field itself and the potential's z, so that flow in the plane follows its contours.
void add_analytic_curl(const NoisePlan& plan, const PointBlock& block, double z, int axes, Vectors& velocity) {
    Vectors moved;
    Vectors bends[3];
    Vectors gradient;
    const PointBlock at = plan.warped() ? warp_points(plan, block, moved) : block;
    const int warped_axes = plan.warp_axes();
    for (int axis = 0; axis < warped_axes; ++axis) gradient_of(plan.warp, block, z, axis, bends[axis]);
    for (int channel = 0; channel < (axes == 3 ? 3 : 1); ++channel) {
        gradient_of(plan.noise, at, z, channel, gradient);
        if (plan.warped()) unwarp(bends, warped_axes, block.count, gradient);
        const int next = (channel + 1) % 3;
        add_scaled(gradient[next], plan.curl_gain, block.count, velocity[channel]);
        add_scaled(gradient[channel], -plan.curl_gain, block.count, velocity[next]);
    }
}

// The same from central differences, which any graph has.
void add_differenced_curl(const PointRegisters& memory, const Run& run, double time, int axes, Vectors& velocity) {
    const FieldGraph& graph = memory.registers().graph;
    const auto factor = static_cast<float>(graph.curl_gain / (2 * graph.difference_step));
    BlockArray<float> ahead;
    for (int channel = 0; channel < (axes == 3 ? 3 : 1); ++channel) {
        const int next = (channel + 1) % 3;
        for (const int axis : {next, channel}) {
            Run moved = run;
            moved.centre[axis] = run.centre[axis] + graph.difference_step;
            copy_floats(memory.evaluate(moved, time, channel), run.count, ahead.at);
            moved.centre[axis] = run.centre[axis] - graph.difference_step;
            const float* const behind = memory.evaluate(moved, time, channel);
            float* const sum = velocity[axis == next ? channel : next].at;
            for (size_t i = 0; i < run.count; i += lanes)
                add_to(sum + i,
                       (hn::Load(df, ahead.at + i) - hn::Load(df, behind + i)) * (axis == next ? factor : -factor));
        }
    }
}

} // namespace

void sample_curl(const FieldGraph& graph, const Points& points, double time, float* const velocity[3]) {
    const int axes = points.z ? 3 : 2;
    PointRegisters memory(graph);
    Vectors sums;
    for (size_t first = 0; first < points.count; first += memory.size()) {
        const Run run = memory.run_of(points, first);
        clear_all(sums, run.count);
        if (graph.difference_step > 0) {
            add_differenced_curl(memory, run, time, axes, sums);
        } else {
            const NoisePlan& plan = graph.noises.front();
            const glm::dvec3 origin = plan.origin_at(time);
            const PointBlock block = points_for(graph.steps.front(), memory.registers(), run, origin);
            const auto add_fbm_curl = own_basis(plan.noise).fbm.add_curl_3d;
            if (axes == 3 && add_fbm_curl && plan.is_plain_fbm()) add_fbm_curl(plan, block, sums);
            else add_analytic_curl(plan, block, origin.z, axes, sums);
        }
        for (int axis = 0; axis < axes; ++axis)
            copy_floats(sums[axis].at, HWY_MIN(points.count - first, memory.size()), velocity[axis] + first);
    }
}

glm::vec3 sample_gradient(const OctaveSum& sum, const glm::dvec3& at) {
    Vectors gradient;
    gradient_of(sum, {at, {}, {}, lanes}, at.z, 0, gradient);
    return {gradient[0].at[0], gradient[1].at[0], gradient[2].at[0]};
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
