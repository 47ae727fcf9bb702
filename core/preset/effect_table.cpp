#include "core/preset/table_builder.hpp"

namespace hibana {
namespace {

constexpr std::string_view parameter_types[] = {"number", "color", "point"};
constexpr std::string_view projections[] = {"perspective", "orthographic"};
constexpr std::string_view motion_paths[] = {"still", "circle", "line", "figure_eight"};
constexpr std::string_view level_names[] = {"fixed", "peak"};
constexpr std::string_view modes[] = {"3d", "2d"};

} // namespace

// clang-format off
template <> const Table& table_of<ParameterDesc>() {
    using D = ParameterDesc;
    static const Table table = make_item_table<D>("parameter", {
        row<&D::name>("name", "Name", "What a game calls this parameter.").holds(TextRole::name).always(),
        row<&D::type>("type", "Type", "A number multiplies what it is bound to, a colour tints, and a point is a place to fly to.").one_of(parameter_types),
        row<&D::value>("value", "Value", "The number until a game sets another.").in("×").within(0, 1000).usually(0, 4)
            .when([](const D& d) { return d.type == ParameterType::number; }),
        row<&D::color>("color", "Colour", "The colour until a game sets another.").colors()
            .when([](const D& d) { return d.type == ParameterType::color; }),
        row<&D::position>("position", "Position", "The point, in the effect's space, until a game sets another.")
            .in("units").spatial(-10, 10).when([](const D& d) { return d.type == ParameterType::point; }),
    });
    return table;
}

template <> const Table& table_of<CameraDesc>() {
    using D = CameraDesc;
    static const Table table = make_table<D>("camera", {
        row<&D::position>("position", "Position", "Where the camera stands.").in("units").spatial(-10, 10),
        row<&D::target>("target", "Target", "What it looks at.").in("units").spatial(-10, 10),
        row<&D::projection>("projection", "Projection", "Orthographic has no perspective, and suits 2D effects.")
            .one_of(projections),
        row<&D::fov>("fov", "Field of view", "From the bottom of the picture to its top.").in("°").within(1, 170)
            .usually(15, 100).when([](const D& d) { return d.projection == Projection::perspective; }),
        row<&D::height>("height", "View height", "From the bottom of the picture to its top.").in("units")
            .within(0.001, world_limit).usually(0.5, 1000).log()
            .when([](const D& d) { return d.projection == Projection::orthographic; }),
    });
    return table;
}

template <> const Table& table_of<GroundDesc>() {
    using D = GroundDesc;
    constexpr auto shown = [](const D& d) { return d.show; };
    static const Table table = make_table<D>("ground", {
        row<&D::show>("show", "Show", "Draw a solid floor that hides what is below it."),
        row<&D::height>("height", "Height", "The floor's y.").in("units").spatial(-5, 5).when(shown),
        row<&D::color>("color", "Colour", "The floor's colour.").colors().when(shown),
    });
    return table;
}

template <> const Table& table_of<BloomDesc>() {
    using D = BloomDesc;
    static const Table table = make_table<D>("bloom", {
        row<&D::strength>("strength", "Strength", "How much bright parts glow. 0 is off.").within(0, 10).usually(0, 2),
        row<&D::threshold>("threshold", "Threshold", "The brightness at which glow begins.").within(0, 10).usually(0, 2)
            .when([](const D& d) { return d.strength > 0; }),
    });
    return table;
}

template <> const Table& table_of<MotionDesc>() {
    using D = MotionDesc;
    constexpr auto moves = [](const D& d) { return d.path != MotionPath::still; };
    static const Table table = make_table<D>("motion", {
        row<&D::path>("path", "Path", "Moves the whole effect, as a game might.").one_of(motion_paths),
        row<&D::radius>("radius", "Radius", "How far the path reaches from the origin.").in("units").spatial(0, 10)
            .when(moves),
        row<&D::period>("period", "Period", "The time for one lap.").in("s").within(0.05, 3600).usually(0.5, 10).when(moves),
    });
    return table;
}

template <> const Table& table_of<PreviewDesc>() {
    using D = PreviewDesc;
    static const Table table = make_table<D>("preview", {
        row<&D::camera>("camera", "Camera", "The view that the editor opens on and that renders use.").heading("Scene"),
        row<&D::background>("background", "Background", "The colour behind the effect.").colors(),
        row<&D::ground>("ground", "Ground", "A floor for judging depth and soft edges."),
        row<&D::scenery>("scenery", "Scenery", "Show the emitters that are scenery, in the scene, renders and opaque bakes."),
        row<&D::bloom>("bloom", "Bloom", "A glow round bright parts, as a game's post-processing would add."),
        row<&D::linear>("linear", "Linear light", "Blends the scene, renders and bakes in linear light, as a game with an sRGB or HDR target does."),
        row<&D::pixels_per_unit>("pixels_per_unit", "Pixel grid",
            "Draws the scene, renders and bakes as pixel art, with this many pixels to a unit. 0 is off.")
            .in("px/unit").within(0, 10000).usually(0, 64),
        row<&D::motion>("motion", "Motion", "A path for trying the effect on the move."),
        row<&D::levels>("levels", "Grey levels", "Show -1 to 1 (fixed), or stretch the plane to its largest value (peak).")
            .heading("Noise plane").one_of(level_names),
        row<&D::plane_size>("plane_size", "Samples", "Samples across the plane. 0 fits the pane.")
            .in("px").within(0, 2048).usually(0, 512),
        row<&D::poster_time>("poster_time", "Poster time", "The moment that thumbnails show.")
            .heading("Timeline").in("s").within(0, 600).usually(0, 10),
        row<&D::stop_time>("stop_time", "Stop at", "Stops the effect at this time, as a game would. 0 is never.")
            .in("s").within(0, 600).usually(0, 10),
        row<&D::duration>("duration", "Length", "The timeline's length.").in("s").within(0.05, 600).usually(0.5, 20).always(),
    });
    return table;
}

template <> const Table& table_of<SceneDesc>() {
    using D = SceneDesc;
    static const Table table = make_table<D>("scene", {
        row<&D::priority>("priority", "Priority", "Under a particle budget, higher ones are thinned last.").within(-1000, 1000).usually(-5, 5),
        row<&D::sort_layer>("sort_layer", "Sort layer", "Higher ones are drawn later, whatever their distance.").within(-1000, 1000).usually(-5, 5),
        row<&D::sort_bias>("sort_bias", "Sort bias", "It is ordered among other effects as if it were this much nearer.").in("units").spatial(-5, 5),
        row<&D::max_distance>("max_distance", "Draw distance", "It is not drawn from farther away. 0 is no limit.").in("units").spatial(0, 500),
    });
    return table;
}

template <> const Table& table_of<LodDesc>() {
    using D = LodDesc;
    constexpr auto thins = [](const D& d) { return d.share < 1; };
    static const Table table = make_table<D>("lod", {
        row<&D::share>("share", "Far share", "The share of births that is left far away. 1 is no thinning.").within(0, 1),
        row<&D::start>("start", "Start", "The distance from the camera at which thinning begins.").in("units").spatial(0, 100).when(thins),
        row<&D::end>("end", "End", "The distance at which it is complete.").in("units").spatial(0, 300).when(thins),
    });
    return table;
}

template <> const Table& table_of<EffectDesc>() {
    using D = EffectDesc;
    static const Table table = make_table<D>("preset", {
        row<&D::schema>("$schema", "Schema", "Where a text editor finds preset.schema.json, for completion.")
            .when([](const D& d) { return !d.schema.empty(); }),
        row<&D::name>("name", "Name", "The preset's title."),
        row<&D::description>("description", "Description", "One line on what the preset shows."),
        row<&D::category>("category", "Category", "The heading under which the gallery lists it."),
        row<&D::seed>("seed", "Seed", "Picks the particles' random numbers.").seeds(),
        row<&D::mode>("mode", "Mode", "A 2d effect keeps to the xy plane.").one_of(modes),
        row<&D::repeat>("repeat", "Repeat",
            "Births, noise and waves recur with this period, so a steady effect loops exactly. 0 is never.")
            .in("s").within(0, 3600).usually(0, 10),
        row<&D::scale>("scale", "Scale", "Multiplies every distance, size, speed and force.")
            .in("×").within(0.001, 1000).usually(0.1, 10).log(),
        row<&D::time_scale>("time_scale", "Time scale", "How fast the whole effect plays.").in("×").within(0.01, 100).usually(0.1, 10).log(),
        row<&D::hue_shift>("hue_shift", "Hue shift", "Turns every colour, and the textures' too. White stays white.")
            .in("°").within(-360, 360).usually(-180, 180),
        row<&D::scene>("scene", "In a scene", "How a game's scene orders, culls and budgets the effect."),
        row<&D::lod>("lod", "Distance LOD", "Fewer births far from the camera, in games that ask for it."),
        row<&D::parameters>("parameters", "Parameters", "Values that a game sets for each instance.").at_most(32),
        row<&D::fields>("fields", "Fields", "Noise, for textures, turbulence, erosion and masks.").at_most(256),
        row<&D::waves>("waves", "Waves", "One-dimensional noise, for flicker, gusts and shake.").at_most(64),
        row<&D::emitters>("emitters", "Emitters", "Sources of particles, drawn in this order.").at_most(most_emitters),
        row<&D::exports>("export", "Export", "The Export window's settings, which hibana export also uses."),
        row<&D::preview>("preview", "Preview", "How the editor and the commands show the preset.").always(),
    });
    return table;
}
// clang-format on

} // namespace hibana
