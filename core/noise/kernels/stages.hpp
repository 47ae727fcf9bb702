// The stages that one instruction set's noise kernels share. Only for *.simd.cpp files.
#pragma once

#include "core/noise/basis/lattice_vectors.hpp"
#include "core/noise/kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

inline constexpr hn::ScalableTag<double> dd;

#define HIBANA_BASIS_ADDRESS(name) &name##_basis,
#define HIBANA_SHARED_BASIS_ADDRESS(name) &HIBANA_STAND_IN::name##_basis,
inline constexpr const NoiseBasis* target_bases[] = {HIBANA_LATTICE_TYPES(HIBANA_BASIS_ADDRESS)
                                                         HIBANA_PATTERN_TYPES(HIBANA_SHARED_BASIS_ADDRESS)};

// basis_of() for this instruction set.
HWY_INLINE const NoiseBasis& own_basis(const OctaveSum& sum) { return *target_bases[static_cast<size_t>(sum.type)]; }
HWY_INLINE const BasisKernels& kernels_of(const OctaveSum& sum) { return own_basis(sum).kernels(sum.dimensions); }

HWY_INLINE void clear_floats(float* values, size_t count) {
    for (size_t i = 0; i < count; i += lanes) hn::StoreU(splat(0), df, values + i);
}

// Touches no element past `count`.
HWY_INLINE void copy_floats(const float* from, size_t count, float* to) {
    size_t i = 0;
    for (; i + lanes <= count; i += lanes) hn::StoreU(hn::LoadU(df, from + i), df, to + i);
    if (i < count) hn::SafeCopyN(count - i, df, from + i, to + i);
}

// Blocks read and write memory in short bursts, which the processor's own prefetching does not foresee.
HWY_INLINE void prefetch_floats(const float* values, size_t count) {
    for (size_t i = 0; i < count; i += 64 / sizeof(float)) prefetch_to_l2(values + i);
}

// Adding this leaves a whole number of less than 2^22 in a float's low bits, and its exponent as it was.
inline constexpr float shifter = 0x1.8p23f;
inline constexpr uint32_t shifter_bits = 0x4b400000;

// Moves coordinates on a lattice by `offset` cells. What is not a number, or too far to count cells, goes to the start
// of its cell.
HWY_INLINE void move_coord(Floats offset, uint32_t period, Uints& cell, Floats& t) {
    const Floats moved = offset + t;
    if (period == 0 && HWY_LIKELY(hn::AllTrue(df, hn::Abs(moved) < splat(0x1p22f)))) {
        t = moved - hn::Floor(moved);
        cell = cell - splat_u32(shifter_bits) + bits_of(hn::Floor(moved) + shifter);
        return;
    }
    const Floats at = hn::IfThenElseZero(hn::Abs(moved) < splat(0x1p30f), moved);
    const Floats whole = hn::Floor(at);
    t = at - whole;
    cell = period == 0 ? cell + truncated(whole) : wrap_once(cell + wrap(whole, period), period);
}

// ---- octave_sum.simd.cpp

// to_lattice() of coordinates[i] * scale + origin, for a whole number of vectors.
void to_lattice(const LatticeAxis& axis, const double* coordinates, double scale, double origin, size_t count,
                uint32_t* cells, float* t);
using hibana::to_lattice;

// `octave_index` picks the block's cache of columns, if it has them.
LatticeBlock locate(const Octave& octave, size_t octave_index, int axes, const PointBlock& block,
                    CoordArrays storage[3]);

// Adds `channels` channels of one octave, from `first_channel` on, each to its own array of `sums`.
void add_octave(const OctaveSum& sum, size_t octave, const PointBlock& block, int first_channel, int channels,
                float* const sums[]);

// The same for all the octaves.
void add_octave_sum(const OctaveSum& sum, const PointBlock& block, int first_channel, int channels,
                    float* const sums[]);

// BasisKernels::fill_rows for any type, in a target that leaves out the sweeps.
void fill_rows_by_points(const OctaveSum& sum, const GridRows& rows, OctaveCache* caches);

// The block moved by the plan's own warp. Its offsets are kept in `moved`.
PointBlock warp_points(const NoisePlan& plan, const PointBlock& block, BlockArray<float> moved[3]);

void sample_noise(const NoisePlan& plan, const PointBlock& block, int channel, float* values);

// ---- steps.simd.cpp

// A graph's registers for one block.
struct Registers {
    const FieldGraph& graph;
    float* values;
    double* positions;
    size_t size; // of each

    // A step's result, from sample `first` on; null for no_step.
    HWY_INLINE float* of(int step, size_t first = 0) const {
        return step == no_step ? nullptr : values + graph.steps[static_cast<size_t>(step)].slot * size + first;
    }
    HWY_INLINE double* position(int step, int axis, size_t first) const {
        return positions + (2 * graph.steps[static_cast<size_t>(step)].slot + static_cast<size_t>(axis)) * size + first;
    }
};

// A run of the caller's points, which are at centre + offsets * scale and lie in the registers from `first` on.
struct Run {
    glm::dvec3 centre;
    const float* offsets[3];
    float scale;
    size_t first;
    size_t count;                    // a whole number of vectors
    const double* columns = nullptr; // on a grid, these stand in for centre.x
};

// Where a noise step samples its plan, whose origin is now `origin`.
PointBlock points_for(const GraphStep& step, const Registers& registers, const Run& run, const glm::dvec3& origin);

void run_transform(int step, const Registers& registers, const Run& run);

// Any step but noise and transform.
void run_arithmetic(const GraphStep& step, const Registers& registers, const Run& run, float* out);

// ---- points.simd.cpp

// Memory for the registers of a batch of points.
class PointRegisters {
public:
    explicit PointRegisters(const FieldGraph& graph);

    // At most block_points.
    size_t size() const { return registers_.size; }
    const Registers& registers() const { return registers_; }

    // The next size() points or fewer, from `first` on, padded to a whole number of vectors.
    HWY_INLINE Run run_of(const Points& points, size_t first) {
        const size_t count = HWY_MIN(points.count - first, size());
        Run run{points.shift,
                {points.x + first, points.y + first, points.z ? points.z + first : nullptr},
                points.frequency,
                0,
                whole_vectors(count)};
        if (count != run.count) pad(run, count);
        return run;
    }

    // Runs every step. The result lasts until the next call.
    const float* evaluate(const Run& run, double time, int channel) const;

private:
    void pad(Run& run, size_t count);

    static constexpr size_t bytes = size_t{max_graph_registers} * max_lanes * sizeof(float);

    alignas(64) std::byte memory_[bytes];
    BlockArray<float> padded_[3];
    Registers registers_;
};

// ---- The members of NoiseKernels that grid.simd.cpp and curl.simd.cpp define.

void sample_grid(const FieldGraph& graph, const GridPart& part);
void sample_curl(const FieldGraph& graph, const Points& points, double time, float* const velocity[3]);
glm::vec3 sample_gradient(const OctaveSum& sum, const glm::dvec3& at);

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
