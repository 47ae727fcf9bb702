// Geometry on the GPU. core/draw/geometry builds the same on the CPU, and a test compares the two.
// vertex_feed.cpp fills the attributes.
#include "render/shaders.hpp"

namespace hibana::render {
namespace {

constexpr const char* vertex_common = R"glsl(
#define view_projection mat4(view_projection_column(0), view_projection_column(1), view_projection_column(2), view_projection_column(3))

const vec4 nowhere = vec4(2.0, 2.0, 2.0, 1.0);

bool has(int array) { return (int(present) & array) != 0; }
vec2 corner() { return vec2(gl_VertexID >> 1, gl_VertexID & 1); }

// Anything thinner than a pixel would flicker as it moved, so it is widened to one and dimmed to match.
struct Width { float drawn, coverage; };
Width at_least(float pixel, float wanted) { return Width(max(wanted, pixel), clamp(wanted / pixel, 0.0, 1.0)); }

float pixel_at(vec4 clip) { return max(abs(clip.w), 1e-20) / pixels_per_unit; }
float in_world(float size, float pixel) { return max(pixel_scale > 0.0 ? size * pixel_scale * pixel : size, 0.0); }

void set_color(vec4 color, float brightness, float coverage) {
#if ADJUSTS
    if (linear_output > 0.0) color.rgb = blends(PREMULTIPLIED) ? from_premultiplied_srgb(color) : from_srgb(color.rgb);
#endif
    tint = vec4(color.rgb * brightness, color.a);
#if PREMULTIPLIES_EARLY
    tint = premultiplied(tint);
    if (!blends(OPAQUE)) tint *= coverage;
#else
    if (!blends(OPAQUE)) tint *= vec4(vec3(blends(PREMULTIPLIED) ? coverage : 1.0), coverage);
#endif
}

void set_texturing(float frame, float eroded, vec4 uv_offsets) {
    erosion = eroded;
    ivec3 book = ivec3(grid);
    ivec2 shown = (ivec2(max(frame, 0.0)) + ivec2(0, 1)) % book.z + int(first_frame);
    cells = vec4(shown % book.x, shown / book.x).xzyw;
    frame_mix = fract(frame);
#if NEEDS_OFFSETS
    offsets = has(HAS_OFFSETS) ? uv_offsets : vec4(0.0);
#endif
}

void set_surface(vec3 place, vec3 normal) {
#if NEEDS_NORMAL
    surface_place = place;
    surface_normal = normal;
#endif
}
)glsl";

// One instance, or one point, for each particle.
constexpr const char* particle_inputs = R"glsl(
layout(location = 0) in float in_x;
layout(location = 1) in float in_y;
layout(location = 2) in float in_z;
layout(location = 3) in float in_size;
layout(location = 4) in vec4 in_color;
layout(location = 5) in float in_rotation;
layout(location = 6) in float in_brightness;
layout(location = 7) in float in_frame;
layout(location = 8) in float in_erosion;
layout(location = 12) in vec4 in_offsets;

void set_look(vec4 color, float coverage) {
    set_color(in_color * color, has(HAS_BRIGHTNESS) ? in_brightness : 1.0, coverage);
    set_texturing(has(HAS_FRAME) ? in_frame : 0.0, has(HAS_EROSION) ? in_erosion : 0.0, in_offsets);
}

vec2 turned_top() { return has(HAS_ROTATION) ? vec2(-sin(in_rotation), cos(in_rotation)) : vec2(0.0, 1.0); }
)glsl";

constexpr const char* point_vertex = R"glsl(
void main() {
    vec3 centre = vec3(in_x, in_y, in_z);
    gl_Position = view_projection * vec4(centre, 1.0);
    float pixel = pixel_at(gl_Position);
    Width width = at_least(pixel, in_world(in_size, pixel));
    gl_PointSize = width.drawn / pixel;
    uv_weight = width.drawn; // the fragment shader finds its place on the square with this
    set_surface(centre, camera_back.xyz);
    set_look(vec4(1.0), width.coverage * width.coverage);
}
)glsl";

constexpr const char* sprite_vertex = R"glsl(
layout(location = 9) in float in_stretch_x;
layout(location = 10) in float in_stretch_y;
layout(location = 11) in float in_stretch_z;

