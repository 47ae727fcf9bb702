// A graph over a strip of a grid. Each block of rows goes through all the steps while it is in cache, and each octave
// keeps what it knows of the strip's columns from one block to the next.
#include "core/noise/kernels/stages.hpp"

#include <new>

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {
namespace {

// Hands out the kernel's stack memory; choose_block_shape() has made sure that there is enough.
struct StackArena {
    std::byte* next;
    std::byte* end;

    template <class T>
    T* take(size_t count) {
        T* const taken = reinterpret_cast<T*>(next);
        next += (count * sizeof(T) + 63) / 64 * 64;
        HIBANA_ASSERT(next <= end);
        return taken;
    }
};

class StripSampler {
public:
    StripSampler(const FieldGraph& graph, const GridPart& part, StackArena arena)
        : graph_(graph), part_(part), columns_(part.end.x - part.begin.x),
          width_((columns_ + max_lanes - 1) / max_lanes * max_lanes),
          arena_(arena), registers_{graph, nullptr, nullptr, size_t{width_} * part.shape.rows} {
        HIBANA_ASSERT(width_ <= part.shape.width);
        registers_.values = arena_.take<float>(part.shape.needs_registers ? graph.registers * registers_.size : 0);
        registers_.positions = arena_.take<double>(size_t{2} * graph.position_registers * registers_.size);
        warp_ = arena_.take<float>(graph.warp_registers * registers_.size);
        x_ = arena_.take<double>(width_);
        find_coordinates(0, part.begin.x, width_, x_);
        if (!part.shape.keeps_caches) return;
        OctaveCache* caches = caches_ = arena_.take<OctaveCache>(graph.cached_octaves);
        for (const GraphStep& step : graph.steps)
            if (step.kind == StepKind::noise) caches = start_caches(step, caches, arena_);
    }

    void run() {
        for (uint32_t z = part_.begin.z; z < part_.end.z; ++z) {
            alignas(64) double depth[max_lanes];
            find_coordinates(2, z, lanes, depth);
            z_ = depth[0];
            for (size_t i = 0; caches_ && i < graph_.cached_octaves; ++i) caches_[i].has_edges = false;
            for (uint32_t top = part_.begin.y; top < part_.end.y; top += rows_) {
                rows_ = HWY_MIN(part_.shape.rows, part_.end.y - top);
                find_coordinates(1, top, whole_vectors(rows_), y_);
                run_block(part_.row(top, z));
            }
        }
    }

private:
    // Rows that a step writes: its register, or the caller's own.
    struct Target {
        float* out;
        size_t stride;
    };

    HWY_NOINLINE void find_coordinates(int axis, uint32_t first, size_t count, double* coordinates) const {
        const Grid& grid = part_.grid;
        auto sample = hn::Iota(dd, 0) + hn::Set(dd, static_cast<double>(int64_t{grid.first[axis]} + first));
        for (size_t i = 0; i < count; i += hn::Lanes(dd), sample = sample + hn::Set(dd, hn::Lanes(dd)))
            hn::Store(hn::Set(dd, grid.origin[axis]) +
                          sample * hn::Set(dd, grid.extent[axis]) / hn::Set(dd, grid.size[axis]),
                      dd, coordinates + i);
    }

    // Returns the cache after the step's last.
    HWY_NOINLINE OctaveCache* start_caches(const GraphStep& step, OctaveCache* cache, StackArena& arena) const {
        const double origin = graph_.noises[step.index].origin_at(part_.time).x;
        for_each_cached_sum(graph_, step, [&](const OctaveSum& sum, GridMethod method) {
            for (const Octave& octave : sum.octaves) {
                new (cache) OctaveCache{arena.take<uint32_t>(width_), arena.take<float>(width_)};
                if (method == GridMethod::rows)
                    for (float*& edges : cache->edges) edges = arena.take<float>(size_t{2} * width_);
                to_lattice(octave.axes[0], x_, step.scale.x, origin, width_, cache->cell, cache->t);
                ++cache;
            }
        });
        return cache;
    }

    double spacing_of(const GraphStep& step) const {
        const glm::dvec3 spacing = part_.grid.extent / glm::dvec3(part_.grid.size) * step.scale;
        return HWY_MAX(std::fabs(spacing.x), std::fabs(spacing.y));
    }

    Run row_run(uint32_t row, size_t column, size_t count) const {
        return {{0, y_[row], z_}, {}, 1, size_t{row} * width_ + column, count, x_ + column};
    }

    void run_block(float* out) {
        const size_t stride = part_.grid.count.x;
        const GraphStep& last = graph_.steps.back();
        // Most methods work down columns, where the caller's rows may all compete for the same cache sets.
        const bool by_rows = last.kind != StepKind::noise || grid_method_of(graph_, last) == GridMethod::rows;
        const bool writes_directly = columns_ == width_ && by_rows;
        HIBANA_ASSERT(writes_directly || part_.shape.needs_registers);

        int index = 0;
        for (const GraphStep& step : graph_.steps) {
            // Each step asks for its share of the caller's rows, so that they have arrived when they are written.
            const size_t shares = graph_.steps.size() - (writes_directly ? 1 : 0);
            for (size_t row = static_cast<size_t>(index); static_cast<size_t>(index) < shares && row < rows_;
                 row += shares)
                prefetch_floats(out + row * stride, columns_);
            const bool direct = writes_directly && &step == &last;
            if (step.kind == StepKind::transform) {
                for (uint32_t row = 0; row < rows_; ++row) run_transform(index, registers_, row_run(row, 0, width_));
            } else if (step.kind == StepKind::noise) {
                run_noise(step, direct ? Target{out, stride} : Target{registers_.of(index), width_});
            } else if (direct) {
                for (uint32_t row = 0; row < rows_; ++row)
                    run_arithmetic(step, registers_, row_run(row, 0, width_), out + row * stride);
            } else {
                run_arithmetic(step, registers_, row_run(0, 0, size_t{rows_} * width_), registers_.of(index));
            }
            ++index;
        }
        if (writes_directly) return;
        for (uint32_t row = 0; row < rows_; ++row)
            copy_floats(registers_.of(index - 1, size_t{row} * width_), columns_, out + row * stride);
    }

    void run_noise(const GraphStep& step, Target target) {
        OctaveCache* caches = caches_ ? caches_ + step.first_cache : nullptr;
        if (!part_.shape.keeps_caches) {
            StackArena shared = arena_;
            caches = shared.take<OctaveCache>(max_cached_octaves);
            start_caches(step, caches, shared);
        }
        const NoisePlan& plan = graph_.noises[step.index];
        const glm::dvec3 origin = plan.origin_at(part_.time);
        const double z = plan.has_depth && step.scale.z != 0 ? z_ * step.scale.z + origin.z : origin.z;
        GridRows rows{y_, step.scale.y, origin.y, z, spacing_of(step), rows_, width_, 0, target.out, target.stride};
        if (grid_method_of(graph_, step) != GridMethod::points)
            return kernels_of(plan.noise).fill_rows(plan.noise, rows, caches);

        // The points of a warp are still a grid, even though those that it gives are not.
        const int warp_axes = follows_grid(step) ? plan.warp_axes() : 0;
        GridRows warp_rows = rows;
        warp_rows.stride = width_;
        for (int axis = 0; axis < warp_axes; ++axis, caches += plan.warp.octaves.size()) {
            warp_rows.channel = axis;
            warp_rows.out = warp_ + static_cast<size_t>(axis) * registers_.size;
            kernels_of(plan.warp).fill_rows(plan.warp, warp_rows, caches);
        }
        PointBlock corner = points_for(step, registers_, row_run(0, 0, lanes), origin);
        corner.columns = step.position == no_step ? caches : nullptr;
        for (int axis = 0; axis < warp_axes; ++axis) {
            corner.offsets[axis] = warp_ + static_cast<size_t>(axis) * registers_.size;
            corner.scale[axis] = 1;
        }
        if (plan.warped() && warp_axes == 0) return run_points(plan, corner, rows, all_octaves);

        const auto add_displaced =
            corner.columns && !corner.offsets[2] ? kernels_of(plan.noise).add_displaced : nullptr;
        const GridOffsets offsets{{corner.offsets[0], corner.offsets[1]}, {corner.scale[0], corner.scale[1]}};
        for (size_t octave = 0; octave < plan.noise.octaves.size(); ++octave) {
            if (add_displaced) add_displaced(plan.noise, octave, rows, caches[octave], offsets);
            else run_points(plan, corner, rows, octave);
        }
    }

    static constexpr size_t all_octaves = max_octaves; // and the plan's warp

    // The rows as runs of points. `corner` is the block at their first sample.
    HWY_NOINLINE void run_points(const NoisePlan& plan, const PointBlock& corner, const GridRows& rows,
                                 size_t octave) const {
        PointBlock block = corner;
        for (uint32_t row = 0; row < rows_; ++row) {
            if (!corner.positions[1]) block.centre.y = y_[row] * rows.y_scale + rows.y_origin;
            for (size_t column = 0; column < width_; column += block_points) {
                const size_t first = size_t{row} * width_ + column;
                block.count = HWY_MIN(width_ - column, size_t{block_points});
                block.first_column = column;
                for (int axis = 0; axis < 3; ++axis) {
                    if (corner.offsets[axis]) block.offsets[axis] = corner.offsets[axis] + first;
                    if (axis < 2 && corner.positions[axis]) block.positions[axis] = corner.positions[axis] + first;
                }
                float* const values = rows.out + row * rows.stride + column;
                if (octave == 0) clear_floats(values, block.count);
                if (octave == all_octaves) sample_noise(plan, block, 0, values);
                else add_octave(plan.noise, octave, block, 0, 1, &values);
            }
        }
    }

    const FieldGraph& graph_;
    const GridPart& part_;
    uint32_t columns_;
    uint32_t width_; // padded
    StackArena arena_;
    Registers registers_;
    float* warp_;
    OctaveCache* caches_ = nullptr;

    // The caller's coordinates for the block under way.
    double* x_;
    alignas(64) double y_[max_block_rows];
    double z_ = 0;
    uint32_t rows_ = 0;
};

template <size_t bytes>
HWY_NOINLINE void sample_strip(const FieldGraph& graph, const GridPart& part) {
    alignas(64) std::byte memory[bytes];
    StripSampler(graph, part, {memory, memory + bytes}).run();
}

} // namespace

void sample_grid(const FieldGraph& graph, const GridPart& part) {
    if (grid_memory_for(graph) == small_grid_memory) sample_strip<small_grid_memory>(graph, part);
    else sample_strip<large_grid_memory>(graph, part);
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
