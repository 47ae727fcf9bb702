// core/draw/triangles.cpp builds the same shapes on the CPU, and a test compares the two.
#include "render/shaders.hpp"

#include <hibana/hibana.h>

namespace hibana::render {
namespace {

constexpr const char* vertex_common = R"glsl(
uniform mat4 view_projection;
uniform vec3 camera_right, camera_up, camera_back;
uniform vec4 eye;
uniform float pixels_per_unit;
uniform float pixel_scale; // 0 when sizes are in world units
uniform int blend;
uniform ivec3 grid; // columns, rows, frames

out vec2 sprite_uv;
out float uv_weight;
PER_PARTICLE out vec4 tint;
PER_PARTICLE out float erosion;
flat out vec4 cells; // the top left corners of this frame and the next, in cells
flat out float frame_mix;

vec2 corner() { return vec2(gl_VertexID >> 1, gl_VertexID & 1); }
vec3 seen_from(vec3 at) { return eye.xyz - at * eye.w; }
vec3 unit_or_zero(vec3 v) { return dot(v, v) > 0.0 ? normalize(v) : v; }

// Anything thinner than a pixel would flicker as it moved, so it is widened to one and dimmed to match.
struct Width { float drawn, coverage; };
Width at_least(float pixel, float wanted) { return Width(max(wanted, pixel), clamp(wanted / pixel, 0.0, 1.0)); }

float pixel_at(vec4 clip) { return max(abs(clip.w), 1e-20) / pixels_per_unit; }
float in_world(float size, float pixel) { return max(pixel_scale > 0.0 ? size * pixel_scale * pixel : size, 0.0); }

// Premultiplies, which lets one blend function serve most modes.
void shade(vec4 color, float brightness, float coverage, float frame, float eroded) {
    tint.rgb = color.rgb * brightness * (blend == OPAQUE || blend == PREMULTIPLIED ? 1.0 : color.a);
    tint.a = blend == ADDITIVE ? 0.0 : color.a;
    if (blend != OPAQUE) tint *= coverage;
    erosion = eroded;
    ivec2 shown = (ivec2(max(frame, 0.0)) + ivec2(0, 1)) % grid.z;
    cells = vec4(shown % grid.x, shown / grid.x).xzyw;
    frame_mix = fract(frame);
}

const vec4 nowhere = vec4(2.0, 2.0, 2.0, 1.0);
)glsl";

constexpr const char* sprite_vertex = R"glsl(
layout(location = 0) in float in_x;
layout(location = 1) in float in_y;
layout(location = 2) in float in_z;
layout(location = 3) in float in_size;
layout(location = 4) in vec4 in_color;
layout(location = 5) in float in_rotation;
layout(location = 6) in float in_brightness;
layout(location = 7) in float in_frame;
layout(location = 8) in float in_erosion;
layout(location = 9) in float in_stretch_x;
layout(location = 10) in float in_stretch_y;
layout(location = 11) in float in_stretch_z;

// Whether there are arrays of rotation, brightness, frame and erosion: absent ones hold the host's values.
uniform bvec4 present;

// Slides the vector along the line of sight until it lies in the sprite's plane.
vec2 stretch_across_view(vec3 centre) {
    vec3 stretch = vec3(in_stretch_x, in_stretch_y, in_stretch_z);
    vec3 sight = seen_from(centre);
    float depth = dot(sight, camera_back);
    if (depth != 0.0) stretch -= sight * (dot(stretch, camera_back) / depth);
    return vec2(dot(stretch, camera_right), dot(stretch, camera_up));
}

void main() {
    vec3 centre = vec3(in_x, in_y, in_z);
    gl_Position = view_projection * vec4(centre, 1.0);
    float pixel = pixel_at(gl_Position);
    float size = in_world(in_size, pixel);
    Width across = at_least(pixel, size), along = across;

#if SHAPE == POINT
    gl_PointSize = across.drawn / pixel;
#else
    vec2 top = present.x ? vec2(-sin(in_rotation), cos(in_rotation)) : vec2(0.0, 1.0);
#if SHAPE == STRETCHED
    vec2 stretch = stretch_across_view(centre);
    if (length(stretch) > 0.0) top = normalize(stretch);
    along = at_least(pixel, size + length(stretch));
#endif
#if SHAPE == GROUND
    mat2x3 plane = mat2x3(1.0, 0.0, 0.0, 0.0, 0.0, -1.0);
#else
    mat2x3 plane = mat2x3(camera_right, camera_up);
#endif
    sprite_uv = corner();
    vec2 offset = vec2(top.y, -top.x) * (sprite_uv.x - 0.5) * across.drawn + top * (0.5 - sprite_uv.y) * along.drawn;
    gl_Position += view_projection * vec4(plane * offset, 0.0);
    if (!(size > 0.0)) gl_Position = nowhere;
#endif
    shade(in_color, present.y ? in_brightness : 1.0, across.coverage * along.coverage, present.z ? in_frame : 0.0,
          present.w ? in_erosion : 0.0);
}
)glsl";

constexpr const char* ribbon_vertex = R"glsl(
layout(location = 0) in vec4 from_place;   // position, size
layout(location = 1) in vec4 from_heading; // tangent, along
layout(location = 2) in vec4 from_look;    // brightness, frame, erosion
layout(location = 3) in vec4 from_color;
layout(location = 4) in vec4 to_place;
layout(location = 5) in vec4 to_heading;
layout(location = 6) in vec4 to_look;
layout(location = 7) in vec4 to_color;

