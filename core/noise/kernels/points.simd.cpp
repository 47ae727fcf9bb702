// A graph at any points, a block at a time.
#include "core/noise/kernels/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace noise {
namespace {

float sample_point(const FieldGraph& graph, const glm::dvec3& at, double time) {
    return *PointRegisters(graph).evaluate({at, {}, 1, 0, lanes}, time, 0);
}

void sample_points(const FieldGraph& graph, const Points& points, double time, float* out) {
    PointRegisters memory(graph);
    const size_t size = memory.size();
    for (size_t first = 0; first < points.count; first += size) {
        if (first + 3 * size <= points.count)
            for (const float* values : {points.x, points.y, points.z, static_cast<const float*>(out)})
                if (values) prefetch_floats(values + first + 2 * size, size);
        copy_floats(memory.evaluate(memory.run_of(points, first), time, 0), HWY_MIN(points.count - first, size),
                    out + first);
    }
}

} // namespace

PointRegisters::PointRegisters(const FieldGraph& graph) : registers_{graph, nullptr, nullptr, 0} {
    const size_t floats_per_point = graph.registers + size_t{4} * graph.position_registers;
    HIBANA_ASSERT(floats_per_point <= max_graph_registers);
    registers_.size = floats_per_point * block_points * sizeof(float) <= bytes
                          ? block_points
                          : max_graph_registers / floats_per_point * max_lanes;
    registers_.values = reinterpret_cast<float*>(memory_);
    registers_.positions = reinterpret_cast<double*>(memory_ + graph.registers * registers_.size * sizeof(float));
}

void PointRegisters::pad(Run& run, size_t count) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!run.offsets[axis]) continue;
        hn::Store(splat(0), df, padded_[axis].at + run.count - lanes);
        copy_floats(run.offsets[axis], count, padded_[axis].at);
        run.offsets[axis] = padded_[axis].at;
    }
}

const float* PointRegisters::evaluate(const Run& run, double time, int channel) const {
    const FieldGraph& graph = registers_.graph;
    int index = 0;
    for (const GraphStep& step : graph.steps) {
        if (step.kind == StepKind::noise) {
            const NoisePlan& plan = graph.noises[step.index];
            sample_noise(plan, points_for(step, registers_, run, plan.origin_at(time)), channel, registers_.of(index));
        } else if (step.kind == StepKind::transform) {
            run_transform(index, registers_, run);
        } else {
            run_arithmetic(step, registers_, run, registers_.of(index));
        }
        ++index;
    }
    return registers_.of(index - 1);
}

} // namespace noise

const NoiseKernels noise_kernels{noise::sample_point, noise::sample_points, noise::sample_grid, noise::sample_curl,
                                 noise::sample_gradient};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
