#include "core/noise/noise_field.hpp"

#include "core/base/math.hpp"
#include "core/noise/graph/calibrate.hpp"
#include "core/noise/kernels/kernels.hpp"
#include "core/noise/noise_rules.hpp"
#include "core/platform/assert.hpp"

#include <algorithm>

namespace hibana {
namespace {

// Enough to keep a thread busy for longer than it takes to wake, and enough parts to share evenly.
constexpr uint64_t least_task_samples = 1 << 15;
constexpr uint64_t most_tasks = 32;

uint32_t parts_of(uint32_t length, uint32_t each) { return (length - 1) / each + 1; }

// The size of the boxes that a window is cut into. They are one block wide, and are
// cut further only to give threads their shares.
glm::uvec3 part_size(uint32_t width, const glm::uvec3& count, bool threaded) {
    if (!threaded) return {width, count.y, count.z};
    const uint64_t tasks = std::min(uint64_t{count.x} * count.y * count.z / least_task_samples, most_tasks);
    const auto per_strip = static_cast<uint32_t>(std::max<uint64_t>(tasks / parts_of(count.x, width), 1));
    const uint32_t slabs = std::min(per_strip, count.z);
    return {width, parts_of(count.y, per_strip / slabs), parts_of(count.z, slabs)};
}

} // namespace

NoiseField::NoiseField(const FieldDesc& desc, FieldList fields, SimdTarget target, FieldUse use)
    : desc_(desc), kernels_(&noise_kernels_for(target)) {
    RangeFinder ranges(fields, target);
    CompileOptions options = ranges.options();
    CompiledField whole = compile_field(desc, fields, options);
    graph_ = std::move(whole.graph);
    const auto point_kernel_for = basis_of(desc.type, target).fbm.point_kernel_for;
    if (whole.analytic && point_kernel_for && graph_.noises.front().is_plain_fbm())
        point_ = point_kernel_for(graph_.noises.front());
    if (point_) point_plan_ = graph_.noises.front();
    if (!moves()) still_point_ = point_;
    if (use == FieldUse::values) return;

    options.shapes_root = false;
    for (const bool in_space : {false, true}) {
        options.in_space = in_space;
        CompiledField potential = compile_field(desc, fields, options);
        if (!potential.analytic) calibrate_curl(potential.graph, desc, in_space, target);
        curl_graphs_[in_space] = std::move(potential.graph);
    }
}

bool NoiseField::moves() const {
    return std::any_of(graph_.noises.begin(), graph_.noises.end(), [](const NoisePlan& plan) { return plan.moves(); });
}

bool NoiseField::repeats_after(double seconds) const {
    return std::all_of(graph_.noises.begin(), graph_.noises.end(), [&](const NoisePlan& plan) {
        if (!plan.moves()) return true;
        if (plan.loop_seconds == 0) return false;
        const double loops = seconds / plan.loop_seconds;
        return std::abs(loops - nearest_count(loops)) < 1e-6 * loops; // periods are floats
    });
}

double NoiseField::period() const {
    double longest = 0;
    for (const NoisePlan& plan : graph_.noises) longest = std::max(longest, plan.loop_seconds);
    if (desc_.loop || longest == 0 || !is_composite(desc_)) return desc_.period;
    for (int loops = 1; loops <= 8; ++loops)
        if (repeats_after(longest * loops)) return longest * loops;
    return desc_.period;
}

float NoiseField::sample_any(double x, double y, double z, double time) const {
    if (point_) return sample_from(point_, point_plan_.origin_at(time), x, y, z);
    return kernels_->point(graph_, {x, y, z}, time);
}

void NoiseField::sample(const Points& points, double time, float* values) const {
    kernels_->points(graph_, points, time, values);
}

void NoiseField::sample(const Grid& grid, double time, float* values, const Host& host) const {
    if (grid.count.x == 0 || grid.count.y == 0 || grid.count.z == 0) return;
    const BlockShape shape = choose_block_shape(graph_, grid.count.x, grid.count.y);
    const glm::uvec3 size = part_size(shape.width, grid.count, host.has_threads());
    const glm::uvec3 parts(parts_of(grid.count.x, size.x), parts_of(grid.count.y, size.y),
                           parts_of(grid.count.z, size.z));
    host.for_each(parts.x * parts.y * parts.z, [&](uint32_t part) {
        const glm::uvec3 begin = size * glm::uvec3(part % parts.x, part / parts.x % parts.y, part / parts.x / parts.y);
        glm::uvec3 end;
        for (int axis = 0; axis < 3; ++axis)
            end[axis] = begin[axis] + std::min(size[axis], grid.count[axis] - begin[axis]);
        kernels_->grid(graph_, {grid, time, shape, begin, end, values});
    });
}

void NoiseField::curl(const Points& points, double time, float* vx, float* vy, float* vz) const {
    HIBANA_ASSERT(!curl_graphs_[0].steps.empty());
    float* const velocity[3] = {vx, vy, vz};
    kernels_->curl(curl_graphs_[points.z != nullptr], points, time, velocity);
}

} // namespace hibana
