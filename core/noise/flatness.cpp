#include "core/noise/flatness.hpp"

#include "core/noise/kernels/kernels.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace hibana {
namespace {

// Whether one octave of a step has the same value all over a small grid of this spacing.
bool is_level(GraphStep step, NoisePlan plan, size_t octave, glm::dvec2 spacing, double time) {
    constexpr size_t side = 8;
    float x[side * side];
    float y[side * side];
    for (size_t row = 0; row < side; ++row) {
        for (size_t column = 0; column < side; ++column) {
            x[row * side + column] = static_cast<float>(spacing.x * static_cast<double>(column));
            y[row * side + column] = static_cast<float>(spacing.y * static_cast<double>(row));
        }
    }
    plan.noise.octaves = {plan.noise.octaves[octave]};
    plan.noise.octaves.front().weight = 1;
    step.index = step.slot = 0;
    float values[side * side];
    const FieldGraph lone{.steps = {step}, .noises = {std::move(plan)}, .registers = 1};
    noise_kernels_for(best_simd_target()).points(lone, {x, y, nullptr, side * side}, time, values);
    const auto [low, high] = std::minmax_element(std::begin(values), std::end(values));
    return *high - *low < 1e-4f;
}

} // namespace

std::string why_flat(const NoiseField& field, glm::uvec2 size, double time) {
    if (size.x < 2 && size.y < 2) return {};
    const glm::dvec2 spacing = glm::dvec2(field.desc().cells) / glm::dvec2(size);
    for (const GraphStep& step : field.graph().steps) {
        if (step.kind != StepKind::noise || !follows_grid(step)) continue;
        const NoisePlan& plan = field.graph().noises[step.index];
        const FieldDesc& source = *plan.noise.settings;
        if (plan.warped() || basis_of(source.type).spans_picture) continue;
        // Level on the pixels, but not between them. Finer octaves go unremarked while the first one shows.
        const auto is_lost = [&](size_t octave) {
            return is_level(step, plan, octave, spacing, time) && !is_level(step, plan, octave, spacing * 0.937, time);
        };
        const glm::dvec2 cells_per_pixel = glm::abs(spacing * glm::dvec2(step.scale));
        if (std::max(cells_per_pixel.x, cells_per_pixel.y) < 0.49 || !is_lost(0)) continue;
        size_t lost = 1;
        while (lost < plan.noise.octaves.size() && is_lost(lost)) ++lost;
        const std::string pixels = std::to_string(size.x) + "x" + std::to_string(size.y);
        return (lost < plan.noise.octaves.size() ? "the first octave of the field \"" : "the field \"") + source.name +
               "\" is flat at " + pixels + " pixels: each pixel falls on a point of its lattice where the type \"" +
               std::string(noise_type_names[static_cast<size_t>(source.type)]) +
               "\" always has the same value; use fewer cells, or at least 4 pixels to a cell";
    }
    return {};
}

} // namespace hibana
