// The rows and groups that say how an emitter is drawn.
#include "core/preset/emitter_rows.hpp"

namespace hibana {
namespace {

constexpr std::string_view drawings[] = {"sprite", "stretched", "ground", "ribbon", "none"};
constexpr std::string_view blends[] = {"opaque", "alpha", "additive", "premultiplied", "multiply"};

constexpr auto textured = [](const E& d) { return d.draw != DrawAs::none; };
constexpr auto sprites = [](const E& d) { return d.draw != DrawAs::none && d.draw != DrawAs::ribbon; };

} // namespace

// clang-format off
template <> const Table& table_of<FlipbookDesc>() {
    using D = FlipbookDesc;
    constexpr auto plays = [](const D& d) { return d.columns * d.rows > 1; };
    static const Table table = make_table<D>("flipbook", {
        row<&D::columns>("columns", "Columns", "Frames across the texture.").within(1, 64).usually(1, 16),
        row<&D::rows>("rows", "Rows", "Frames down the texture.").within(1, 64).usually(1, 16),
        row<&D::frames>("frames", "Frames", "How many of the cells are used. 0 is all.").within(0, 4096).usually(0, 64).when(plays),
        row<&D::fps>("fps", "Rate", "Loops at this rate. 0 plays once over the particle's life.")
            .in("frames/s").within(0, 1000).usually(0, 60).when(plays),
        row<&D::random_start>("random_start", "Random start", "Start each particle on a frame of its own.").when(plays),
        row<&D::blend>("blend", "Blend frames", "Fade from each frame to the next.").when(plays),
    });
    return table;
}

template <> const Table& table_of<ErosionDesc>() {
    using D = ErosionDesc;
    static const Table table = make_table<D>("erosion", {
        row<&D::field>("field", "Field", "The pattern in which the sprite falls apart.").holds(TextRole::field).optional(),
        row<&D::over_life>("over_life", "Over life", "How much is gone: 0 none, 1 all.").within(0, 1).when(has_field),
        row<&D::softness>("softness", "Softness", "How blurred the eaten edge is.").within(0.001, 1).when(has_field),
    });
    return table;
}

template <> const Table& table_of<TrailDesc>() {
    using D = TrailDesc;
    constexpr auto trails = [](const D& d) { return d.duration > 0; };
    static const Table table = make_table<D>("trail", {
        row<&D::duration>("duration", "Length", "How far back in time the trail reaches. 0 is off.").in("s").within(0, 30).usually(0, 2),
        row<&D::points>("points", "Points", "The most points remembered. More bend more smoothly.").within(2, 64).usually(2, 32)
            .when(trails),
        row<&D::width>("width", "Width", "Beside the particle's size.").in("×").within(0, 1000).usually(0, 2).when(trails),
        row<&D::width_along>("width_along", "Width along", "Multiplies the width, from head to tail.")
            .in("×").within(0, 1000).usually(0, 1).when(trails),
        row<&D::color_along>("color_along", "Colour along", "Multiplies the colour, from head to tail.").colors().when(trails),
        row<&D::texture>("texture", "Texture", "Stretched from the head, at its left, to the tail.").holds(TextRole::texture)
            .when(trails),
    });
    return table;
}

std::vector<Param> drawing_rows() {
    return {
        row<&E::draw, E>("draw", "Draw as",
            "Facing the camera (sprite), along its motion (stretched), lying flat (ground), or joined in birth order (ribbon).")
            .heading("Drawing").one_of(drawings),
        row<&E::stretch, E>("stretch", "Stretch", "Lengthens a sprite by the distance it travels in this time.")
            .in("s").within(0, 10).usually(0, 0.3).when([](const E& d) { return d.draw == DrawAs::stretched; }),
        row<&E::texture, E>("texture", "Texture", "builtin:NAME, field:NAME, a PNG or JPEG path relative to the preset, or a data: URI.")
            .holds(TextRole::texture).always().when(textured),
        row<&E::texture_premultiplied, E>("texture_premultiplied", "Premultiplied image", "The image's colours are already multiplied by its alpha.")
            .when([](const E& d) { return !d.texture.starts_with(builtin_prefix) && !d.texture.starts_with(field_prefix); }),
        row<&E::texture_fade, E>("texture_fade", "Round edge", "The share of the radius over which a field's texture fades out.")
            .within(0, 1).when([](const E& d) { return d.texture.starts_with(field_prefix); }),
        row<&E::flipbook, E>("flipbook", "Flipbook", "Plays the texture as a grid of frames.").when(sprites),
        row<&E::erosion, E>("erosion", "Erosion", "Eats the sprite away, starting where a field is low.").when(sprites),
        row<&E::trail, E>("trail", "Trail", "A ribbon behind each particle."),
        row<&E::sort, E>("sort", "Sort", "Draw the farthest first, as alpha blending needs. Otherwise the oldest is first.")
            .when(sprites),
        row<&E::soft_distance, E>("soft_distance", "Soft edge", "Fades a sprite this close to the scene behind it. 0 is off.")
            .in("units").spatial(0, 2).when(drawn),
        row<&E::depth_test, E>("depth_test", "Depth test", "Let nearer solid things hide the particles.").when(drawn),
        row<&E::depth_write, E>("depth_write", "Depth write", "Let each whole square hide what is drawn behind it later.").when(drawn),
        row<&E::blend, E>("blend", "Blend", "How particles mix with what is behind them.").one_of(blends).always().when(drawn),
    };
}
// clang-format on

} // namespace hibana
