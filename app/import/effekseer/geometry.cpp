// What a node is drawn as, and in which colours.
#include "app/import/common/numbers.hpp"
#include "app/import/effekseer/colors.hpp"
#include "app/import/effekseer/tweens.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hibana::effekseer {
namespace {

void convert_billboard(Node& node, const Element& renderer, Billboard usual) {
    constexpr Facing facings[] = {Facing::camera, Facing::axis, Facing::fixed, Facing::camera_roll, Facing::velocity};
    EmitterDesc& emitter = node.emitter;
    Facing facing = facings[std::clamp(renderer["Billboard"].integer(static_cast<int>(usual)), 0, 4)];
    if (node["RotationValues/Type"].choice<Rotation>() == Rotation::to_viewpoint) facing = Facing::camera;
    if (facing != emitter.actual_facing()) emitter.facing = facing;
    if (renderer["RenderingOrder"].integer() == 1 && node["RendererCommonValues/AlphaBlend"].integer(1) <= 1)
        node.lose("the oldest particles are drawn first, and not last");
}

glm::vec2 rounded_pair(const glm::vec2& pair) { return rounded(glm::vec3(pair, 0)); }

void convert_corners(const Element& sprite, EmitterDesc& emitter) {
    const auto corner = [&](const std::string& name, float x, float y) {
        return glm::vec2(sprite["Position_Fixed_" + name].vector({x, y, 0}));
    };
    const glm::vec2 lower_left = corner("LL", -0.5f, -0.5f), lower_right = corner("LR", 0.5f, -0.5f);
    const glm::vec2 upper_left = corner("UL", -0.5f, 0.5f), upper_right = corner("UR", 0.5f, 0.5f);
    const glm::vec2 size = upper_right - lower_left;
    if (size.x > 0.01f && size.y > 0.01f && lower_right == glm::vec2(upper_right.x, lower_left.y) &&
        upper_left == glm::vec2(lower_left.x, upper_right.y)) {
        emitter.size = round_for_file(size.x);
        emitter.aspect = round_for_file(size.x / size.y);
        emitter.pivot = rounded_pair(-(lower_left / size + 0.5f));
        return;
    }
    emitter.corners.bottom_left = rounded_pair(lower_left - glm::vec2(-0.5f, -0.5f));
    emitter.corners.bottom_right = rounded_pair(lower_right - glm::vec2(0.5f, -0.5f));
    emitter.corners.top_left = rounded_pair(upper_left - glm::vec2(-0.5f, 0.5f));
    emitter.corners.top_right = rounded_pair(upper_right - glm::vec2(0.5f, 0.5f));
}

void convert_sprite(Node& node) {
    const Element sprite = node["DrawingValues/Sprite"];
    EmitterDesc& emitter = node.emitter;
    convert_billboard(node, sprite, Billboard::camera);
    paint_particles(grouped_paint(node, node["DrawingValues/ColorAll"]), emitter);
    if (sprite["Position"].integer() == 1) convert_corners(sprite, emitter);
    if (sprite["Color"].integer() != 1) return;
    emitter.corners.bottom_left_color = fixed_color(sprite["Color_Fixed_LL"]);
    emitter.corners.bottom_right_color = fixed_color(sprite["Color_Fixed_LR"]);
    emitter.corners.top_left_color = fixed_color(sprite["Color_Fixed_UL"]);
    emitter.corners.top_right_color = fixed_color(sprite["Color_Fixed_UR"]);
}

// X is the edge's radius, and Y its height.
Change ring_edge(Node& node, const Element& ring, const std::string& edge, const std::string& axis, float missing) {
    const auto type = ring[edge].choice<Location>();
    if (type == Location::pva) return pva_change(ring[edge + "_PVA"], "Location", axis, missing);
    if (type == Location::easing) return eased_change(node, ring[edge + "_Easing"], axis, 0);
    return {ring[edge + "_Fixed/Location"][axis].number(missing)};
}

Change ring_number(Node& node, const Element& owner, const std::string& name, float missing) {
    const auto type = owner[name].choice<Coloring>();
    if (type == Coloring::easing) return eased_change(node, owner[name + "_Easing"], "", missing);
    return {owner[name + (type == Coloring::random ? "_Random" : "_Fixed")].range(missing)};
}

// Effekseer's angles count from +y, and give the end where a form has the length of the arc.
void convert_crescent(Node& node, const Element& crescent) {
    const Change start = ring_number(node, crescent, "StartingAngle", 0);
    const Change end = ring_number(node, crescent, "EndingAngle", 360);
    const auto from_x = [](const Range& angle) { return Range(angle.min + 90, angle.max + 90); };
    const auto between = [](const Range& from, const Range& to) {
        const float length = middle_of(to) - middle_of(from), reach = std::hypot(reach_of(from), reach_of(to));
        return Range(length - reach, length + reach);
    };
    Change arc_start = start, arc{between(start.start, end.start)};
    arc_start.start = from_x(start.start);
    if (start.end) arc_start.end = from_x(*start.end);
    if (start.end || end.end) {
        arc.end = between(start.end.value_or(start.start), end.end.value_or(end.start));
        arc.ease = end.end ? end.ease : start.ease;
        if (start.end && end.end && start.ease != end.ease) node.lose("the two ends of a ring's arc share one easing");
    }
    FormDesc& form = node.emitter.form;
    form.arc_start = arc_start;
    form.arc = arc;
    const float length = std::max(std::abs(middle_of(arc.start) + middle_of(arc.end.value_or(arc.start))) / 2, 1.0f);
    form.fade_start = round_for_file(std::min(crescent["StartingFade"].number() / length, 1.0f));
    form.fade_end = round_for_file(std::min(crescent["EndingFade"].number() / length, 1.0f));
}

ColorTween ring_color(Node& node, const Element& ring, const std::string& name, float missing_alpha) {
    const Paint paint = named_paint(node, ring, name, missing_alpha);
    if (paint.over_life.keys.empty()) return paint.tween;
    node.lose("a ring's colour goes straight from its start to its end");
    const Color start = paint.mean_at(0), end = paint.mean_at(1);
    return {{start, start}, ColorRange{end, end}};
}

void convert_ring(Node& node) {
    const Element ring = node["DrawingValues/Ring"];
    node.emitter.draw = DrawAs::ring;
    convert_billboard(node, ring, Billboard::fixed);
    FormDesc& form = node.emitter.form;
    form.axis = FormAxis::z;
    form.segments = std::clamp(ring["VertexCount"].integer(16), 3, 256);
    form.radius = ring_edge(node, ring, "Outer", "X", 2);
    form.outer_height = ring_edge(node, ring, "Outer", "Y", 0);
    form.inner_radius = ring_edge(node, ring, "Inner", "X", 1);
    form.inner_height = ring_edge(node, ring, "Inner", "Y", 0);
    form.middle = ring_number(node, ring, "CenterRatio", 0.5f);
    form.outer_color = ring_color(node, ring, "OuterColor", 0);
    form.middle_color = ring_color(node, ring, "CenterColor", 1);
    form.inner_color = ring_color(node, ring, "InnerColor", 0);
    form.arc_start.start = 90;
    if (ring["RingShape/Type"].integer() == 1) convert_crescent(node, ring["RingShape/Crescent"]);
}

void convert_strip(Node& node, const Element& strip) {
    EmitterDesc& emitter = node.emitter;
    emitter.draw = DrawAs::ribbon;
    emitter.ribbon.smoothing = std::clamp(strip["SplineDivision"].integer(1), 1, 16);
    const Element mapping = node["DrawingValues/TextureUVType"];
    if (mapping["Type"].integer() == 2) emitter.ribbon.tile_length = round_for_file(mapping["TileLength"].number(1));
    if (mapping["Type"].integer() == 1)
        node.lose("the texture is stretched along the strip, and not tiled for each particle");
}

Color halfway(const Color& a, const Color& b) {
    return rounded(Color{(a.r + b.r) / 2, (a.g + b.g) / 2, (a.b + b.b) / 2, (a.a + b.a) / 2});
}

// It spans each particle's x axis, from a left position to a right one.
void convert_ribbon(Node& node) {
    const Element ribbon = node["DrawingValues/Ribbon"];
    EmitterDesc& emitter = node.emitter;
    convert_strip(node, ribbon);
    paint_particles(named_paint(node, ribbon, "ColorAll"), emitter);
    if (ribbon["Color"].integer() == 1) {
        const Color left = fixed_color(ribbon["Color_Fixed_L"]), right = fixed_color(ribbon["Color_Fixed_R"]);
        emitter.ribbon.color_along = {{{0, halfway(left, right)}}};
        if (left != right) node.lose("a strip's left and right colours are averaged");
    }

    const bool placed = ribbon["Position"].integer() == 1;
    const float left = placed ? ribbon["Position_Fixed_L"].number(-0.5f) : -0.5f;
    const float right = placed ? ribbon["Position_Fixed_R"].number(0.5f) : 0.5f;
    emitter.size = round_for_file(std::abs(left - right));
    if (left != right) emitter.ribbon.side_offset = round_for_file((left + right) / (left - right));
    const float side = left > right ? 1 : -1;
    const bool faces_camera = ribbon["ViewpointDependent"].flag();
    emitter.ribbon.lock = faces_camera ? StripLock::upright : StripLock::axis;
    emitter.ribbon.lock_axis = faces_camera ? glm::vec3(0, side, 0) : glm::vec3(side, 0, 0);
}

Gradient ends_and_middle(const Color& ends, const Color& middle) {
    if (ends == middle) return {{{0, ends}}};
    return {{{0, ends}, {0.5f, middle}, {1, ends}}};
}

// A track has three colours across its middle, and three across its ends.
enum TrackPlace { centre, centre_ends, left_edge, left_ends, right_edge, right_ends };
using TrackPaints = std::array<Paint, 6>;

// The hue that the whole track has on average, with the alpha of its very middle.
Color overall_color(const TrackPaints& paints, float life_share) {
    constexpr float ninths[] = {4, 2, 1, 0.5f, 1, 0.5f};
    Color sum{0, 0, 0, paints[centre].mean_at(life_share).a};
    for (size_t i = 0; i < paints.size(); ++i) {
        const Color own = paints[i].mean_at(life_share);
        sum = {sum.r + own.r * ninths[i] / 9, sum.g + own.g * ninths[i] / 9, sum.b + own.b * ninths[i] / 9, sum.a};
    }
    return rounded(sum);
}

// A strip's colours are fixed, so if a track's change, its particles take the change of the whole.
void convert_track_colors(Node& node) {
    const auto paint = [&](const std::string& place) {
        return grouped_paint(node, node["DrawingValues/TrailColor" + place]);
    };
    const TrackPaints paints{paint("CenterMiddle"), paint("Center"),      paint("LeftMiddle"),
                             paint("Left"),         paint("RightMiddle"), paint("Right")};
    const bool changes =
        std::ranges::any_of(paints, [](const Paint& p) { return p.tween.end || !p.over_life.keys.empty(); });
    if (changes) {
        node.lose("a track's colours change together over life, and not separately");
        Paint whole = paints[centre];
        for (Gradient::Key& key : whole.over_life.keys) key.color = overall_color(paints, key.at);
        const Color start = overall_color(paints, 0), end = overall_color(paints, 1);
        if (whole.over_life.keys.empty()) whole = {{{start, start}, ColorRange{end, end}, whole.tween.ease}};
        paint_particles(whole, node.emitter);
    }
    const float middle_alpha = std::max(paints[centre].mean_at(0.5f).a, 1e-3f);
    const auto color = [&](TrackPlace place) {
        const Color own = paints[place].mean_at(0.5f);
        return changes ? rounded(Color{1, 1, 1, own.a / middle_alpha}) : own;
    };
    if (color(left_edge) != color(right_edge) || color(left_ends) != color(right_ends))
        node.lose("a strip's left and right colours are averaged");
    StripDesc& strip = node.emitter.ribbon;
    strip.color_along = ends_and_middle(color(centre_ends), color(centre));
    strip.edge_color_along =
        ends_and_middle(halfway(color(left_ends), color(right_ends)), halfway(color(left_edge), color(right_edge)));
    if (strip.edge_color_along == strip.color_along) strip.edge_color_along = {};
}

void convert_track(Node& node) {
    const Element track = node["DrawingValues/Track"];
    convert_strip(node, track);
    convert_track_colors(node);
    const auto width = [&](const std::string& place) {
        return round_for_file(track["TrackSize" + place + "_Fixed"].number(1));
    };
    if (width("For") == width("Middle") && width("Middle") == width("Back")) node.emitter.size = width("Middle");
    else node.emitter.ribbon.width_along = {{{0, width("For")}, {0.5f, width("Middle")}, {1, width("Back")}}};
}

void convert_model(Node& node, Resources& resources) {
    const Element model = node["DrawingValues/Model"];
    EmitterDesc& emitter = node.emitter;
    emitter.draw = DrawAs::mesh;
    convert_billboard(node, model, Billboard::fixed);
    paint_particles(grouped_paint(node, node["DrawingValues/ColorAll"]), emitter);
    constexpr Cull culls[] = {Cull::back, Cull::front, Cull::none};
    emitter.cull = culls[std::clamp(model["Culling"].integer(), 0, 2)];

    if (model["ModelReference"].integer() != 0)
        return node.lose("a sphere stands in for a procedural or external model");
    const Resource mesh = model["Model"].text().empty() ? Resource{} : resources.model(model["Model"].text());
    if (mesh.uri.empty()) emitter.draw = DrawAs::none;
    else emitter.mesh = mesh.uri;
    if (!mesh.failure.empty()) node.lose(mesh.failure + "; nothing is drawn");
}

} // namespace

void convert_geometry(Node& node, Resources& resources) {
    node.emitter.size = 1;
    switch (node.renderer()) {
    case Renderer::sprite: return convert_sprite(node);
    case Renderer::ring: return convert_ring(node);
    case Renderer::ribbon: return convert_ribbon(node);
    case Renderer::track: return convert_track(node);
    case Renderer::model: return convert_model(node, resources);
    case Renderer::none: break;
    }
    node.emitter.draw = DrawAs::none;
}

} // namespace hibana::effekseer
