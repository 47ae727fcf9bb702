// A field, with all the fields that it uses, as one flat list of steps. Grids, points, curl and GLSL all follow it.
#pragma once

#include "core/base/ramp.hpp"
#include "core/noise/basis/basis.hpp"

namespace hibana {

inline constexpr size_t max_graph_steps = 512;
inline constexpr uint32_t max_graph_registers = 256; // floats for each point
inline constexpr float max_field_value = 1e6f;       // products of layers are clamped to this
inline constexpr size_t max_cached_octaves = max_octaves + 3 * max_warp_octaves; // of one step

inline constexpr int no_step = -1;

// A step's `inputs` are earlier steps.
enum class StepKind : uint8_t {
    zero,
    noise,      // noises[index] at (position + inputs) * scale, with an input for each axis
    transform,  // transforms[index] of the same; its result is a position
    displace,   // inputs[1] + inputs[0] * amount: how far a later step's points move along the axis `index`
    blend,      // inputs[0], or 0, blended with inputs[1], by `amount` times the mask inputs[2]
    full_range, // (inputs[0] - middle) * amount, clamped to -1..1
    remap,      // curves[index] of inputs[0]
    terrace     // inputs[0] in `amount` levels
};

struct GraphStep {
    StepKind kind = StepKind::zero;
    int inputs[3] = {no_step, no_step, no_step};
    int position = no_step; // the transform that gives x and y; no_step for the caller's
    glm::dvec3 scale{1, 1, 1};
    uint32_t index = 0;
    LayerBlend blend = LayerBlend::add;
    float amount = 1;
    float middle = 0;
    float softness = 0; // of a smooth blend or a terrace

    uint32_t slot = 0;        // the register of its result
    uint32_t first_cache = 0; // of a noise step, among the graph's OctaveCaches
};

// Works in pictures, from the picture's centre, and in the order of its members.
struct PlaneTransform {
    glm::dvec2 shift{0, 0};
    bool wraps = false; // into the picture
    bool mirrors[2] = {};
    glm::dvec2 rows[2] = {{1, 0}, {0, 1}}; // of a matrix
    bool polar = false;                    // gives turns, and twice the distance
};

struct FieldGraph {
    std::vector<GraphStep> steps; // the last one gives the value
    std::vector<NoisePlan> noises;
    std::vector<PlaneTransform> transforms;
    std::vector<CurveRamp> curves;

    uint32_t registers = 0;
    uint32_t position_registers = 0;
    uint32_t warp_registers = 0; // on a grid, for the noises' own warps
    uint32_t cached_octaves = 0;

    // Curl is analytic while the step is 0. Otherwise it takes differences so many cells either way.
    double difference_step = 0;
    double curl_gain = 1;
};

// Whether the rows and columns of a grid are still straight and along the lattice at this noise step.
inline bool follows_grid(const GraphStep& step) {
    return step.position == no_step && step.inputs[0] == no_step && step.inputs[1] == no_step &&
           step.inputs[2] == no_step;
}

inline GridMethod grid_method_of(const FieldGraph& graph, const GraphStep& step) {
    const NoisePlan& plan = graph.noises[step.index];
    if (!follows_grid(step) || plan.warped()) return GridMethod::points;
    return basis_of(plan.noise.type).kernels(plan.noise.dimensions).grid_method;
}

// Calls visit(sum, method) for each sum of a noise step that keeps OctaveCaches on a grid, in the order of the caches.
template <class Visit>
void for_each_cached_sum(const FieldGraph& graph, const GraphStep& step, const Visit& visit) {
    if (step.position != no_step) return;
    const NoisePlan& plan = graph.noises[step.index];
    if (!follows_grid(step)) visit(plan.warp, GridMethod::points);
    for (int axis = 0; follows_grid(step) && axis < plan.warp_axes(); ++axis) visit(plan.warp, GridMethod::rows);
    visit(plan.noise, grid_method_of(graph, step));
}

} // namespace hibana
