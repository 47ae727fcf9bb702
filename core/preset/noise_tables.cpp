#include "core/preset/table_builder.hpp"

namespace hibana {
namespace {

constexpr std::string_view noise_types[] = {"wavelet", "perlin", "simplex", "value", "cellular"};
constexpr std::string_view fractals[] = {"fbm", "ridged", "billow"};
constexpr std::string_view falloffs[] = {"geometric", "harmonic"};
constexpr std::string_view cell_features[] = {"f1", "f2", "edges"};

constexpr double offset_limit = 1e11;

} // namespace

// clang-format off
template <> const Table& table_of<WarpDesc>() {
    using D = WarpDesc;
    constexpr auto warps = [](const D& d) { return d.strength != 0; };
    static const Table table = make_table<D>("warp", {
        row<&D::strength>("strength", "Strength", "How far a second noise pushes each sample aside. 0 is off.")
            .in("cells").within(0, 8).usually(0, 2),
        row<&D::frequency>("frequency", "Frequency", "Cells of the warping noise to each cell of the field.")
            .within(0.01, 16).usually(0.25, 4).when(warps),
        row<&D::octaves>("octaves", "Octaves", "Layers of detail in the warping noise.").within(1, 4).when(warps),
    });
    return table;
}

template <> const Table& table_of<FieldDesc>() {
    using D = FieldDesc;
    constexpr auto solid = [](const D& d) { return d.dimensions == 3; };
    constexpr auto cellular = [](const D& d) { return d.type == NoiseType::cellular; };
    constexpr auto layered = [](const D& d) { return d.octaves > 1; };
    static const Table table = make_item_table<D>("field", {
        row<&D::name>("name", "Name", "What emitters and games call this field.").holds(TextRole::name).always(),
        row<&D::type>("type", "Type", "The kind of noise.").heading("Noise").one_of(noise_types).always(),
        row<&D::seed>("seed", "Seed", "Picks one of the possible patterns.").seeds().always(),
        row<&D::dimensions>("dimensions", "Dimensions", "2 for a plane, 3 for a volume. Wavelet noise is a plane.")
            .within(2, 3).when([](const D& d) { return d.type != NoiseType::wavelet || d.dimensions != 2; }),
        row<&D::cells>("cells", "Cells", "Lattice cells across and down the picture, and the period when tiling.")
            .in("cells").within(0.01, 4096).usually(1, 32).always(),
        row<&D::depth>("depth", "Depth", "Lattice cells through the volume, and its period when tiling.")
            .in("cells").within(0.01, 4096).usually(1, 32).when(solid),
        row<&D::offset>("offset", "Offset", "Where the picture's top left corner lies in the noise.")
            .in("cells").within(-offset_limit, offset_limit).usually(-16, 16),
        row<&D::slice>("slice", "Slice", "Where the picture cuts the volume along z.")
            .in("cells").within(-offset_limit, offset_limit).usually(-4, 4).when(solid),
        row<&D::scale>("scale", "Wavelet scale", "The wavelet's k: its height and reach. 1 is classic Perlin noise.")
            .within(0.25, 8).usually(0.5, 3).when([](const D& d) { return d.type == NoiseType::wavelet; }),
        row<&D::feature>("feature", "Feature",
            "The distance to the nearest point (f1), to the second nearest (f2), or their difference (edges).")
            .one_of(cell_features).when(cellular),
        row<&D::jitter>("jitter", "Jitter", "How far points stray from a regular grid.").within(0, 1).when(cellular),

        row<&D::octaves>("octaves", "Octaves", "Layers of ever finer detail.").heading("Detail").within(1, 12).always(),
        row<&D::fractal>("fractal", "Fractal", "Octaves as they are (fbm), as sharp crests (ridged) or as puffs (billow).")
            .one_of(fractals),
        row<&D::lacunarity>("lacunarity", "Lacunarity", "How much finer each octave is than the last.")
            .in("×").within(1, 4).when(layered),
        row<&D::falloff>("falloff", "Falloff", "Octave weights: powers of the gain (geometric), or 1, 1, 1/2, 1/3 (harmonic).")
            .one_of(falloffs).when(layered),
        row<&D::gain>("gain", "Gain", "How strong each octave is beside the last.").in("×").within(0, 2).usually(0, 1)
            .when([](const D& d) { return d.octaves > 1 && d.falloff == Falloff::geometric; }),
        row<&D::normalize>("normalize", "Normalise", "Divide by the sum of the octaves' weights.").when(layered),
        row<&D::warp>("warp", "Warp", "Bends the pattern with a second noise."),

        row<&D::remap>("remap", "Remap", "Replaces each value, from -1 to 1, with the curve's.")
            .heading("Look").over(-1, 1).within(-16, 16).usually(-1, 1),
        row<&D::gradient>("gradient", "Gradient", "Colours for the values from -1 to 1. Black to white when empty.").colors(),

        row<&D::speed>("speed", "Speed", "How fast the pattern changes. 0 holds it still.")
            .heading("Animation and tiling").in("cells/s").within(-100, 100).usually(0, 2),
        row<&D::loop>("loop", "Loop", "Repeat the animation exactly, with no cross-fade.")
            .when([](const D& d) { return d.speed != 0 || d.loop; }),
        row<&D::period>("period", "Period", "The length of the loop, and of a flipbook made from this field.")
            .in("s").within(0.01, 3600).usually(0.5, 10).when([](const D& d) { return d.speed != 0 || d.loop; }),
        row<&D::tile>("tile", "Tile", "Repeat exactly in space, once for each width, height and depth.").always(),
    });
    return table;
}

template <> const Table& table_of<WaveDesc>() {
    using D = WaveDesc;
    static const Table table = make_item_table<D>("wave", {
        row<&D::name>("name", "Name", "What emitters and games call this wave.").holds(TextRole::name).always(),
        row<&D::seed>("seed", "Seed", "Picks the slopes that are not given.").heading("Wave").seeds().always(),
        row<&D::segments>("segments", "Segments", "Stretches between knots, where the wave crosses zero.")
            .within(1, 4096).usually(1, 32).always(),
        row<&D::samples>("samples", "Samples", "Points in each segment of a plot or an export.")
            .within(1, 4096).usually(2, 200),
        row<&D::degree>("degree", "Degree", "Slopes are drawn within half of this, either side of zero.")
            .within(0, 100).usually(0, 10),
        row<&D::scale>("scale", "Wavelet scale", "The wavelet's k: its height and reach.").within(0.25, 8).usually(0.5, 3),
        row<&D::slopes>("slopes", "Slopes", "A slope for each knot, one more than the segments. Empty uses the seed.")
            .within(-100, 100).usually(-4, 4),
        row<&D::octaves>("octaves", "Octaves", "Layers of detail, each twice as fast as the last.").within(1, 8),
        row<&D::gain>("gain", "Gain", "How strong each octave is beside the last.").in("×").within(0, 2).usually(0, 1)
            .when([](const D& d) { return d.octaves > 1; }),
        row<&D::loop>("loop", "Loop", "Repeat the segments smoothly. Otherwise the wave goes on with new slopes.")
            .heading("Playback"),
        row<&D::speed>("speed", "Speed", "How fast the wave plays.").in("segments/s").within(0, 1000).usually(0, 20).always(),
    });
    return table;
}
// clang-format on

} // namespace hibana
