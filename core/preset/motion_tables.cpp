// The groups for authored motion, transforms and inheritance.
#include "core/preset/emitter_rows.hpp"

namespace hibana {
namespace {

constexpr std::string_view alignments[] = {"none", "launch", "outward", "velocity"};
constexpr std::string_view rotation_orders[] = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"};
constexpr std::string_view inheritances[] = {"never", "birth", "always"};

struct TweenUnits {
    const char *value, *speed, *acceleration;
    double limit, usual;
};

// clang-format off
template <class D>
Table make_tween_table(std::string_view name, const TweenUnits& units, const char* curve_help) {
    const double limit = units.limit, usual = units.usual;
    const double low = std::is_same_v<D, FactorTween> ? 0 : -usual;
    return with_short_form(make_table<D>(name, {
        row<&D::start>("start", "Start", "The value at birth.").in(units.value).within(-limit, limit).usually(low, usual).living(),
        row<&D::end>("end", "End", "The value at death. Unset keeps the start.")
            .in(units.value).within(-limit, limit).usually(low, usual).living(),
        row<&D::ease>("ease", "Ease", "How it goes from the start to the end.").when([](const D& d) { return d.end.has_value(); }),
        row<&D::speed>("speed", "Speed", "Steady change.").in(units.speed).within(-limit, limit).usually(-usual, usual).living(),
        row<&D::acceleration>("acceleration", "Acceleration", "Steady change of the speed.")
            .in(units.acceleration).within(-limit, limit).usually(-usual, usual).living(),
        row<&D::over_life>("over_life", "Over life", curve_help).in(units.value).within(-limit, limit).usually(low, usual),
    }));
}

} // namespace

template <> const Table& table_of<LengthTween>() {
    static const Table table =
        make_tween_table<LengthTween>("length-tween", {"units", "units/s", "units/s²", world_limit, 5}, "Added to the value.");
    return table;
}

template <> const Table& table_of<AngleTween>() {
    static const Table table = make_tween_table<AngleTween>("angle-tween", {"°", "°/s", "°/s²", 1e6, 360}, "Added to the value.");
    return table;
}

template <> const Table& table_of<FactorTween>() {
    static const Table table = make_tween_table<FactorTween>("factor-tween", {"×", "×/s", "×/s²", 1e5, 4}, "Multiplies the value.");
    return table;
}

template <> const Table& table_of<OffsetDesc>() {
    using D = OffsetDesc;
    static const Table table = make_table<D>("offset", {
        row<&D::x>("x", "X", "Along x."),
        row<&D::y>("y", "Y", "Along y."),
        row<&D::z>("z", "Z", "Along z."),
    });
    return table;
}

template <> const Table& table_of<OrientationDesc>() {
    using D = OrientationDesc;
    constexpr auto spins = [](const D& d) { return d.angle != AngleTween{}; };
    static const Table table = make_table<D>("orientation", {
        row<&D::x>("x", "About x", "The turn about x."),
        row<&D::y>("y", "About y", "The turn about y."),
        row<&D::z>("z", "About z", "The turn about z."),
        row<&D::order>("order", "Order", "The order of those three turns.").one_of(rotation_orders)
            .when([](const D& d) { return (d.x != AngleTween{}) + (d.y != AngleTween{}) + (d.z != AngleTween{}) > 1; }),
        row<&D::angle>("angle", "About an axis", "A further turn, about any axis."),
        row<&D::axis>("axis", "Axis", "What the further turn is about.").spatial(-1, 1).living().when(spins),
        row<&D::axis_spread>("axis_spread", "Axis spread", "How far each particle's axis may stray. 180 tumbles every way.")
            .in("°").within(0, 180).living().when(spins),
        row<&D::align>("align", "Align",
            "Points the particle's +y along its launch, outward from the shape, or along its present velocity.").one_of(alignments),
    });
    return table;
}

template <> const Table& table_of<ScaleDesc>() {
    using D = ScaleDesc;
    static const Table table = with_short_form(make_table<D>("scale", {
        row<&D::all>("all", "All", "On every axis."),
        row<&D::x>("x", "X", "The width."),
        row<&D::y>("y", "Y", "The height."),
        row<&D::z>("z", "Z", "The depth."),
    }));
    return table;
}

template <> const Table& table_of<PathPointDesc>() {
    using D = PathPointDesc;
    static const Table table = with_short_form(make_item_table<D>("point", {
        row<&D::position>("position", "Position", "Measured from where the particle would otherwise be.")
            .in("units").spatial(-5, 5).always(),
    }));
    return table;
}

template <> const Table& table_of<PathDesc>() {
    using D = PathDesc;
    constexpr auto leads = [](const D& d) { return d.points.size() > 1; };
    static const Table table = make_table<D>("path", {
        row<&D::points>("points", "Points", "Passed in order, from birth to death.").at_most(64),
        row<&D::smooth>("smooth", "Smooth", "Curve through the points, in place of straight lines.").when(leads),
        row<&D::ease>("ease", "Ease", "How far along the path a particle is, over its life.").when(leads),
    });
    return table;
}

template <> const Table& table_of<TargetDesc>() {
    using D = TargetDesc;
    static const Table table = make_table<D>("target", {
        row<&D::point>("point", "Point", "The point parameter that particles reach as they die.").holds(TextRole::parameter).optional(),
        row<&D::ease>("ease", "Ease", "How much of the way a particle has gone, over its life.")
            .when([](const D& d) { return !d.point.empty(); }),
    });
    return table;
}

template <> const Table& table_of<TransformDesc>() {
    using D = TransformDesc;
    static const Table table = make_table<D>("transform", {
        row<&D::rotation>("rotation", "Rotation", "Turns about x, then y, then z. Living particles follow if they are local.")
            .in("°").within(-1e5, 1e5).usually(-180, 180).living(),
        row<&D::scale>("scale", "Scale", "Stretches shapes and speeds before the turn, and scales sizes and gravity.")
            .in("×").within(-1000, 1000).usually(0, 4).living(),
    });
    return table;
}

template <> const Table& table_of<InheritDesc>() {
    using D = InheritDesc;
    static const Table table = make_table<D>("inherit", {
        row<&D::position>("position", "Position", "Where the parent is.").one_of(inheritances),
        row<&D::rotation>("rotation", "Rotation", "The parent's orientation, rotation and spin.").one_of(inheritances),
        row<&D::scale>("scale", "Scale", "The parent's scale, which stretches distances as well as sizes.").one_of(inheritances),
        row<&D::size>("size", "Size", "Multiplies the size by the parent's.").one_of(inheritances),
        row<&D::color>("color", "Colour", "Multiplies the colour and the alpha by the parent's.").one_of(inheritances),
        row<&D::velocity>("velocity", "Velocity", "The share of the parent's velocity that particles keep.")
            .in("×").within(-10, 10).usually(0, 1).newborn().when([](const D& d) {
                return d.position != Inherit::always && d.rotation != Inherit::always && d.scale != Inherit::always;
            }),
        row<&D::end>("end", "End with parent", "Particles die when their parent does. Otherwise they stay where it left them."),
    });
    return table;
}
// clang-format on

} // namespace hibana
