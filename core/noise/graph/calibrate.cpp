#include "core/noise/graph/calibrate.hpp"

#include "core/noise/kernels/kernels.hpp"

#include <algorithm>

namespace hibana {
namespace {

// Points spread evenly over the field's picture, or over many pictures where it goes on without end.
class ProbePoints {
public:
    ProbePoints(const FieldGraph& graph, const FieldDesc& field, size_t count) {
        const auto is_bounded = [](const NoisePlan& plan) {
            const NoiseBasis& basis = basis_of(plan.noise.type);
            return basis.spans_picture && basis.tiling != NoiseBasis::Tiling::always;
        };
        const bool bounded = field.tile || std::any_of(graph.noises.begin(), graph.noises.end(), is_bounded);
        // Multiples of these fractions never line up with a lattice.
        constexpr double steps[3] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
        const glm::dvec3 size(field.cells, field.depth);
        for (int axis = 0; axis < 3; ++axis) {
            const double extent = bounded ? size[axis] : std::max(size[axis] * 16, 64.0);
            for (size_t i = 0; i < count; ++i) {
                const double turns = 0.5 + steps[axis] * static_cast<double>(i);
                along_[axis].push_back(static_cast<float>((turns - std::floor(turns)) * extent));
            }
        }
    }

    Points points(bool with_z) const {
        return {along_[0].data(), along_[1].data(), with_z ? along_[2].data() : nullptr, along_[0].size()};
    }

private:
    std::vector<float> along_[3];
};

} // namespace

CompileOptions RangeFinder::options() {
    return {.range_of = [this](const FieldDesc& field) { return range_of(field); }};
}

RangeStretch RangeFinder::range_of(const FieldDesc& field) {
    // The entry is made first, so that fields which lead back to this one come to an end.
    const auto [entry, is_new] = known_.try_emplace(&field);
    if (!is_new) return entry->second;

    CompileOptions unshaped = options();
    unshaped.shapes_root = false;
    unshaped.at_home = true;
    const FieldGraph graph = compile_field(field, fields_, unshaped).graph;
    constexpr size_t count = 4096;
    std::vector<float> values(count);
    noise_kernels_for(target_).points(graph, ProbePoints(graph, field, count).points(true), 0, values.data());

    // Leaving out the rarest peaks lets a picture of a few cells reach both ends.
    constexpr ptrdiff_t outliers = 8;
    std::nth_element(values.begin(), values.begin() + outliers, values.end());
    const float low = values[outliers];
    std::nth_element(values.begin(), values.end() - 1 - outliers, values.end());
    const float high = values.end()[-1 - outliers];
    if (!(high - low > 1e-6f)) return entry->second;
    const bool keeps_zero = basis_of(field.type).zero_mean && field.fractal == Fractal::fbm && !field.tile;
    return entry->second = {keeps_zero ? 0 : (low + high) / 2, 2 / (high - low)};
}

void calibrate_curl(FieldGraph& graph, const FieldDesc& field, bool in_space, SimdTarget target) {
    // Small beside the finest octave, but not so small that the rounding of float coordinates shows.
    double finest = 1;
    for (const GraphStep& step : graph.steps) {
        if (step.kind != StepKind::noise) continue;
        const double per_cell = step.position == no_step ? step.scale.x : step.scale.x / field.cells.x;
        finest = std::max(finest, std::abs(per_cell) * graph.noises[step.index].noise.octaves.back().axes[0].frequency);
    }
    graph.difference_step = std::max(1 / (32 * finest), 1.0 / 1024);

    constexpr size_t count = 256;
    std::vector<float> velocity(3 * count);
    float* const axes[3] = {velocity.data(), velocity.data() + count, velocity.data() + 2 * count};
    noise_kernels_for(target).curl(graph, ProbePoints(graph, field, count).points(in_space), 0, axes);
    double squares = 0;
    for (const double component : velocity) squares += component * component;
    graph.curl_gain = squares > 1e-12 ? std::sqrt(count / squares) : 0;
}

} // namespace hibana
