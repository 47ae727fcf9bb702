// Grids of cellular and 2D simplex noise. These do not separate by axis, but a vector of columns meets
// the same lattice points for many rows, so it hashes them once and carries them down in registers.
#include "core/noise/cellular.hpp"
#include "core/noise/simplex.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

using namespace noise;

// Some rows of one slice, which the octaves are summed in.
struct Band {
    static constexpr uint32_t most_rows = 32;

    size_t columns; // a whole number of vectors
    uint32_t rows;
    double y[most_rows];
    double z;
    Strip<float> sums[most_rows];
};

template <class Basis>
void add_octave(const Layer& layer, const Octave& octave, const Places& columns, Band& band) {
    const Basis basis(layer, lattice_of(layer, octave, 0, band.z));
    const Fractal fractal = layer.fractal;
    const Floats weight = splat(octave.weight);
    const Place z = place_on(octave.axes[2], band.z);
    const uint32_t rows = band.rows;
    Place y[Band::most_rows];
    for (uint32_t row = 0; row < rows; ++row) y[row] = place_on(octave.axes[1], band.y[row]);
    for (uint32_t top = 0, end = 0; top < rows; top = end) {
        while (end < rows && Basis::same_column(y[top], y[end])) ++end;
        for (size_t i = 0; i < band.columns; i += lanes) {
            typename Basis::Column column;
            basis.start_column({{hn::Load(du, columns.cell.at + i), splat_u32(y[top].cell), splat_u32(z.cell)},
                                {hn::Load(df, columns.t.at + i), splat(y[top].t), splat(z.t)}},
                               column);
            for (uint32_t row = top; row < end; ++row)
                add_to(band.sums[row].at + i, folded(fractal, basis.down_column(column, y[row].t)) * weight);
        }
    }
}

} // namespace

void sample_grid_by_columns(const NoisePlan& plan, const GridPart& part) {
    const Layer& layer = plan.noise;
    const auto add_cellular = layer.dimensions == 3 ? add_octave<Cellular<3>> : add_octave<Cellular<2>>;
    const auto add = layer.type == NoiseType::simplex ? add_octave<Simplex<2>> : add_cellular;
    const uint32_t width = part.end.x - part.begin.x;
    Band band;
    band.columns = whole_vectors(width);
    Places columns[max_octaves];
    for (size_t o = 0; o < layer.octaves.size(); ++o)
        place_samples(layer.octaves[o], part, 0, part.begin.x, band.columns, columns[o].cell.at, columns[o].t.at);
    for (uint32_t z = part.begin.z; z < part.end.z; ++z) {
        band.z = part.coordinate(2, z);
        for (uint32_t top = part.begin.y; top < part.end.y; top += band.rows) {
            band.rows = HWY_MIN(Band::most_rows, part.end.y - top);
            for (uint32_t row = 0; row < band.rows; ++row) {
                band.y[row] = part.coordinate(1, top + row);
                prefetch(part.row(top + row, z), width);
                clear(band.sums[row].at, band.columns);
            }
            for (size_t o = 0; o < layer.octaves.size(); ++o) add(layer, layer.octaves[o], columns[o], band);
            for (uint32_t row = 0; row < band.rows; ++row) {
                if (plan.remapped) remap(plan.remap, band.sums[row].at, band.columns);
                copy_floats(band.sums[row].at, width, part.row(top + row, z));
            }
        }
    }
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
