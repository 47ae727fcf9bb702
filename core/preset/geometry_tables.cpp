// The groups that shape quads, rings, ribbons and trails.
#include "core/preset/emitter_rows.hpp"

#include <algorithm>

namespace hibana {
namespace {

constexpr std::string_view form_axes[] = {"y", "z"};
constexpr std::string_view form_mappings[] = {"around", "flat"};
constexpr std::string_view strip_locks[] = {"camera", "plane", "axis", "upright"};

// A group's rows do not see the emitter that holds it, so they look for it.
bool drawn_as(const FormDesc& form, const EffectDesc& effect, std::initializer_list<DrawAs> kinds) {
    for (const EmitterDesc& emitter : effect.emitters)
        if (&emitter.form == &form) return std::find(kinds.begin(), kinds.end(), emitter.draw) != kinds.end();
    return true;
}

constexpr auto strip_is_used = []<class D>(const D& d) {
    if constexpr (std::is_same_v<D, TrailDesc>) return d.duration > 0;
    else return true;
};

// clang-format off
template <class D>
Rows strip_look_rows() {
    return {
        row<&D::width_along, D>("width_along", "Width along", "Multiplies the width, from a trail's head or a ribbon's oldest particle on.")
            .in("×").within(0, 1000).usually(0, 1).when(strip_is_used),
        row<&D::color_along, D>("color_along", "Colour along", "Multiplies the colour, likewise.").colors().when(strip_is_used),
        row<&D::edge_color_along, D>("edge_color_along", "Edge colour along", "With any keys, takes the place of that at both edges.")
            .colors().when(strip_is_used),
    };
}

template <class D>
Rows strip_shape_rows() {
    return {
        row<&D::lock, D>("lock", "Lock",
            "Face the camera, lie in the plane across the lock axis (plane), stand along that axis as a blade does (axis), "
            "or face the camera by turning only about it (upright).")
            .one_of(strip_locks).when(strip_is_used),
        row<&D::lock_axis, D>("lock_axis", "Lock axis", "In the particle's own space, so it turns with the particle.")
            .spatial(-1, 1).when([](const D& d) { return strip_is_used(d) && d.lock != StripLock::camera; }),
        row<&D::side_offset, D>("side_offset", "Side offset", "Moves the strip sideways. At 1 or -1 the path is one of its edges.")
            .within(-100, 100).usually(-1, 1).when(strip_is_used),
        row<&D::smoothing, D>("smoothing", "Smoothing", "Draws each segment as a curve of this many pieces.")
            .within(1, 16).when(strip_is_used),
        row<&D::tile_length, D>("tile_length", "Tile length", "Repeats the texture after this distance. 0 stretches it from end to end.")
            .in("units").spatial(0, 5).when(strip_is_used),
    };
}

} // namespace

template <> const Table& table_of<CornersDesc>() {
    using D = CornersDesc;
    constexpr const char* moves = "Moves this corner, by shares of the width and the height.";
    constexpr const char* tints = "Multiplies the colour at this corner.";
    static const Table table = make_table<D>("corners", {
        row<&D::taper>("taper", "Taper", "Narrows the top, to a point at 1; or below 0, the bottom.").within(-1, 1),
        row<&D::skew>("skew", "Skew", "Slides the top to the right of the bottom, by this share of the width.").within(-100, 100).usually(-1, 1),
        row<&D::top_left>("top_left", "Top left", moves).within(-1e4, 1e4).usually(-1, 1),
        row<&D::top_right>("top_right", "Top right", moves).within(-1e4, 1e4).usually(-1, 1),
        row<&D::bottom_left>("bottom_left", "Bottom left", moves).within(-1e4, 1e4).usually(-1, 1),
        row<&D::bottom_right>("bottom_right", "Bottom right", moves).within(-1e4, 1e4).usually(-1, 1),
        row<&D::top_left_color>("top_left_color", "Top left colour", tints).within(0, 1),
        row<&D::top_right_color>("top_right_color", "Top right colour", tints).within(0, 1),
        row<&D::bottom_left_color>("bottom_left_color", "Bottom left colour", tints).within(0, 1),
        row<&D::bottom_right_color>("bottom_right_color", "Bottom right colour", tints).within(0, 1),
    });
    return table;
}

template <> const Table& table_of<ColorTween>() {
    using D = ColorTween;
    static const Table table = with_short_form(make_table<D>("color-tween", {
        row<&D::start>("start", "Start", "The colour at birth: one, or a random blend of two.").colors(),
        row<&D::end>("end", "End", "The colour at death. Unset keeps the start.").colors(),
        row<&D::ease>("ease", "Ease", "How it goes from the start to the end.").when([](const D& d) { return d.end.has_value(); }),
    }));
    return table;
}

template <> const Table& table_of<FormDesc>() {
    using D = FormDesc;
    using enum DrawAs;
    static const Table table = make_table<D>("form", {
        row<&D::radius>("radius", "Radius", "Of the outer edge, or of the base. Like the other lengths, it is multiplied by the size."),
        row<&D::inner_radius>("inner_radius", "Inner radius", "Of a ring's inner edge.")
            .when([](const D& d, const EffectDesc& effect) { return drawn_as(d, effect, {ring}); }),
        row<&D::height>("height", "Height", "Of the top of a cone, a cylinder or a dome.")
            .when([](const D& d, const EffectDesc& effect) { return drawn_as(d, effect, {cone, cylinder, dome}); }),
        row<&D::inner_height>("inner_height", "Inner height", "Of a ring's inner edge, or of a disc's centre.")
            .when([](const D& d, const EffectDesc& effect) { return drawn_as(d, effect, {ring, disc}); }),
        row<&D::outer_height>("outer_height", "Outer height", "Of the outer edge, or of the base."),
        row<&D::arc>("arc", "Arc", "How far round it goes, anticlockwise. Below 0 it goes clockwise."),
        row<&D::arc_start>("arc_start", "Arc start", "Where the arc begins, from +x."),
        row<&D::fade_start>("fade_start", "Fade at start", "The share of the arc over which it fades in.").within(0, 1),
        row<&D::fade_end>("fade_end", "Fade at end", "The share of the arc over which it fades out.").within(0, 1),
        row<&D::inner_color>("inner_color", "Inner colour", "Multiplies the colour at the inner edge, or at the top."),
        row<&D::middle_color>("middle_color", "Middle colour", "Multiplies the colour at the middle."),
        row<&D::outer_color>("outer_color", "Outer colour", "Multiplies the colour at the outer edge, or at the base."),
        row<&D::middle>("middle", "Middle", "Where the middle of the colours and of the texture lies, from the inner edge (0) to the outer (1)."),
        row<&D::axis>("axis", "Axis", "The particle's axis that it goes round: upright (y), or facing as a sprite does (z).").one_of(form_axes),
        row<&D::mapping>("mapping", "Mapping", "The texture's width runs round the arc (around), or it is laid across the axis (flat).")
            .one_of(form_mappings),
        row<&D::segments>("segments", "Segments", "Straight pieces round the arc.").within(1, 256).usually(3, 64),
        row<&D::bands>("bands", "Bands", "Straight pieces either side of the middle. 0 is what suits the shape.").within(0, 16),
    });
    return table;
}

template <> const Table& table_of<RibbonDesc>() {
    static const Table table = make_table<RibbonDesc>("ribbon", concatenate(strip_look_rows<RibbonDesc>(), strip_shape_rows<RibbonDesc>()));
    return table;
}

template <> const Table& table_of<TrailDesc>() {
    using D = TrailDesc;
    static const Table table = make_table<D>("trail", concatenate(concatenate(concatenate({
        row<&D::duration>("duration", "Length", "How far back in time the trail reaches. 0 is off.").in("s").within(0, 30).usually(0, 2),
        row<&D::points>("points", "Points", "More bend more smoothly. Past one for each 1/60 s, they follow the path in between.")
            .within(2, 64).usually(2, 32).when(strip_is_used),
        row<&D::width>("width", "Width", "Beside the particle's size.").in("×").within(0, 1000).usually(0, 2).when(strip_is_used),
    }, strip_look_rows<D>()), {
        row<&D::texture>("texture", "Texture", "Runs from the head, at its left, to the tail.").holds(TextRole::texture).when(strip_is_used),
        row<&D::uv>("uv", "Texture placement", "A part of the trail's texture, tiling and scrolling.").when(strip_is_used),
        row<&D::linger>("linger", "Linger", "Outlives its particle, until the tail has caught up. As many linger at once as the capacity.")
            .when(strip_is_used),
    }), strip_shape_rows<D>()));
    return table;
}
// clang-format on

} // namespace hibana