// Slides the vector along the line of sight until it lies in the sprite's plane.
vec2 stretch_across_view(vec3 centre) {
    vec3 stretch = vec3(in_stretch_x, in_stretch_y, in_stretch_z);
    vec3 sight = seen_from(centre);
    // Beside the camera the depth nears 0, and the sprite would smear across the whole view.
    float depth = dot(sight, camera_back.xyz);
    depth = max(abs(depth), length(sight) / 4.0) * (depth < 0.0 ? -1.0 : 1.0);
    if (depth != 0.0) stretch -= sight * (dot(stretch, camera_back.xyz) / depth);
    return vec2(dot(stretch, camera_right), dot(stretch, camera_up));
}

void main() {
    vec3 centre = vec3(in_x, in_y, in_z);
    gl_Position = view_projection * vec4(centre, 1.0);
    float pixel = pixel_at(gl_Position);
    float size = in_world(in_size, pixel);
    Width across = at_least(pixel, size), along = across;

    vec2 top = turned_top();
    if (int(geometry) == STRETCHED) {
        vec2 stretch = stretch_across_view(centre);
        if (length(stretch) > 0.0) top = normalize(stretch);
        along = at_least(pixel, size + length(stretch));
    }
    bool ground = int(geometry) == GROUND;
    mat2x3 plane = ground ? mat2x3(1.0, 0.0, 0.0, 0.0, 0.0, -1.0) : mat2x3(camera_right, camera_up);
    vec2 right = vec2(top.y, -top.x);
    own_uv = corner();
    vec3 offset = plane * (right * (own_uv.x - 0.5) * across.drawn + top * (0.5 - own_uv.y) * along.drawn);
    gl_Position += view_projection * vec4(offset, 0.0);
    if (!(size > 0.0)) gl_Position = nowhere;
    set_surface(centre + offset, ground ? vec3(0.0, 1.0, 0.0) : ball_normal(plane * right, plane * top, own_uv));
    set_look(vec4(1.0), across.coverage * along.coverage);
}
)glsl";

constexpr const char* axes_inputs = R"glsl(
layout(location = 9) in vec3 in_x_axis;
layout(location = 10) in vec3 in_y_axis;
layout(location = 11) in vec3 in_z_axis;

// In world space, without the size.
mat3 particle_axes(vec3 centre) {
    vec2 top = turned_top();
    mat3 axes = mat3(vec3(top.y, -top.x, 0.0), vec3(top, 0.0), has(HAS_Z_AXIS) ? in_z_axis : vec3(0.0, 0.0, 1.0));
    if (has(HAS_AXES)) axes = mat3(in_x_axis, in_y_axis, axes[2]);
    if (int(facing) == FACES_CAMERA) return mat3(camera_right, camera_up, camera_back.xyz) * axes;
    if (int(facing) != FACES_ROUND_AXIS) return axes;
    vec3 across = unit_or(cross(axes[1], seen_from(centre)), camera_right);
    return mat3(across * axes[0].x, axes[1], unit_or(cross(across, axes[1]), camera_back.xyz) * axes[2].z);
}
)glsl";

constexpr const char* quad_vertex = R"glsl(
void main() {
    vec3 centre = vec3(in_x, in_y, in_z);
    gl_Position = view_projection * vec4(centre, 1.0);
    float pixel = pixel_at(gl_Position);
    float size = in_world(in_size, pixel);
    mat3 axes = particle_axes(centre);
    vec2 wanted = vec2(length(axes[0]), length(axes[1])) * quad_extent * size;
    Width across = at_least(pixel, wanted.x), along = at_least(pixel, wanted.y);

    vec3 place = corner_place(gl_VertexID).xyz;
    vec2 middle = (corner_place(0).xy + corner_place(1).xy + corner_place(2).xy + corner_place(3).xy) / 4.0;
    place.xy = middle + (place.xy - middle) * vec2(across.drawn, along.drawn) / max(wanted, 1e-20);
    vec3 offset = axes * vec3(place.xy * size, 0.0);
    gl_Position += view_projection * vec4(offset, 0.0);
    if (!(min(wanted.x, wanted.y) > 1e-20)) gl_Position = nowhere;

    // Weighting by width keeps the texture from kinking at the diagonal of a tapered quad.
    uv_weight = place.z;
    own_uv = corner() * vec2(uv_weight, 1.0);
    set_surface(centre + offset, int(facing) == FACES_CAMERA ? ball_normal(normalize(axes[0]), normalize(axes[1]), corner())
                                                             : cross(axes[0], axes[1]));
    set_look(corner_color(gl_VertexID), across.coverage * along.coverage);
}
)glsl";

