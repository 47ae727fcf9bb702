#include "render/shaders.hpp"

#include "render/uniforms.hpp"

#include <cstddef>

namespace hibana::render {
namespace {

// A member of a struct of uniforms, as a part of the array that holds the struct. Larger members take an index.
std::string uniform_name(const std::string& array, const std::string& name, size_t offset, size_t size) {
    const std::string index = std::to_string(offset / sizeof(glm::vec4));
    if (size > sizeof(glm::vec4)) return "#define " + name + "(i) " + array + "[" + index + " + (i)]\n";
    const std::string swizzle = std::string("xyzw").substr(offset / sizeof(float) % 4, size / sizeof(float));
    return "#define " + name + " " + array + "[" + index + "]." + swizzle + "\n";
}

std::string uniform_declarations() {
    std::string text = "uniform vec4 frame_uniforms[" + std::to_string(sizeof(FrameUniforms) / sizeof(glm::vec4)) +
                       "], batch_uniforms[" + std::to_string(sizeof(BatchUniforms) / sizeof(glm::vec4)) + "];\n";
#define HIBANA_NAME_IN_FRAME(Type, name) \
    text += uniform_name("frame_uniforms", #name, offsetof(FrameUniforms, name), sizeof(Type));
#define HIBANA_NAME_IN_BATCH(Type, name) \
    text += uniform_name("batch_uniforms", #name, offsetof(BatchUniforms, name), sizeof(Type));
    HIBANA_FRAME_UNIFORMS(HIBANA_NAME_IN_FRAME)
    HIBANA_BATCH_UNIFORMS(HIBANA_NAME_IN_BATCH)
    return text;
}

std::string preamble(const ShaderVariant& variant, Dialect dialect, const char* varying) {
    std::string text =
        dialect == Dialect::es
            ? "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
            : "#version 330 core\n";
    const auto define = [&](const char* name, auto value) {
        text += std::string("#define ") + name + " " + std::to_string(int(value)) + "\n";
    };
    define("POINT", Source::point);
    define("SPRITE", Source::sprite);
    define("QUAD", Source::quad);
    define("MESH", Source::mesh);
    define("RIBBON", Source::ribbon);
    define("SOURCE", variant.source);
#define HIBANA_DEFINE_FEATURE(member, macro) define(#macro, variant.member);
    HIBANA_SHADER_FEATURES(HIBANA_DEFINE_FEATURE)

    define("OPAQUE", HIBANA_BLEND_OPAQUE);
    define("ADDITIVE", HIBANA_BLEND_ADDITIVE);
    define("PREMULTIPLIED", HIBANA_BLEND_PREMULTIPLIED);
    define("MULTIPLY", HIBANA_BLEND_MULTIPLY);
    define("SUBTRACT", HIBANA_BLEND_SUBTRACT);
    define("STRETCHED", HIBANA_GEOMETRY_STRETCHED);
    define("GROUND", HIBANA_GEOMETRY_GROUND);
    define("FACES_CAMERA", HIBANA_FACING_CAMERA);
    define("FACES_ROUND_AXIS", HIBANA_FACING_AXIS);
    define("REPEAT", HIBANA_WRAP_REPEAT);
    define("MIRROR", HIBANA_WRAP_MIRROR);
    define("LINEAR_FOG", HIBANA_GL_FOG_LINEAR);
    define("EXPONENTIAL_FOG", HIBANA_GL_FOG_EXPONENTIAL);
    define("HAS_ROTATION", has_rotation);
    define("HAS_BRIGHTNESS", has_brightness);
    define("HAS_FRAME", has_frame);
    define("HAS_EROSION", has_erosion);
    define("HAS_AXES", has_axes);
    define("HAS_Z_AXIS", has_z_axis);
    define("HAS_OFFSETS", has_offsets);
    return text + "#define VARYING " + varying + "\n" + uniform_declarations() + shared_glsl;
}

} // namespace

const char* const shared_glsl = R"glsl(
#define NEEDS_NORMAL (VIEW_FADE + LIT + HAZE + ADJUSTS > 0)
#define NEEDS_OFFSETS (MOVES_UV + SECOND > 0)

// A square has one colour, which the vertex shader premultiplies. So does a ribbon's, whose ends are close. Elsewhere
// colours are interpolated with straight alpha, as a renderer of plain triangles would do.
#if SOURCE == POINT || SOURCE == SPRITE
#define PER_PARTICLE flat
#else
#define PER_PARTICLE smooth
#endif
#define PREMULTIPLIES_EARLY (SOURCE == POINT || SOURCE == SPRITE || SOURCE == RIBBON)

VARYING vec2 own_uv;
VARYING float uv_weight;
PER_PARTICLE VARYING vec4 tint;
PER_PARTICLE VARYING float erosion;
flat VARYING vec4 cells; // the top left corners of this frame and the next, in cells
flat VARYING float frame_mix;
#if NEEDS_OFFSETS
PER_PARTICLE VARYING vec4 offsets; // of the texture, and of the second texture
#endif
#if NEEDS_NORMAL
VARYING vec3 surface_place;
VARYING vec3 surface_normal;
#endif

bool blends(int mode) { return int(blend) == mode; }
vec3 seen_from(vec3 at) { return eye.xyz - at * eye.w; }
vec3 unit_or(vec3 v, vec3 fallback) { return dot(v, v) > 0.0 ? normalize(v) : fallback; }

// Lets one blend function serve most modes.
vec4 premultiplied(vec4 color) { return vec4(color.rgb * (blends(OPAQUE) || blends(PREMULTIPLIED) ? 1.0 : color.a), color.a); }

vec3 from_srgb(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }

// Colour up to alpha is a surface's, which is decoded without its coverage. Any more is light that it gives off.
vec3 from_premultiplied_srgb(vec4 color) {
    vec3 surface = min(color.rgb, color.a);
    vec3 light = from_srgb(surface / max(color.a, 1e-6)) * color.a;
    if (surface != color.rgb) light += from_srgb(color.rgb) - from_srgb(surface);
    return light;
}

// Leans outwards, so that a quad that faces the camera is lit as a ball.
vec3 ball_normal(vec3 right, vec3 top, vec2 uv) {
    return camera_back.xyz + (right * (2.0 * uv.x - 1.0) + top * (1.0 - 2.0 * uv.y)) * 1.2;
}
)glsl";

std::string vertex_source(const ShaderVariant& variant, Dialect dialect) {
    return preamble(variant, dialect, "out") + vertex_glsl(variant.source);
}

std::string fragment_source(const ShaderVariant& variant, Dialect dialect) {
    return preamble(variant, dialect, "in") + fragment_glsl;
}

} // namespace hibana::render
