#include "core/noise/noise_field.hpp"

#include "core/noise/noise_kernels.hpp"

#include <algorithm>

namespace hibana {
namespace {

// Enough to keep a thread busy for longer than it takes to wake, and enough parts to share evenly.
constexpr uint64_t least_task_samples = 1 << 15;
constexpr uint64_t most_tasks = 32;

bool has_square_lattice(const NoisePlan& plan) {
    return !plan.warped() && plan.noise.type != NoiseType::simplex && plan.noise.type != NoiseType::cellular;
}

auto grid_kernel(const NoisePlan& plan, const NoiseKernels& kernels) {
    if (has_square_lattice(plan)) return kernels.grid_by_rows;
    const bool solid_simplex = plan.noise.type == NoiseType::simplex && plan.noise.dimensions == 3;
    return plan.warped() || solid_simplex ? kernels.grid_by_points : kernels.grid_by_columns;
}

uint32_t parts_of(uint32_t length, uint32_t each) { return (length - 1) / each + 1; }

// The size of the boxes that a window is cut into. Their width is set by the kernel's tables; they are
// cut further only to give threads their shares.
glm::uvec3 part_size(const NoisePlan& plan, const glm::uvec3& count, bool threaded) {
    const auto octaves = static_cast<uint32_t>(plan.noise.octaves.size());
    const uint32_t width = has_square_lattice(plan)
                               ? std::min(table_columns / octaves / max_lanes * max_lanes, widest_rows)
                               : block_points;
    if (!threaded) return {width, count.y, count.z};
    const uint64_t tasks = std::min(uint64_t{count.x} * count.y * count.z / least_task_samples, most_tasks);
    const auto per_strip = static_cast<uint32_t>(std::max<uint64_t>(tasks / parts_of(count.x, width), 1));
    const uint32_t slabs = std::min(per_strip, count.z);
    return {width, parts_of(count.y, per_strip / slabs), parts_of(count.z, slabs)};
}

} // namespace

Grid whole_grid(const FieldDesc& desc, uint32_t width, uint32_t height, uint32_t depth) {
    const glm::uvec3 size(width, height, depth);
    return {size, {0, 0, 0}, {desc.cells.x, desc.cells.y, desc.depth}, {0, 0, 0}, size};
}

NoiseField::NoiseField(const FieldDesc& desc, SimdTarget target)
    : desc_(desc), plan_(make_plan(desc)), in_space_(make_plan(desc, true)), kernels_(&noise_kernels_for(target)),
      point_(is_plain_perlin(plan_) && !plan_.remapped ? kernels_->perlin_point_for(plan_) : kernels_->point) {}

float NoiseField::sample_moving(double x, double y, double z, double time) const {
    return sample_from(plan_.origin_at(time), x, y, z);
}

void NoiseField::sample(const Points& points, double time, float* values) const {
    kernels_->points(plan_, points, time, values);
}

void NoiseField::sample(const Grid& grid, double time, float* values, const Host& host) const {
    if (grid.count.x == 0 || grid.count.y == 0 || grid.count.z == 0) return;
    const auto kernel = grid_kernel(plan_, *kernels_);
    const glm::dvec3 origin = plan_.origin_at(time);
    const glm::uvec3 size = part_size(plan_, grid.count, host.has_threads());
    const glm::uvec3 parts(parts_of(grid.count.x, size.x), parts_of(grid.count.y, size.y),
                           parts_of(grid.count.z, size.z));
    host.for_each(parts.x * parts.y * parts.z, [&](uint32_t part) {
        const glm::uvec3 begin = size * glm::uvec3(part % parts.x, part / parts.x % parts.y, part / parts.x / parts.y);
        glm::uvec3 end;
        for (int axis = 0; axis < 3; ++axis)
            end[axis] = begin[axis] + std::min(size[axis], grid.count[axis] - begin[axis]);
        kernel(plan_, {grid, origin, plan_.has_depth, begin, end, values});
    });
}

void NoiseField::curl(const Points& points, double time, float* vx, float* vy, float* vz) const {
    float* const velocity[3] = {vx, vy, vz};
    kernels_->curl(points.z ? in_space_ : plan_, points, time, velocity);
}

} // namespace hibana
