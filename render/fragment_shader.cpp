// Materials: one fragment shader for all geometry. docs/rendering.md gives the same steps as formulas.
#include "render/shaders.hpp"

namespace hibana::render {

const char* const fragment_glsl = R"glsl(
uniform sampler2D color_map, erosion_map, second_map, gradient_map, scene_depth, scene_color;

out vec4 result;

vec2 geometry_uv() {
#if SOURCE == POINT
    return gl_PointCoord;
#elif SOURCE == QUAD
    return vec2(own_uv.x / max(uv_weight, 1e-6), own_uv.y);
#elif SOURCE == RIBBON
    return vec2(own_uv.x, own_uv.y / uv_weight);
#else
    return own_uv;
#endif
}

// Keeps the filter inside the cell at whichever mip level is read, so that neighbours do not bleed in.
vec4 cell_texel(vec2 uv) {
    vec2 cell_share = uv_rect.zw / grid.xy;
    vec2 cell_size = vec2(textureSize(color_map, 0)) * cell_share;
    float footprint = max(length(dFdx(uv) * cell_size), length(dFdy(uv) * cell_size));
    float level = clamp(log2(footprint), 0.0, cell_levels.y);
    vec2 margin = min(exp2(ceil(level)) * (ceil(level) <= cell_levels.x ? 0.5 : 2.0) / cell_size, 0.5);
#if MOVES_UV
    if (int(wrap) == REPEAT) uv = fract(uv);
    if (int(wrap) == MIRROR) uv = 1.0 - abs(mod(uv, 2.0) - 1.0);
#endif
    uv = clamp(uv, margin, 1.0 - margin);
    vec4 texel = textureLod(color_map, uv_rect.xy + (cells.xy + uv) * cell_share, level);
    if (frame_mix > 0.0) texel = mix(texel, textureLod(color_map, uv_rect.xy + (cells.zw + uv) * cell_share, level), frame_mix);
    return texel;
}

// Keeps the greatest and the least channel, and so leaves greys as they are.
vec3 with_hue_turned(vec3 color, float turns) {
    float most = max(color.r, max(color.g, color.b)), chroma = most - min(color.r, min(color.g, color.b));
    vec3 lean = (color.gbr - color.brg) / max(chroma, 1e-10);
    float sixths = most == color.r ? lean.x : most == color.g ? lean.y + 2.0 : lean.z + 4.0;
    vec3 k = mod(vec3(5.0, 3.0, 1.0) + sixths + 6.0 * turns, 6.0);
    return most - chroma * clamp(min(k, 4.0 - k), 0.0, 1.0);
}

vec4 through_gradient(vec4 texel) {
    float level = (texel.r + texel.g + texel.b) / 3.0;
    return textureLod(gradient_map, vec2((level * 255.0 + 0.5) / 256.0, 0.5), 0.0) * texel.a;
}

float distance_at(float depth) { return (depth_terms.x * depth + depth_terms.y) / (depth_terms.z * depth + depth_terms.w); }

vec3 light_at(vec3 place, vec3 normal) {
    // Light reaches round a ball of smoke, and not round a solid.
    float reach_round = SOURCE <= QUAD && int(facing) == FACES_CAMERA ? 0.5 : 0.0;
    vec3 light = ambient_light.rgb;
    for (int i = 0; i < int(light_count); ++i) {
        vec3 towards = light_position(i).xyz - place * light_position(i).w;
        float nearness = max(1.0 - dot(towards, towards) * light_color(i).w, 0.0);
        float slant = max(dot(normal, unit_or(towards, normal)) + reach_round, 0.0) / (1.0 + reach_round);
        light += light_color(i).rgb * nearness * nearness * slant;
    }
    return light;
}

// The scene behind is fogged already, so fog's colour is added only as far as `color` covers that scene.
vec4 fogged(vec4 color, vec3 place) {
    vec3 sight = place - camera_position;
    float depth = max((fog_radial > 0.0 ? length(sight) : abs(dot(sight, camera_back.xyz))) - fog_start, 0.0) * fog_rate;
    float left = int(fog_kind) == LINEAR_FOG ? max(1.0 - depth, 0.0) : exp(int(fog_kind) == EXPONENTIAL_FOG ? -depth : -depth * depth);
    if (HAZE > 0 || blends(ADDITIVE) || blends(MULTIPLY) || blends(SUBTRACT)) return color * left;
    return vec4(mix(fog_color * (blends(OPAQUE) ? 1.0 : color.a), color.rgb, left), color.a);
}

// `push` is a direction on the screen. The edge is blended only just, since a blend of two places is a double image.
vec4 displaced_scene(vec2 push, float alpha, vec3 color) {
    vec2 at = gl_FragCoord.xy + push * (haze * alpha * pixels_per_unit * gl_FragCoord.w);
    at = clamp(at, viewport_box.xy + 0.5, viewport_box.zw - 0.5);
    vec3 behind = textureLod(scene_color, at / vec2(textureSize(scene_color, 0)), 0.0).rgb;
    return vec4(behind * mix(vec3(1.0), color, alpha), 1.0) * min(alpha * 8.0, 1.0);
}

void main() {
    vec2 own = geometry_uv(), uv = own;
#if MOVES_UV
    uv = uv * uv_tiling + offsets.xy;
    if (uv_swap > 0.0) uv = uv.yx;
#endif
#if SECOND
    vec4 second = texture(second_map, own * second_tiling + offsets.zw);
    vec2 flow = second.rg * 2.0 - second.a;
    uv += flow * distortion;
#endif
#if CELLS
    vec4 texel = cell_texel(uv);
#else
    vec4 texel = texture(color_map, uv);
#endif
#if SECOND
    texel *= mix(1.0, second.r, mask);
#endif
#if GRADIENT
    texel = through_gradient(texel);
#endif
#if ADJUSTS
    if (hue_shift != 0.0) texel.rgb = with_hue_turned(texel.rgb, hue_shift);
    if (linear_output > 0.0) texel.rgb = from_premultiplied_srgb(texel);
#endif
#if PREMULTIPLIES_EARLY
    vec4 color = tint;
#else
    vec4 color = premultiplied(tint);
#endif
    result = texel * color;
#if EROSION
    float level = texture(erosion_map, own).r;
    result *= clamp((level - erosion * (1.0 + erosion_softness)) / erosion_softness + 1.0, 0.0, 1.0);
#endif
#if CUTOFF
    if (result.a < alpha_cutoff) discard;
    // What is left of a solid has its full colour up to the edge.
    if (blends(OPAQUE)) result.rgb *= color.a / max(result.a, 1e-6);
#endif

#if NEEDS_NORMAL
#if SOURCE == POINT
    vec3 place = surface_place + (camera_right * (own.x - 0.5) + camera_up * (0.5 - own.y)) * uv_weight;
    vec3 normal = normalize(ball_normal(camera_right, camera_up, own));
#else
    vec3 place = surface_place, normal = unit_or(surface_normal, camera_back.xyz);
#endif
    float face_on = dot(normal, unit_or(seen_from(place), camera_back.xyz));
    if (face_on < 0.0 && !(SOURCE <= QUAD && int(facing) == FACES_CAMERA)) normal = -normal;
    face_on = abs(face_on);
#endif
#if VIEW_FADE
    result *= smoothstep(0.0, max(edge_fade, 1e-6), face_on) * mix(1.0, (1.0 - face_on) * (1.0 - face_on), face_fade);
#endif
#if LIT
    result.rgb *= mix(vec3(1.0), light_at(place, normal), lighting);
#endif
#if SOFT
    float behind = distance_at(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r);
    result *= min(abs(behind - distance_at(gl_FragCoord.z)) / soft_distance, 1.0);
#endif
#if ADJUSTS
    if (fog_kind > 0.0) result = fogged(result, place);
#endif

#if HAZE
#if SECOND
    vec2 push = flow;
#else
    vec2 push = vec2(dot(normal, camera_right), dot(normal, camera_up));
#endif
    if (haze_normal_map > 0.0) push = texel.rg / max(texel.a, 1e-6) * 2.0 - 1.0;
    result = displaced_scene(push, result.a, color.rgb / max(color.a, 1e-6));
#endif
    if (blends(OPAQUE)) result.a = 1.0;
    if (blends(ADDITIVE)) result.a = 0.0;
    // A transparent layer can record only how much these two darken what is behind.
    if (blends(MULTIPLY)) {
        result.rgb = min(result.rgb + 1.0 - result.a, 1.0);
        result.a = 1.0 - (result.r + result.g + result.b) / 3.0;
    }
    if (blends(SUBTRACT)) result.a = min((result.r + result.g + result.b) / 3.0, 1.0);
#if OVERDRAW
    result = vec4(1.0 / 255.0, 0.0, 0.0, 0.0);
#endif
}
)glsl";

} // namespace hibana::render