void main() {
    bool far_end = corner().x > 0.5;
    vec4 place = far_end ? to_place : from_place;
    vec4 heading = far_end ? to_heading : from_heading;
    vec4 look = far_end ? to_look : from_look;

    gl_Position = view_projection * vec4(place.xyz, 1.0);
    float pixel = pixel_at(gl_Position);
    Width width = at_least(pixel, in_world(place.w, pixel));
    vec3 side = unit_or_zero(cross(seen_from(place.xyz), heading.xyz));
    gl_Position += view_projection * vec4(side * (0.5 - corner().y) * width.drawn, 0.0);
    if (to_heading.w == 0.0) gl_Position = nowhere; // between two strips

    // Weighting by width keeps the texture from kinking at the diagonal of a tapering segment.
    uv_weight = width.drawn;
    sprite_uv = vec2(heading.w, corner().y * uv_weight);
    shade(far_end ? to_color : from_color, look.x, width.coverage, to_look.y, look.z);
}
)glsl";

constexpr const char* fragment = R"glsl(
uniform sampler2D color_map, erosion_map, scene_depth;
uniform int blend;
uniform ivec3 grid;
uniform float erosion_softness;
uniform float soft_distance;
uniform vec4 depth_terms; // at window depth d, distance from the camera is (x * d + y) / (z * d + w)
uniform vec2 cell_levels; // the last mip level at which cells are whole texels, and the last to use

in vec2 sprite_uv;
in float uv_weight;
PER_PARTICLE in vec4 tint;
PER_PARTICLE in float erosion;
flat in vec4 cells;
flat in float frame_mix;

out vec4 result;

// Keeps the filter inside the cell at whichever mip level is read, so that neighbours do not bleed in.
vec4 flipbook_texel(vec2 uv) {
    vec2 cell_size = vec2(textureSize(color_map, 0)) / vec2(grid.xy);
    float footprint = max(length(dFdx(uv) * cell_size), length(dFdy(uv) * cell_size));
    float level = clamp(log2(footprint), 0.0, cell_levels.y);
    vec2 margin = min(exp2(ceil(level)) * (ceil(level) <= cell_levels.x ? 0.5 : 2.0) / cell_size, 0.5);
    uv = clamp(uv, margin, 1.0 - margin);
    vec4 texel = textureLod(color_map, (cells.xy + uv) / vec2(grid.xy), level);
    if (frame_mix > 0.0) texel = mix(texel, textureLod(color_map, (cells.zw + uv) / vec2(grid.xy), level), frame_mix);
    return texel;
}

float distance_at(float depth) { return (depth_terms.x * depth + depth_terms.y) / (depth_terms.z * depth + depth_terms.w); }

void main() {
#if SHAPE == POINT
    vec2 uv = gl_PointCoord;
#elif SHAPE == RIBBON
    vec2 uv = vec2(sprite_uv.x, sprite_uv.y / uv_weight);
#else
    vec2 uv = sprite_uv;
#endif
#if FLIPBOOK
    result = flipbook_texel(uv) * tint;
#else
    result = texture(color_map, uv) * tint;
#endif
#if EROSION
    float level = texture(erosion_map, uv).r;
    result *= clamp((level - erosion * (1.0 + erosion_softness)) / erosion_softness + 1.0, 0.0, 1.0);
#endif
#if SOFT
    float behind = distance_at(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r);
    result *= min(abs(behind - distance_at(gl_FragCoord.z)) / soft_distance, 1.0);
#endif
    if (blend == OPAQUE) result.a = 1.0;
    if (blend == MULTIPLY) {
        // The factor for what is behind. A transparent layer can only record how much that darkens.
        result.rgb = min(result.rgb + 1.0 - result.a, 1.0);
        result.a = 1.0 - (result.r + result.g + result.b) / 3.0;
    }
#if OVERDRAW
    result = vec4(1.0 / 255.0, 0.0, 0.0, 0.0);
#endif
}
)glsl";

std::string preamble(const ShaderVariant& variant) {
    std::string text = "#version 330 core\n";
    const auto define = [&](const char* name, auto value) {
        text += std::string("#define ") + name + " " + std::to_string(int(value)) + "\n";
    };
    define("POINT", Shape::point);
    define("STRETCHED", Shape::stretched);
    define("GROUND", Shape::ground);
    define("RIBBON", Shape::ribbon);
    define("OPAQUE", HIBANA_BLEND_OPAQUE);
    define("ADDITIVE", HIBANA_BLEND_ADDITIVE);
    define("PREMULTIPLIED", HIBANA_BLEND_PREMULTIPLIED);
    define("MULTIPLY", HIBANA_BLEND_MULTIPLY);
    define("SHAPE", variant.shape);
    define("FLIPBOOK", variant.flipbook);
    define("EROSION", variant.erosion);
    define("SOFT", variant.soft);
    define("OVERDRAW", variant.overdraw);
    return text + (variant.shape == Shape::ribbon ? "#define PER_PARTICLE smooth\n" : "#define PER_PARTICLE flat\n");
}

} // namespace

std::string vertex_source(const ShaderVariant& variant) {
    return preamble(variant) + vertex_common + (variant.shape == Shape::ribbon ? ribbon_vertex : sprite_vertex);
}

std::string fragment_source(const ShaderVariant& variant) { return preamble(variant) + fragment; }

} // namespace hibana::render
