#include "core/noise/basis/basis.hpp"
#include "core/noise/noise_rules.hpp"
#include "core/preset/table_builder.hpp"

namespace hibana {
namespace {

constexpr std::string_view fractals[] = {"fbm", "ridged", "billow"};
constexpr std::string_view falloffs[] = {"geometric", "harmonic"};
constexpr std::string_view cell_features[] = {"f1", "f2", "edges"};
constexpr std::string_view wave_profiles[] = {"sine", "triangle", "saw", "square"};
constexpr std::string_view field_mirrors[] = {"none", "x", "y", "both"};
constexpr std::string_view layer_blends[] = {"add",     "subtract",   "multiply",   "min",       "max",
                                             "replace", "difference", "smooth_min", "smooth_max"};

constexpr double offset_limit = 1e11;

bool type_uses(const FieldDesc& field, std::string_view key) { return basis_of(field.type).uses(key); }

} // namespace

// clang-format off
template <> const Table& table_of<WarpDesc>() {
    using D = WarpDesc;
    constexpr auto warps = [](const D& d) { return d.strength != 0; };
    constexpr auto by_perlin = [](const D& d) { return d.strength != 0 && d.field.empty(); };
    static const Table table = make_table<D>("warp", {
        row<&D::strength>("strength", "Strength", "How far a value of 1 pushes each sample aside. 0 is off.")
            .in("cells").within(0, 8).usually(0, 2),
        row<&D::frequency>("frequency", "Frequency", "Cells of the warping noise to each cell of the field.")
            .within(0.01, 16).usually(0.25, 4).when(by_perlin),
        row<&D::octaves>("octaves", "Octaves", "Levels of detail in the warping noise.").within(1, 4).when(by_perlin),
        row<&D::field>("field", "By field", "The field that pushes, as it looks alone. Empty for Perlin noise.")
            .holds(TextRole::field).optional().when([](const D& d) { return d.strength != 0 || !d.field.empty(); }),
        row<&D::direction>("direction", "Direction", "Push only along this, times the strength. [0, 0] pushes every way.")
            .within(-16, 16).usually(-1, 1).when(warps),
    });
    return table;
}

template <> const Table& table_of<LayerDesc>() {
    using D = LayerDesc;
    static const Table table = make_item_table<D>("layer", {
        row<&D::field>("field", "Field", "The source, as it looks alone.").holds(TextRole::field).always(),
        row<&D::blend>("blend", "Blend", "How the source is combined with the layers before it.").one_of(layer_blends),
        row<&D::amount>("amount", "Amount", "How far the value moves towards the blend. 0 leaves it as it was.")
            .within(-4, 4).usually(0, 1),
        row<&D::mask>("mask", "Mask", "A field that scales the amount: by 0 at -1, and by 1 at 1.")
            .holds(TextRole::field).optional(),
        row<&D::smoothness>("smoothness", "Smoothness", "Values closer together than this are rounded into each other.")
            .within(0, 4).usually(0, 1)
            .when([](const D& d) { return d.blend == LayerBlend::smooth_min || d.blend == LayerBlend::smooth_max; }),
        row<&D::enabled>("enabled", "Enabled", "A muted layer is skipped, and costs nothing."),
    });
    return table;
}

// The condition of a row that only some types have.
#define HIBANA_IF_TYPE_USES(key) when([](const FieldDesc& d) { return type_uses(d, key); })

template <> const Table& table_of<FieldDesc>() {
    using D = FieldDesc;
    constexpr auto solid = [](const D& d) { return d.dimensions == 3; };
    constexpr auto detailed = [](const D& d) { return octave_count(d) > 1; };
    constexpr auto may_move = [](const D& d) { return d.speed != 0 || d.scroll != glm::vec2(0) || d.loop || is_composite(d); };
    static const Table table = make_item_table<D>("field", {
        row<&D::name>("name", "Name", "What emitters, other fields and games call this field.").holds(TextRole::name).always(),
        row<&D::type>("type", "Type", "A noise, a stack of other fields (layers), or a pattern. For a volume or an animation, "
            "even_simplex looks alike at every depth, which simplex does not.").heading("Noise").one_of(noise_type_names).always(),
        row<&D::seed>("seed", "Seed", "Picks one of the possible patterns.").seeds().always()
            .when([](const D& d) { return type_uses(d, "seed") || (d.warp.strength != 0 && d.warp.field.empty()); }),
        row<&D::dimensions>("dimensions", "Dimensions", "2 for a plane, 3 for a volume. Wavelet noise and patterns are planes.")
            .within(2, 3).when([](const D& d) { return type_uses(d, "dimensions") || d.dimensions != 2; }),
        row<&D::cells>("cells", "Cells", "Lattice cells across and down the picture, and the period when tiling.")
            .in("cells").within(0.01, 4096).usually(1, 32).always(),
        row<&D::depth>("depth", "Depth", "Lattice cells through the volume, and its period when tiling.")
            .in("cells").within(0.01, 4096).usually(1, 32).when(solid),
        row<&D::offset>("offset", "Offset", "Where the picture's top left corner lies in the noise.")
            .in("cells").within(-offset_limit, offset_limit).usually(-16, 16),
        row<&D::slice>("slice", "Slice", "Where the picture cuts the volume along z.")
            .in("cells").within(-offset_limit, offset_limit).usually(-4, 4)
            .when([](const D& d) { return d.dimensions == 3 || basis_of(d.type).always_3d; }),
        row<&D::scale>("scale", "Wavelet scale", "The wavelet's k: its height and reach. 1 is classic Perlin noise.")
            .within(0.25, 8).usually(0.5, 3).HIBANA_IF_TYPE_USES("scale"),
        row<&D::feature>("feature", "Feature",
            "The distance to the nearest point (f1), to the second nearest (f2), or their difference (edges).")
            .one_of(cell_features).HIBANA_IF_TYPE_USES("feature"),
        row<&D::jitter>("jitter", "Jitter", "How far points stray from a regular grid.").within(0, 1).HIBANA_IF_TYPE_USES("jitter"),
        row<&D::value>("value", "Value", "The value everywhere.").within(-16, 16).usually(-1, 1).HIBANA_IF_TYPE_USES("value"),
        row<&D::profile>("profile", "Profile", "The shape of each stripe or ring.").one_of(wave_profiles).HIBANA_IF_TYPE_USES("profile"),
        row<&D::diagonal>("diagonal", "Diagonal", "One stripe for each cell down as well as across. Unlike a rotation, this tiles.")
            .HIBANA_IF_TYPE_USES("diagonal"),
        row<&D::softness>("softness", "Softness", "Blurs the edges of checks, and of a saw or square profile.").within(0, 1)
            .when([](const D& d) { return type_uses(d, "softness") && (!type_uses(d, "profile") || d.profile >= WaveProfile::saw); }),
        row<&D::sides>("sides", "Sides", "Of a regular polygon. Fewer than 3 give a disc.").within(0, 32).usually(0, 8).HIBANA_IF_TYPE_USES("sides"),
        row<&D::radius>("radius", "Radius", "1 reaches the picture's edge.").within(0.01, 4).usually(0.1, 1.5).HIBANA_IF_TYPE_USES("radius"),
        row<&D::feather>("feather", "Feather", "The share of the radius over which the shape fades.").within(0, 1)
            .HIBANA_IF_TYPE_USES("feather"),
        row<&D::image>("image", "Image", "A PNG or JPEG file, or builtin:NAME. Black or clear is -1, and white is 1.")
            .holds(TextRole::texture).optional().HIBANA_IF_TYPE_USES("image"),
        row<&D::layers>("layers", "Layers", "The value starts at 0, and each layer in turn blends another field into it.")
            .at_most(64).HIBANA_IF_TYPE_USES("layers"),

        row<&D::octaves>("octaves", "Octaves", "Levels of ever finer detail.").heading("Detail").within(1, 12).always()
            .HIBANA_IF_TYPE_USES("octaves"),
        row<&D::fractal>("fractal", "Fractal", "Octaves as they are (fbm), as sharp crests (ridged) or as puffs (billow).")
            .one_of(fractals).HIBANA_IF_TYPE_USES("octaves"),
        row<&D::lacunarity>("lacunarity", "Lacunarity", "How much finer each octave is than the last.")
            .in("×").within(1, 4).when(detailed),
        row<&D::falloff>("falloff", "Falloff", "Octave weights: powers of the gain (geometric), or 1, 1, 1/2, 1/3 (harmonic).")
            .one_of(falloffs).when(detailed),
        row<&D::gain>("gain", "Gain", "How strong each octave is beside the last.").in("×").within(0, 2).usually(0, 1)
            .when([](const D& d) { return octave_count(d) > 1 && d.falloff == Falloff::geometric; }),
        row<&D::normalize>("normalize", "Normalise", "Divide by the sum of the octaves' weights.").when(detailed),
        row<&D::warp>("warp", "Warp", "Bends the pattern with Perlin noise, or with another field."),

        row<&D::stretch>("stretch", "Stretch", "Widens and heightens the picture about its centre. Below 0 it flips.")
            .heading("Transform").in("×").within(-100, 100).usually(0.25, 4),
        row<&D::polar>("polar", "Polar", "Wraps the picture round the centre, with its top in the middle and no seam in noise."),
        row<&D::rotation>("rotation", "Rotation", "Turns the picture anticlockwise about its centre.")
            .in("°").within(-360, 360).usually(-180, 180),
        row<&D::mirror>("mirror", "Mirror", "Reflects the left half onto the right (x), the top onto the bottom (y), or both.")
            .one_of(field_mirrors),

        row<&D::full_range>("full_range", "Full range", "Stretches the values to span -1 to 1, by a factor that is the same everywhere.")
            .heading("Look"),
        row<&D::remap>("remap", "Remap", "Replaces each value, from -1 to 1, with the curve's.")
            .over(-1, 1).within(-16, 16).usually(-1, 1),
        row<&D::terraces>("terraces", "Terraces", "Cuts -1 to 1 into so many flat levels. Fewer than 2 is off.").within(0, 256).usually(0, 16),
        row<&D::terrace_softness>("terrace_softness", "Terrace slope", "The share of each terrace that slopes up to the next.")
            .within(0, 1).when([](const D& d) { return d.terraces > 1; }),
        row<&D::gradient>("gradient", "Gradient", "Colours for the values from -1 to 1. Black to white when empty.").colors(),

        row<&D::speed>("speed", "Speed", "How fast the pattern changes. 0 holds it still.")
            .heading("Animation and tiling").in("cells/s").within(-100, 100).usually(0, 2).HIBANA_IF_TYPE_USES("speed"),
        row<&D::scroll>("scroll", "Scroll", "How fast the pattern slides to the right and down.")
            .in("cells/s").within(-100, 100).usually(-4, 4).when([](const D& d) { return !type_uses(d, "layers"); }),
        row<&D::loop>("loop", "Loop", "Repeat the animation exactly, with no cross-fade. The fields that this one uses do too.")
            .when(may_move),
        row<&D::period>("period", "Period", "The length of the loop, and of a flipbook made from this field.")
            .in("s").within(0.01, 3600).usually(0.5, 10).when(may_move),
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
