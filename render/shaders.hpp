// The GLSL source of every way to draw a batch, in what GLSL 3.30 and GLSL ES 3.00 share.
#pragma once

#include <cstdint>
#include <string>

namespace hibana::render {

// What a vertex shader reads.
enum class Source : uint8_t {
    point,
    sprite, // a square: facing the camera, stretched, or on the ground
    quad,   // with axes or corners
    mesh,
    ribbon,
    triangles // any geometry, expanded by the runtime
};

// These are compiled in, so that a batch pays only for those it uses.
// clang-format off
#define HIBANA_SHADER_FEATURES(X) \
    X(cells, CELLS) /* a flipbook, or a part of the texture */ \
    X(erosion, EROSION) X(soft, SOFT) X(overdraw, OVERDRAW) X(moves_uv, MOVES_UV) X(second, SECOND) \
    X(gradient, GRADIENT) X(cutoff, CUTOFF) X(view_fade, VIEW_FADE) X(lit, LIT) X(haze, HAZE) \
    X(adjusts, ADJUSTS) /* hue shift, linear output and fog: the game decides on those, so they share one variant */
// clang-format on

struct ShaderVariant {
    Source source = Source::point;
#define HIBANA_FEATURE_MEMBER(member, macro) bool member = false;
    HIBANA_SHADER_FEATURES(HIBANA_FEATURE_MEMBER)

    bool operator==(const ShaderVariant&) const = default;
};

enum class Dialect : uint8_t { desktop, es };

std::string vertex_source(const ShaderVariant& variant, Dialect dialect = Dialect::desktop);
std::string fragment_source(const ShaderVariant& variant, Dialect dialect = Dialect::desktop);

// The parts that those are joined from.
extern const char* const shared_glsl;
extern const char* const fragment_glsl;
std::string vertex_glsl(Source source);

} // namespace hibana::render
