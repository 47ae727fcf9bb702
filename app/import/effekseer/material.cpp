// A node's textures, blending, fades and depth.
#include "app/import/common/numbers.hpp"
#include "app/import/effekseer/fcurve.hpp"
#include "app/import/effekseer/tweens.hpp"
#include "core/preset/wording.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace hibana::effekseer {
namespace {

glm::vec2 for_file(const glm::vec2& pair) { return rounded(glm::vec3(pair, 0)); }

// Returns the size in pixels that the node's UVs are measured against.
glm::vec2 embed_image(Node& node, const std::string& path, std::string& texture, Resources& resources) {
    if (path.empty()) return Resource{}.pixels;
    const Resource& image = resources.image(path);
    if (image.uri.empty()) node.lose(image.failure + "; plain white stands in");
    else texture = image.uri;
    return image.pixels;
}

template <class Measure>
glm::vec2 measure_pair(const Element& pair, const Measure& measure) {
    return {measure(pair["X"].range()), measure(pair["Y"].range())};
}

// A curve becomes the steady scroll that has the same two ends.
ScrollDesc curved_scroll(Node& node, const Element& curves, const glm::vec2& pixels) {
    node.lose("a UV curve becomes a steady scroll");
    const float life = middle_of(node.timing.life);
    const auto at = [&](const char* name, float t) {
        return glm::vec2(FCurve(curves[name], "X", 0, life).at(t), FCurve(curves[name], "Y", 0, life).at(t)) / pixels;
    };
    return {.tiling = at("Size", 0.5f),
            .offset = at("Start", 0),
            .scroll = (at("Start", 1) - at("Start", 0)) * frames_per_second / life};
}

// In the texture's own axes.
ScrollDesc scroll_of(Node& node, const Element& texture, const glm::vec2& pixels) {
    const Element scroll = texture["UVScroll"];
    switch (texture["UV"].choice<Uv>()) {
    case Uv::fixed:
        return {.tiling = glm::vec2(texture["UVFixed/Size"].vector()) / pixels,
                .offset = glm::vec2(texture["UVFixed/Start"].vector()) / pixels};
    case Uv::scroll:
        return {measure_pair(scroll["Size"], middle_of) / pixels, measure_pair(scroll["Start"], middle_of) / pixels,
                measure_pair(scroll["Start"], reach_of) / pixels,
                measure_pair(scroll["Speed"], middle_of) * frames_per_second / pixels,
                measure_pair(scroll["Speed"], reach_of) * frames_per_second / pixels};
    case Uv::curve: return curved_scroll(node, texture["UVFCurve"], pixels);
    default: return {};
    }
}

// Effekseer runs a texture's height along a strip, and from a ring's outer edge to its inner one.
ScrollDesc laid_on_geometry(ScrollDesc scroll, DrawAs draw) {
    if (draw == DrawAs::ring) {
        scroll.offset.y += scroll.tiling.y;
        scroll.tiling.y = -scroll.tiling.y;
    }
    for (glm::vec2* pair :
         {&scroll.tiling, &scroll.offset, &scroll.offset_spread, &scroll.scroll, &scroll.scroll_spread})
        *pair = for_file(draw == DrawAs::ribbon ? glm::vec2(pair->y, pair->x) : *pair);
    return scroll;
}

bool lies_inside_texture(const glm::vec2& origin, const glm::vec2& size) {
    return std::min(origin.x, origin.y) >= 0 && std::min(size.x, size.y) > 1e-4f &&
           std::max(origin.x + size.x, origin.y + size.y) <= 1.0001f;
}

void convert_playback(Node& node, const Element& animation, FlipbookDesc& book) {
    const Range start = animation["StartSheet"].range();
    const auto cells = static_cast<float>(book.columns * book.rows);
    const float first = std::clamp(start.min, 0.0f, cells - 1);
    if (animation["FrameLength/Infinite"].flag()) {
        book.still = true;
        book.first = static_cast<int>(first);
        book.frames = static_cast<int>(std::max(std::min(start.max, cells) - first, 1.0f));
        return;
    }
    constexpr FlipbookEnd ends[] = {FlipbookEnd::hold, FlipbookEnd::loop, FlipbookEnd::reverse};
    book.fps = round_for_file(frames_per_second / std::max(animation["FrameLength/Value"].number(1), 1.0f));
    book.at_end = ends[std::clamp(animation["LoopType"].integer(), 0, 2)];
    book.random_start = start.varies();
    if (!start.varies()) book.first = static_cast<int>(first);
    if (start.varies() ? start.max - start.min < cells - 1 : first > 0 && book.at_end != FlipbookEnd::hold)
        node.lose("a flipbook starts on any frame, or leaves out those before its start");
}

// Returns the scroll that shows the first frame, if the frames cannot be played.
ScrollDesc convert_flipbook(Node& node, const Element& flipbook, const glm::vec2& pixels) {
    const Element animation = flipbook["AnimationParams"];
    const glm::vec2 origin = glm::vec2(animation["Start"].vector()) / pixels;
    const glm::vec2 cell = glm::vec2(animation["Size"].vector()) / pixels;
    const glm::vec2 asked(animation["FrameCountX"].integer(1), animation["FrameCountY"].integer(1));
    EmitterDesc& emitter = node.emitter;
    if (!lies_inside_texture(origin, cell) || emitter.draw == DrawAs::ribbon) {
        node.lose("a flipbook on a strip, or outside its texture, keeps its first frame");
        return {.tiling = cell, .offset = origin};
    }
    const glm::vec2 fitting = glm::clamp(glm::floor((1.0f - origin) / cell + 0.05f), 1.0f, 64.0f);
    const glm::vec2 grid = glm::clamp(asked, glm::vec2(1), fitting);
    if (grid != asked) node.lose("flipbook frames that lie outside the texture are left out");
    emitter.uv.rect_origin = for_file(origin);
    emitter.uv.rect_size = for_file(glm::min(cell * grid, 1.0f - origin));
    emitter.flipbook = {.columns = static_cast<int>(grid.x),
                        .rows = static_cast<int>(grid.y),
                        .blend = flipbook["FlipbookInterpolationType"].integer() == 1};
    convert_playback(node, animation, emitter.flipbook);
    return {};
}

void convert_uv(Node& node, const Element& common, const glm::vec2& pixels) {
    constexpr Wrap wraps[] = {Wrap::repeat, Wrap::clamp, Wrap::mirror};
    UvDesc& uv = node.emitter.uv;
    const Uv type = common["UV"].choice<Uv>();
    ScrollDesc scroll =
        type == Uv::flipbook ? convert_flipbook(node, common["UVAnimation"], pixels) : scroll_of(node, common, pixels);
    if (type == Uv::fixed && lies_inside_texture(scroll.offset, scroll.tiling)) {
        uv.rect_origin = for_file(scroll.offset);
        uv.rect_size = for_file(glm::min(scroll.tiling, 1.0f - scroll.offset));
        scroll = {};
    }
    static_cast<ScrollDesc&>(uv) = laid_on_geometry(scroll, node.emitter.draw);
    uv.swap = node.emitter.draw == DrawAs::ribbon;
    uv.wrap = wraps[std::clamp(common["Wrap"].integer(), 0, 2)];
}

std::string main_image_path(Node& node, const Element& common) {
    if (common["Material"].choice<Material>() != Material::graph) return common["ColorTexture"].text();
    node.lose("the material graph " + in_quotes(common["MaterialFile/Path"].text()) +
              " is left out, and its first texture stands in");
    return common["MaterialFile/Texture/KeyValue/Value"].text();
}

void convert_texture(Node& node, const Element& common, Resources& resources) {
    constexpr std::string_view white = "builtin:square";
    EmitterDesc& emitter = node.emitter;
    emitter.texture = white;
    const glm::vec2 pixels = embed_image(node, main_image_path(node, common), emitter.texture, resources);
    if (emitter.texture == white) return;
    if (common["Filter"].integer(1) == 0) emitter.filter = Filter::nearest;
    if (emitter.draws_quads()) emitter.flip.x = round_for_file(common["UVFlipHorizontalProbability"].number() / 100);
    convert_uv(node, common, pixels);
}

void convert_blending(Node& node, const Element& common) {
    constexpr Blend blends[] = {Blend::opaque, Blend::alpha, Blend::additive, Blend::subtract, Blend::multiply};
    EmitterDesc& emitter = node.emitter;
    emitter.blend = blends[std::clamp(common["AlphaBlend"].integer(1), 0, 4)];
    emitter.depth_write = common["ZWrite"].flag();
    emitter.depth_test = common["ZTest"].flag(true);
    emitter.brightness = round_for_file(common["EmissiveScaling"].number(1));
    // Effekseer never draws where alpha is 0, which shows only without blending or with depth.
    if (emitter.blend == Blend::opaque || emitter.depth_write) emitter.alpha_cutoff = 0.002f;

    const auto material = common["Material"].choice<Material>();
    if (material == Material::distortion) {
        emitter.blend = Blend::haze;
        emitter.haze = {.strength = round_for_file(common["DistortionIntensity"].number(1)), .normal_map = true};
    } else if (material == Material::lit) {
        emitter.lighting = 1;
        if (!common["NormalTexture"].text().empty()) node.lose("a normal map is left out");
    }
}

void convert_fades(const Element& common, EmitterDesc& emitter) {
    const auto seconds = [](const Element& fade) {
        return round_for_file(std::round(fade["Frame"].number(1) / frames_per_second * 1000) / 1000);
    };
    if (common["FadeInType"].integer() == 1) {
        emitter.fade_in = seconds(common["FadeIn"]);
        emitter.fade_in_ease = ease_of(common["FadeIn"]);
    }
    if (common["FadeOutType"].choice<FadeOut>() != FadeOut::none) {
        emitter.fade_out = seconds(common["FadeOut"]);
        emitter.fade_out_ease = ease_of(common["FadeOut"]);
    }
}

// The mask and the distortion share the second texture.
void convert_second_texture(Node& node, const Element& advanced, Resources& resources) {
    const Element mask = advanced["AlphaTextureParam"], distortion = advanced["UVDistortionTextureParam"];
    const bool masks = mask["Enabled"].flag(), distorts = distortion["Enabled"].flag();
    if (!masks && !distorts) return;
    if (masks && distorts) node.lose("UV distortion is left out, as the alpha texture takes the second texture");
    const Element used = masks ? mask : distortion;
    SecondTextureDesc& second = node.emitter.second_texture;
    const glm::vec2 pixels = embed_image(node, used["Texture"].text(), second.texture, resources);
    static_cast<ScrollDesc&>(second) = laid_on_geometry(scroll_of(node, used, pixels), node.emitter.draw);
    if (masks) return;
    second.mask = 0;
    second.distortion = round_for_file(distortion["UVDistortionIntensity"].number(0.01f));
}

void convert_advanced(Node& node, Resources& resources) {
    const Element advanced = node["AdvancedRendererCommonValuesValues"];
    EmitterDesc& emitter = node.emitter;
    convert_second_texture(node, advanced, resources);
    if (const Element cutoff = advanced["AlphaCutoffParam"]; cutoff["Enabled"].flag()) {
        if (cutoff["Type"].integer() == 0) emitter.alpha_cutoff = round_for_file(cutoff["Fixed/Threshold"].number());
        else node.lose("an alpha cut-off that changes is left out; `erosion` can take its place");
    }
    if (advanced["SoftParticleParams/Enabled"].flag())
        emitter.soft_distance = round_for_file(advanced["SoftParticleParams/Distance"].number());
    if (advanced["FalloffParam/Enabled"].flag())
        node.lose("a colour falloff is left out; `edge_fade` or `face_fade` can take its place");
    if (advanced["BlendTextureParams/Enabled"].flag()) node.lose("a blend texture is left out");

    const Element depth = node["DepthValues"];
    emitter.sort = depth["ZSort"].integer() != 0 && emitter.draw != DrawAs::ribbon;
    if (depth["DepthOffset"].number() != 0) node.lose("a depth offset is left out");
}

} // namespace

void convert_material(Node& node, Resources& resources) {
    if (node.emitter.draw == DrawAs::none) return;
    const Element common = node["RendererCommonValues"];
    convert_fades(common, node.emitter);
    // A hidden parent keeps only the colour that its children may inherit.
    if (node.matters && !node.shown) {
        static_cast<DrawingDesc&>(node.emitter) = {.draw = DrawAs::none};
        return;
    }
    convert_texture(node, common, resources);
    convert_blending(node, common);
    convert_advanced(node, resources);
}

} // namespace hibana::effekseer