constexpr const char* mesh_vertex = R"glsl(
layout(location = 13) in vec4 in_position_u;
layout(location = 14) in vec4 in_normal_v;
layout(location = 15) in vec4 in_vertex_color;

void main() {
    vec3 centre = vec3(in_x, in_y, in_z);
    gl_Position = view_projection * vec4(centre, 1.0);
    mat3 axes = particle_axes(centre);
    vec3 offset = axes * in_position_u.xyz * in_world(in_size, pixel_at(gl_Position));
    gl_Position += view_projection * vec4(offset, 0.0);
    own_uv = vec2(in_position_u.w, in_normal_v.w);
    // The fragment shader turns the normal towards the camera, so its sign does not matter.
    set_surface(centre + offset, mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * in_normal_v.xyz);
    set_look(in_vertex_color, 1.0);
}
)glsl";

// One instance for each segment. A vec2 holds an array's entries for its two ends.
constexpr const char* ribbon_vertex = R"glsl(
layout(location = 0) in vec2 in_x;
layout(location = 1) in vec2 in_y;
layout(location = 2) in vec2 in_z;
layout(location = 3) in vec2 in_size;
layout(location = 4) in vec4 in_from_color;
layout(location = 5) in vec4 in_to_color;
layout(location = 6) in vec2 in_brightness;
layout(location = 7) in vec2 in_along;
layout(location = 8) in vec2 in_side_x;
layout(location = 9) in vec2 in_side_y;
layout(location = 10) in vec2 in_side_z;
layout(location = 11) in vec2 in_first_v;
layout(location = 12) in vec2 in_last_v;
layout(location = 13) in vec4 in_from_offsets;
layout(location = 14) in vec4 in_to_offsets;

float here(vec2 ends) { return gl_VertexID > 1 ? ends.y : ends.x; }

void main() {
    vec3 centre = vec3(here(in_x), here(in_y), here(in_z));
    vec3 side = vec3(here(in_side_x), here(in_side_y), here(in_side_z));
    float v = corner().y > 0.5 ? here(in_last_v) : here(in_first_v);

    gl_Position = view_projection * vec4(centre, 1.0);
    float pixel = pixel_at(gl_Position);
    Width width = at_least(pixel, in_world(here(in_size), pixel) * length(side));
    vec3 offset = unit_or(side, side) * (centre_v - v) * width.drawn;
    gl_Position += view_projection * vec4(offset, 0.0);
    if (in_along.y == 0.0) gl_Position = nowhere; // between two strips

    // Weighting by width keeps the texture from kinking at the diagonal of a tapering segment.
    uv_weight = width.drawn;
    own_uv = vec2(here(in_along), v * uv_weight);
    set_surface(centre + offset, cross(vec3(in_x.y - in_x.x, in_y.y - in_y.x, in_z.y - in_z.x), side));
    set_color(gl_VertexID > 1 ? in_to_color : in_from_color, has(HAS_BRIGHTNESS) ? here(in_brightness) : 1.0, width.coverage);
    set_texturing(0.0, 0.0, gl_VertexID > 1 ? in_to_offsets : in_from_offsets);
}
)glsl";

// From hibana_vertex and hibana_vertex_extra.
constexpr const char* triangle_vertex = R"glsl(
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec4 in_color;
layout(location = 2) in float in_brightness;
layout(location = 3) in vec3 in_uv_erosion;
layout(location = 4) in vec4 in_normal_frame;
layout(location = 5) in vec4 in_offsets;

void main() {
    gl_Position = view_projection * vec4(in_position, 1.0);
    own_uv = in_uv_erosion.xy;
    set_surface(in_position, unit_or(in_normal_frame.xyz, in_normal_frame.xyz));
    set_color(in_color, in_brightness, 1.0);
    set_texturing(has(HAS_FRAME) ? in_normal_frame.w : 0.0, in_uv_erosion.z, in_offsets);
}
)glsl";

} // namespace

std::string vertex_glsl(Source source) {
    const std::string common = vertex_common;
    switch (source) {
    case Source::point: return common + particle_inputs + point_vertex;
    case Source::sprite: return common + particle_inputs + sprite_vertex;
    case Source::quad: return common + particle_inputs + axes_inputs + quad_vertex;
    case Source::mesh: return common + particle_inputs + axes_inputs + mesh_vertex;
    case Source::ribbon: return common + ribbon_vertex;
    case Source::triangles: break;
    }
    return common + triangle_vertex;
}

} // namespace hibana::render
