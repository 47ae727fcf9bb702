// Grids of noise that does not separate by axis. A vector of columns meets the same lattice points for many rows, so
// it hashes them once and carries them down in registers. Only for *.simd.cpp files.
//
// `Basis` is as in octave.hpp, and adds `Column`, same_column(), start_column() and down_column().
#pragma once

#include "core/noise/kernels/octave.hpp"
#include "core/noise/kernels/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {

template <class Basis>
HWY_NOINLINE void sweep_octave_columns(const OctaveSum& sum, const Octave& octave, const GridRows& given,
                                       const OctaveCache& columns, bool first) {
    const GridRows rows = given; // a copy, which the stores below cannot alias
    const Basis basis(sum, lattice_of(sum, octave, rows.channel, rows.z));
    const Fractal fractal = sum.fractal;
    const Floats weight = splat(octave.weight);
    const LatticeCoord z = to_lattice(octave.axes[2], rows.z);
    alignas(64) uint32_t cell[max_block_rows];
    alignas(64) float t[max_block_rows];
    to_lattice(octave.axes[1], rows.y, rows.y_scale, rows.y_origin, whole_vectors(rows.count), cell, t);
    for (uint32_t top = 0, end = 0; top < rows.count; top = end) {
        while (end < rows.count && Basis::same_column({cell[top], t[top]}, {cell[end], t[end]})) ++end;
        for (size_t i = 0; i < rows.width; i += lanes) {
            typename Basis::Column column;
            basis.start_column({{hn::Load(du, columns.cell + i), splat_u32(cell[top]), splat_u32(z.cell)},
                                {hn::Load(df, columns.t + i), splat(t[top]), splat(z.t)}},
                               column);
            float* out = rows.out + top * rows.stride + i;
            for (uint32_t row = top; row < end; ++row, out += rows.stride) {
                const Floats share = folded(fractal, basis.down_column(column, t[row])) * weight;
                hn::StoreU((first ? splat(0) : hn::LoadU(df, out)) + share, df, out);
            }
        }
    }
}

template <class Basis>
void sweep_columns(const OctaveSum& sum, const GridRows& rows, OctaveCache* caches) {
    HIBANA_ASSERT(rows.count <= max_block_rows);
    for (size_t o = 0; o < sum.octaves.size(); ++o)
        sweep_octave_columns<Basis>(sum, sum.octaves[o], rows, caches[o], o == 0);
}

template <class Basis>
constexpr BasisKernels column_kernels(double rms_gradient, glm::dvec3 cell_size = {1, 1, 1}) {
    BasisKernels kernels{add_octave_values<Basis>,
                         gradient_kernel<Basis>(),
                         GridMethod::columns,
                         fill_rows_by_points,
                         cell_size,
                         rms_gradient};
    if constexpr (!is_last_resort) kernels.fill_rows = sweep_columns<Basis>;
    return kernels;
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
