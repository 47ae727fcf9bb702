// The groups that say how an emitter is shaded.
#include "core/preset/emitter_rows.hpp"

namespace hibana {
namespace {

constexpr std::string_view wraps[] = {"clamp", "repeat", "mirror"};
constexpr std::string_view flipbook_ends[] = {"loop", "hold", "reverse"};
constexpr double repeats_limit = 1e4;

constexpr auto scroll_is_used = []<class D>(const D& d) {
    if constexpr (std::is_same_v<D, SecondTextureDesc>) return !d.texture.empty();
    else return true;
};

// clang-format off
template <class D>
Rows scroll_rows() {
    return {
        row<&D::tiling, D>("tiling", "Tiling", "Repeats across and down. Below 0 it is mirrored. A field needs `tile` to repeat without seams.")
            .in("×").within(-repeats_limit, repeats_limit).usually(0, 8).when(scroll_is_used),
        row<&D::offset, D>("offset", "Offset", "Where it starts, in repeats.").within(-repeats_limit, repeats_limit).usually(0, 1).when(scroll_is_used),
        row<&D::offset_spread, D>("offset_spread", "Offset spread", "A random offset, up to this much either way.")
            .within(0, repeats_limit).usually(0, 1).when(scroll_is_used),
        row<&D::scroll, D>("scroll", "Scroll", "How fast the offset grows. The picture moves to the left, and up.")
            .in("/s").within(-repeats_limit, repeats_limit).usually(-4, 4).when(scroll_is_used),
        row<&D::scroll_spread, D>("scroll_spread", "Scroll spread", "A random speed, up to this much either way.")
            .in("/s").within(0, repeats_limit).usually(0, 2).when(scroll_is_used),
    };
}

} // namespace

template <> const Table& table_of<FlipbookDesc>() {
    using D = FlipbookDesc;
    constexpr auto has_cells = [](const D& d) { return d.columns * d.rows > 1; };
    constexpr auto plays = [](const D& d) { return d.columns * d.rows > 1 && !d.still; };
    static const Table table = make_table<D>("flipbook", {
        row<&D::columns>("columns", "Columns", "Frames across the texture.").within(1, 64).usually(1, 16),
        row<&D::rows>("rows", "Rows", "Frames down the texture.").within(1, 64).usually(1, 16),
        row<&D::first>("first", "First", "The cell of the first frame, counted from 0.").within(0, 4095).usually(0, 63).when(has_cells),
        row<&D::frames>("frames", "Frames", "How many of the cells are used. 0 is all, from the first on.")
            .within(0, 4096).usually(0, 64).when(has_cells),
        row<&D::still>("still", "Random still", "Each particle shows one random frame for all its life.").when(has_cells),
        row<&D::fps>("fps", "Rate", "Plays at this rate. 0 plays once over the particle's life.")
            .in("frames/s").within(0, 1000).usually(0, 60).when(plays),
        row<&D::at_end>("at_end", "At the end", "Start again (loop), stay on the last frame (hold), or go back and forth (reverse).")
            .one_of(flipbook_ends).when([](const D& d) { return d.columns * d.rows > 1 && !d.still && d.fps > 0; }),
        row<&D::random_start>("random_start", "Random start", "Start each particle on a frame of its own.").when(plays),
        row<&D::blend>("blend", "Blend frames", "Fade from each frame to the next.").when(plays),
    });
    return table;
}

template <> const Table& table_of<UvDesc>() {
    using D = UvDesc;
    static const Table table = make_table<D>("uv", concatenate(concatenate({
        row<&D::rect_origin>("rect_origin", "Part: top left", "Of the part of an atlas that is used, in shares of the whole texture.").within(0, 1),
        row<&D::rect_size>("rect_size", "Part: size", "That part's width and height, likewise. A flipbook's grid covers the part.").within(1e-5, 1),
    }, scroll_rows<D>()), {
        row<&D::wrap>("wrap", "Wrap", "What lies past the edge, once it is tiled or moved.").one_of(wraps),
        row<&D::swap>("swap", "Swap axes", "Runs the texture's height, and not its width, across the sprite or along the strip."),
    }));
    return table;
}

template <> const Table& table_of<SecondTextureDesc>() {
    using D = SecondTextureDesc;
    static const Table table = make_table<D>("second-texture", concatenate({
        row<&D::texture>("texture", "Texture", "A field or an image, which repeats. With haze, it also gives the direction.")
            .holds(TextRole::texture).optional(),
        row<&D::mask>("mask", "Mask", "How much its dark parts hide the first texture.").within(0, 1).when(scroll_is_used),
        row<&D::distortion>("distortion", "Distortion", "How far its red and green push the first texture about, in repeats.")
            .within(-100, 100).usually(0, 0.5).when(scroll_is_used),
    }, scroll_rows<D>()));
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

template <> const Table& table_of<HazeDesc>() {
    using D = HazeDesc;
    static const Table table = make_table<D>("haze", {
        row<&D::strength>("strength", "Strength", "How far the scene is displaced where the particle is opaque.")
            .in("units").spatial(-0.5, 0.5),
        row<&D::normal_map>("normal_map", "Normal map",
            "The texture's red and green give the direction. Otherwise the second texture does, or else the surface, as a lens would."),
    });
    return table;
}
// clang-format on

} // namespace hibana
