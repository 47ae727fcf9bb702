// The groups and list items inside an emitter.
#include "core/preset/emitter_rows.hpp"

namespace hibana {
namespace {

constexpr std::string_view shapes[] = {"point", "sphere", "hemisphere", "box",   "ring", "disc",
                                       "cone",  "line",   "mesh",       "image", "polar"};
constexpr std::string_view fills[] = {"volume", "surface"};
constexpr std::string_view spacings[] = {"random", "even"};
constexpr std::string_view anchors[] = {"effect", "world"};
constexpr std::string_view force_types[] = {"attractor", "vortex"};
constexpr std::string_view collider_types[] = {"plane", "sphere", "world"};
constexpr std::string_view triggers[] = {"birth", "death", "collision", "flight"};

constexpr const char* anchor_help = "Moves with the effect, or stays put in the world. Local particles ignore this.";
constexpr const char* frequency_help = "Noise cells to each world unit.";

template <ShapeType... types>
constexpr auto shape_is = [](const ShapeDesc& d) { return ((d.type == types) || ...); };

} // namespace

// clang-format off
template <> const Table& table_of<BurstDesc>() {
    using D = BurstDesc;
    static const Table table = make_item_table<D>("burst", {
        row<&D::time>("time", "Time", "When it happens, counted from the end of the delay.")
            .in("s").within(0, 1e6).usually(0, 5).always(),
        row<&D::count>("count", "Count", "How many are born.").within(0, 12e6).usually(1, 1000).log().always(),
        row<&D::cycles>("cycles", "Times", "How often it happens. 0 is for ever.").within(0, 1e6).usually(0, 20),
        row<&D::interval>("interval", "Interval", "The wait between one time and the next.")
            .in("s").within(0.01, 1e6).usually(0.05, 5).when([](const D& d) { return d.cycles != 1; }),
        row<&D::time_spread>("time_spread", "Random wait", "Comes up to this much later, for each instance and each parent particle.")
            .in("s").within(0, 1e6).usually(0, 2),
        row<&D::interval_spread>("interval_spread", "Irregularity", "Each repeat strays within a window this wide, and at most the interval.")
            .in("s").within(0, 1e6).usually(0, 1).when([](const D& d) { return d.cycles != 1; }),
    });
    return table;
}

template <> const Table& table_of<PolarDesc>() {
    using D = PolarDesc;
    constexpr auto spatial = [](const D& /*d*/, const EffectDesc& effect) { return effect.mode == EffectMode::spatial; };
    static const Table table = make_table<D>("polar", {
        row<&D::distance>("distance", "Distance", "How far from the centre.").in("units").spatial(-5, 5).newborn(),
        row<&D::direction>("direction", "Direction", "The way out, before the tilt and the turn.").spatial(-1, 1).newborn(),
        row<&D::tilt>("tilt", "Tilt", "Swings that about x.").in("°").within(-1e5, 1e5).usually(-180, 180).when(spatial).newborn(),
        row<&D::turn>("turn", "Turn", "Then swings it about the axis. Steps divide this range.")
            .in("°").within(-1e5, 1e5).usually(0, 360).newborn(),
        row<&D::axis>("axis", "Axis", "What the turn is about.").spatial(-1, 1).when(spatial).newborn(),
        row<&D::jitter>("jitter", "Jitter", "A random turn, up to this much either way from a step.")
            .in("°").within(0, 1e5).usually(0, 45).newborn(),
    });
    return table;
}

template <> const Table& table_of<ShapeDesc>() {
    using D = ShapeDesc;
    using enum ShapeType;
    constexpr auto extended = [](const D& d) { return d.type != point; };
    static const Table table = make_table<D>("shape", {
        row<&D::type>("type", "Type",
            "Rings and discs lie in the xz plane, a cone opens upward from its tip, a line runs along x, and an image stands in the xy plane.").one_of(shapes),
        row<&D::mesh>("mesh", "Mesh", "Births cover its surface evenly, and its normals are the way outward.")
            .holds(TextRole::mesh).when(shape_is<mesh>),
        row<&D::image>("image", "Image", "Births cover its opaque pixels. builtin:NAME, a PNG or JPEG path, or a data: URI.")
            .holds(TextRole::texture).when(shape_is<image>),
        row<&D::threshold>("threshold", "Threshold", "A pixel counts as opaque when its alpha is above this.").within(0, 0.999)
            .when(shape_is<image>),
        row<&D::tint>("tint", "Take colour", "Multiplies each particle's colour by that of the pixel or vertices where it is born.")
            .when(shape_is<mesh, image>),
        row<&D::polar>("polar", "Polar", "A distance and two angles, each with its own range: bands, fans, sectors and spokes.")
            .when(shape_is<polar>),
        row<&D::radius>("radius", "Radius", "The radius; for a cone, that of its open end.").in("units").spatial(0, 5)
            .when(shape_is<sphere, hemisphere, ring, disc, cone>).newborn(),
        row<&D::thickness>("thickness", "Thickness", "The width of the ring's band.").in("units").spatial(0, 2).when(shape_is<ring>).newborn(),
        row<&D::length>("length", "Length", "A line's length, a cone's height, or an image's width.").in("units").spatial(0, 10)
            .when(shape_is<cone, line, image>).newborn(),
        row<&D::size>("size", "Size", "The box's full width, height and depth.").in("units").spatial(0, 10).when(shape_is<box>).newborn(),
        row<&D::arc>("arc", "Arc", "How much of the way round is used, anticlockwise from +x.").in("°").within(0, 360)
            .when(shape_is<sphere, hemisphere, ring, disc, cone>).newborn(),
        row<&D::fill>("fill", "Fill", "Throughout the shape, or only on its outside.").one_of(fills)
            .when(shape_is<sphere, hemisphere, box, disc, cone>),
        row<&D::spacing>("spacing", "Spacing", "At random, or evenly: each burst then covers the whole shape in order.")
            .one_of(spacings).when(extended),
        row<&D::steps>("steps", "Steps", "Keeps births to this many places round or along the shape, in turn if even. 0 is anywhere.")
            .within(0, 100000).usually(0, 32).when(shape_is<ring, line, polar, mesh>),
        row<&D::rotation>("rotation", "Rotation", "Turns the shape about x, then y, then z.")
            .in("°").within(-360, 360).usually(-180, 180).when(extended).newborn(),
        row<&D::scale>("scale", "Scale", "Stretches the shape before it is turned.").in("×").within(0, 1000).usually(0, 4)
            .when(extended).newborn(),
    });
    return table;
}

template <> const Table& table_of<BeamDesc>() {
    using D = BeamDesc;
    static const Table table = make_table<D>("beam", {
        row<&D::to>("to", "To", "The point parameter at the line's far end.").holds(TextRole::parameter).optional(),
        row<&D::from>("from", "From", "The one at its near end. Without it, that is the emitter's position.")
            .holds(TextRole::parameter).optional().when([](const D& d) { return !d.to.empty(); }),
    });
    return table;
}

template <> const Table& table_of<MaskDesc>() {
    using D = MaskDesc;
    static const Table table = make_table<D>("mask", {
        row<&D::field>("field", "Field", "The noise that decides. Births that it refuses are not made up for.")
            .holds(TextRole::field).optional(),
        row<&D::frequency>("frequency", "Frequency", frequency_help).in("/unit").within(1e-4, 1e3).usually(0.05, 10).log()
            .when(has_field).newborn(),
        row<&D::threshold>("threshold", "Threshold", "Particles are born where the field is above this.")
            .within(-16, 16).usually(-1, 1).when(has_field).newborn(),
        row<&D::softness>("softness", "Softness", "The span of values over which births thin out.")
            .within(0, 16).usually(0, 1).when(has_field).newborn(),
    });
    return table;
}

template <> const Table& table_of<TurbulenceDesc>() {
    using D = TurbulenceDesc;
    static const Table table = make_table<D>("turbulence", {
        row<&D::field>("field", "Field", "The noise whose curl moves the particles.").holds(TextRole::field).optional(),
        row<&D::strength>("strength", "Strength", "The typical speed of the swirling air.").in("units/s")
            .within(-world_limit, world_limit).usually(0, 5).when(has_field).living(),
        row<&D::frequency>("frequency", "Frequency", frequency_help).in("/unit").within(1e-4, 1e3).usually(0.05, 10).log()
            .when(has_field).living(),
        row<&D::scroll>("scroll", "Scroll", "How the swirls themselves travel.").in("units/s").spatial(-5, 5).when(has_field),
        row<&D::over_life>("over_life", "Over life", "Multiplies the strength.").in("×").within(-100, 100).usually(0, 1)
            .when(has_field),
    });
    return table;
}

template <> const Table& table_of<OrbitDesc>() {
    using D = OrbitDesc;
    constexpr auto orbits = [](const D& d) { return d.radius != Range(0) || d.radius_end; };
    static const Table table = make_table<D>("orbit", {
        row<&D::radius>("radius", "Radius", "The circle's radius at birth.").in("units")
            .within(-world_limit, world_limit).usually(0, 5).living(),
        row<&D::radius_end>("radius_end", "End radius", "The radius at death, reached steadily. Unset keeps the radius.")
            .in("units").within(-world_limit, world_limit).usually(0, 5).living(),
        row<&D::angle>("angle", "Angle", "Where on the circle a particle starts, anticlockwise from +x.")
            .in("°").within(-1e5, 1e5).usually(0, 360).when(orbits).living(),
        row<&D::speed>("speed", "Speed", "How fast it goes round.").in("°/s").within(-1e5, 1e5).usually(-360, 360).when(orbits).living(),
    });
    return table;
}

template <> const Table& table_of<ForceDesc>() {
    using D = ForceDesc;
    constexpr auto vortex = [](const D& d) { return d.type == ForceType::vortex; };
    static const Table table = make_item_table<D>("force", {
        row<&D::type>("type", "Type", "Pulls towards a point (attractor), or whirls round a line (vortex).")
            .one_of(force_types).always(),
        row<&D::position>("position", "Position", "Its centre, in the effect's space.").in("units").spatial(-5, 5).living(),
        row<&D::axis>("axis", "Axis", "The line that it whirls anticlockwise about.").spatial(-1, 1)
            .when([](const D& d, const EffectDesc& e) { return d.type == ForceType::vortex && e.mode == EffectMode::spatial; }).living(),
        row<&D::strength>("strength", "Strength", "The acceleration. Below 0 it repels, or whirls the other way.")
            .in("units/s²").spatial(-20, 20).living(),
        row<&D::pull>("pull", "Pull", "Acceleration towards the axis.").in("units/s²").spatial(-20, 20).when(vortex).living(),
        row<&D::radius>("radius", "Reach", "The force fades to nothing at this distance. 0 reaches everywhere.")
            .in("units").spatial(0, 10).living(),
        row<&D::kill_radius>("kill_radius", "Kill radius", "Particles this close die.").in("units").spatial(0, 2).living(),
        row<&D::anchor>("anchor", "Anchor", anchor_help).one_of(anchors),
    });
    return table;
}

template <> const Table& table_of<ColliderDesc>() {
    using D = ColliderDesc;
    constexpr auto survives = [](const D& d) { return !d.die; };
    static const Table table = make_item_table<D>("collider", {
        row<&D::type>("type", "Type", "An endless plane, a solid ball, or the game's own world, for which the plane stands in where there is none.").one_of(collider_types).always(),
        row<&D::position>("position", "Position", "A point on the plane, or the ball's centre, in the effect's space.")
            .in("units").spatial(-5, 5).living(),
        row<&D::normal>("normal", "Normal", "The side of the plane that particles stay on.").spatial(-1, 1)
            .when([](const D& d) { return d.type != ColliderType::sphere; }).living(),
        row<&D::radius>("radius", "Radius", "The ball's radius.").in("units").spatial(0, 5)
            .when([](const D& d) { return d.type == ColliderType::sphere; }).living(),
        row<&D::bounce>("bounce", "Bounce", "The share of the speed into the surface that comes back.").within(0, 1).when(survives).living(),
        row<&D::friction>("friction", "Friction", "The share of the speed along the surface that each touch takes.")
            .within(0, 1).when(survives).living(),
        row<&D::die>("die", "Die", "Particles die where they hit."),
        row<&D::anchor>("anchor", "Anchor", anchor_help).one_of(anchors),
    });
    return table;
}

template <> const Table& table_of<SubEmitterDesc>() {
    using D = SubEmitterDesc;
    static const Table table = make_item_table<D>("sub-emitter", {
        row<&D::emitter>("emitter", "Emitter", "The emitter that gives birth, with its shape centred on the particle.")
            .holds(TextRole::emitter).optional().always(),
        row<&D::on>("on", "On", "A particle's birth, death or collision, or all along its flight.").one_of(triggers).always(),
        row<&D::count>("count", "Count", "Births each time; in flight, births each second.")
            .within(0, 10000).usually(1, 200).log().always(),
        row<&D::chance>("chance", "Chance", "The share of particles that do this.").within(0, 1),
        row<&D::inherit_velocity>("inherit_velocity", "Inherit velocity", "The share of the parent's velocity that children keep.")
            .in("×").within(-10, 10).usually(0, 1),
        row<&D::inherit_color>("inherit_color", "Inherit colour", "Tint children with the colour that the parent was born with."),
    });
    return table;
}

template <> const Table& table_of<AnimationDesc>() {
    using D = AnimationDesc;
    static const Table table = make_item_table<D>("animation", {
        row<&D::target>("target", "Target", "The setting that the keys replace, such as rate, shape.radius or position.y.")
            .holds(TextRole::setting).always(),
        row<&D::keys>("keys", "Keys", "The setting's value at times of the emitter's schedule.").over(-1e6, 1e6).always(),
        row<&D::loop>("loop", "Loop", "After the last key, start again. Otherwise the last value holds."),
        row<&D::loop_start>("loop_start", "Loop start", "The time that a loop returns to. What comes before it plays once.")
            .in("s").within(0, 1e6).usually(0, 5).when([](const D& d) { return d.loop; }),
    });
    return table;
}

template <> const Table& table_of<ModulationDesc>() {
    using D = ModulationDesc;
    static const Table table = make_item_table<D>("modulation", {
        row<&D::wave>("wave", "Wave", "The wave to follow.").holds(TextRole::wave).optional().always(),
        row<&D::target>("target", "Target", "The setting that it changes.").holds(TextRole::setting).always(),
        row<&D::amount>("amount", "Amount", "The target is multiplied by 1 + amount × wave.").within(-100, 100).usually(-4, 4),
    });
    return table;
}

template <> const Table& table_of<BindingDesc>() {
    using D = BindingDesc;
    static const Table table = make_item_table<D>("binding", {
        row<&D::parameter>("parameter", "Parameter", "The parameter to follow. A colour always tints.")
            .holds(TextRole::parameter).optional().always(),
        row<&D::target>("target", "Target", "The setting that a number multiplies, or that a point replaces.").holds(TextRole::setting)
            .when([](const D& d, const EffectDesc& effect) {
                const int index = index_of(effect.parameters, d.parameter);
                return index < 0 || effect.parameters[static_cast<size_t>(index)].type != ParameterType::color;
            }),
    });
    return table;
}

// clang-format on

} // namespace hibana
