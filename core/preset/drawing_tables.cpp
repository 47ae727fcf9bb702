// The emitter's rows that say how it is drawn.
#include "core/preset/emitter_rows.hpp"

namespace hibana {
namespace {

constexpr std::string_view drawings[] = {"sprite", "stretched", "ground", "ribbon", "ring", "disc",
                                         "cone",   "cylinder",  "dome",   "mesh",   "none"};
constexpr std::string_view facings[] = {"auto", "camera", "camera_roll", "axis", "velocity", "fixed"};
constexpr std::string_view filters[] = {"linear", "nearest"};
constexpr std::string_view culls[] = {"none", "back", "front"};
constexpr std::string_view blends[] = {"opaque", "alpha", "additive", "premultiplied", "multiply", "subtract", "haze"};

constexpr auto textured = [](const E& d) { return d.draw != DrawAs::none; };
constexpr auto apart = [](const E& d) { return d.draw != DrawAs::none && d.draw != DrawAs::ribbon; };
constexpr auto quads = [](const E& d) { return d.draws_quads(); };
constexpr auto has_faces = [](const E& d) { return d.draws_shapes() || d.draw == DrawAs::mesh; };

} // namespace

// clang-format off
Rows drawing_rows() {
    return {
        row<&E::draw, E>("draw", "Draw as",
            "A quad (sprite), along its motion (stretched), lying flat (ground), joined in birth order (ribbon), a round shape, or a mesh.")
            .heading("Drawing").one_of(drawings),
        row<&E::stretch, E>("stretch", "Stretch", "Lengthens a sprite by the distance it travels in this time.")
            .in("s").within(0, 10).usually(0, 0.3).when([](const E& d) { return d.draw == DrawAs::stretched; }),
        row<&E::mesh, E>("mesh", "Mesh", "builtin:NAME, a mesh file's path relative to the preset, or a data: URI.")
            .holds(TextRole::mesh).when([](const E& d) { return d.draw == DrawAs::mesh; }),
        row<&E::facing, E>("facing", "Facing",
            "The camera; the same, rolled as its orientation is (camera_roll); the camera, turning only about its own y (axis) or about its "
            "velocity; or as its orientation says (fixed). Auto is camera for a sprite, and fixed for shapes and meshes.")
            .one_of(facings).when([](const E& d) { return d.draw == DrawAs::sprite || has_faces(d); }),
        row<&E::aspect, E>("aspect", "Aspect", "Width over height. The size stays the width.").within(1e-4, 1e4).usually(0.1, 10).log().when(quads),
        row<&E::pivot, E>("pivot", "Pivot", "The point that sits on the particle and is turned about: [0, -0.5] is the middle of the bottom edge.")
            .within(-1e4, 1e4).usually(-0.5, 0.5).when(quads),
        row<&E::flip, E>("flip", "Flip", "The chance that a particle is mirrored from left to right, and from top to bottom.")
            .within(0, 1).when(quads),
        row<&E::corners, E>("corners", "Corners", "Tapers and skews the quad, and moves or tints each corner.").when(quads),
        row<&E::form, E>("form", "Form", "The radii, heights, arc and colours of the shape.").when([](const E& d) { return d.draws_shapes(); }),
        row<&E::ribbon, E>("ribbon", "Ribbon", "Its width and colour from end to end, and which way it faces.")
            .when([](const E& d) { return d.draw == DrawAs::ribbon; }),

        row<&E::texture, E>("texture", "Texture", "builtin:NAME, field:NAME, a PNG or JPEG path relative to the preset, or a data: URI.")
            .heading("Material").holds(TextRole::texture).always().when(textured),
        row<&E::texture_premultiplied, E>("texture_premultiplied", "Premultiplied image", "The image's colours are already multiplied by its alpha.")
            .when([](const E& d) { return !d.texture.starts_with(builtin_prefix) && !d.texture.starts_with(field_prefix); }),
        row<&E::texture_fade, E>("texture_fade", "Round edge", "The share of the radius over which a field's texture fades out.")
            .within(0, 1).when([](const E& d) { return d.texture.starts_with(field_prefix); }),
        row<&E::filter, E>("filter", "Filter", "Blend texels smoothly (linear), or keep them square for pixel art (nearest).")
            .one_of(filters).when(drawn),
        row<&E::uv, E>("uv", "Texture placement", "A part of an atlas, tiling and scrolling.").when(textured),
        row<&E::flipbook, E>("flipbook", "Flipbook", "Plays the texture as a grid of frames.").when(apart),
        row<&E::second_texture, E>("second_texture", "Second texture", "Masks or distorts the first, and scrolls by itself.").when(drawn),
        row<&E::texture_gradient, E>("texture_gradient", "Texture gradient",
            "With any keys, colours the masked texture by its grey level, from black or clear to white.").within(0, 1).when(drawn),
        row<&E::erosion, E>("erosion", "Erosion", "Eats the sprite away, starting where a field is low.").when(apart),
        row<&E::alpha_cutoff, E>("alpha_cutoff", "Alpha cut-off", "Nothing is drawn, and no depth written, where alpha is less.")
            .within(0, 1).when(drawn),
        row<&E::edge_fade, E>("edge_fade", "Edge fade", "Fades what is seen edge-on, so that outlines are soft.").within(0, 1).when(drawn),
        row<&E::face_fade, E>("face_fade", "Face fade", "Fades what is seen face-on, so that a rim remains.").within(0, 1).when(drawn),
        row<&E::lighting, E>("lighting", "Lighting", "How much the game's ambient colour and lights shade it.").within(0, 1).when(drawn),

        row<&E::trail, E>("trail", "Trail", "A ribbon behind each particle.").heading("Trail"),

        row<&E::sort, E>("sort", "Sort", "Draw the farthest first, as alpha blending needs. Otherwise the oldest is first.")
            .heading("Depth and blending").when(apart),
        row<&E::soft_distance, E>("soft_distance", "Soft edge", "Fades a sprite this close to the scene behind it. 0 is off.")
            .in("units").spatial(0, 2).when(drawn),
        row<&E::depth_test, E>("depth_test", "Depth test", "Let nearer solid things hide the particles.").when(drawn),
        row<&E::depth_write, E>("depth_write", "Depth write", "Let each whole particle hide what is drawn behind it later.").when(drawn),
        row<&E::cull, E>("cull", "Cull", "Leaves out the faces that point away from the camera (back), or towards it (front).")
            .one_of(culls).when(has_faces),
        row<&E::haze, E>("haze", "Haze", "How the scene behind is displaced.").when([](const E& d) { return drawn(d) && d.blend == Blend::haze; }),
        // Last and always written, which is what gives each of an emitter's keys a line of its own in a file.
        row<&E::blend, E>("blend", "Blend", "How particles mix with what is behind them. Haze displaces it.").one_of(blends).always().when(drawn),
    };
}
// clang-format on

} // namespace hibana
