// The body of every batch's shader, for 3D and for a canvas. batch.gd puts the render modes and switches before it.

#define OPAQUE 0
#define ADDITIVE 2
#define PREMULTIPLIED 3
#define MULTIPLY 4
#define SUBTRACT 5
#define HAZE 6

#include "geometry.gdshaderinc"
#include "texturing.gdshaderinc"

uniform float alpha_cutoff;
uniform float edge_fade;
uniform float face_fade;
uniform float lighting;
uniform float soft_distance;
uniform float haze;
uniform bool haze_normal_map;
#if CANVAS
uniform vec2 canvas_scale; // the canvas's and the screen's pixels in a unit
#endif
#if SOFT
uniform highp sampler2D scene_depth : hint_depth_texture, filter_nearest;
#endif
#if BLEND == HAZE
uniform sampler2D scene_color : hint_screen_texture, filter_linear, repeat_disable;
#endif

varying vec4 weighted_uv;
varying vec4 tint;
varying vec4 uv_offsets;
varying vec4 normal_erosion;
varying vec3 sight;
varying flat vec4 shown_cells;
varying flat vec2 mix_mirrored;

bool is_ball() { return source == QUAD && facing == FACES_CAMERA; }

// Light reaches round a ball of smoke, and not round a solid.
float lit_share(vec3 normal, vec3 towards) {
	float reach = is_ball() ? 0.5 : 0.0;
	return max(dot(normal, towards) + reach, 0.0) / (1.0 + reach);
}

// Compatibility decodes a colour from sRGB with a cubic and encodes it with a power, which crushes dark ones. Newton's
// method finds the colour that comes out as `wanted`.
vec3 before_round_trip(vec3 wanted) {
	const vec3 K = vec3(0.305306011, 0.682171111, 0.012522878);
	vec3 light = pow((wanted + 0.055) / 1.055, vec3(2.4)), c = wanted + 0.03;
	for (int i = 0; i < 2; i++) c -= (c * (c * (c * K.x + K.y) + K.z) - light) / (c * (c * 3.0 * K.x + 2.0 * K.y) + K.z);
	return c * step(0.5 / 255.0, wanted);
}

void vertex() {
#if CANVAS
	Eye eye = Eye(mat3(1.0), vec4(0.0, 0.0, 1.0, 0.0), vec4(0.0, 0.0, 0.0, 1.0 / canvas_scale.y));
	Vertex v = build_vertex(eye, INSTANCE_ID, vec3(VERTEX, 0.0), vec3(0.0), UV, COLOR);
	VERTEX = v.coverage > 0.0 ? vec2(v.place.x, -v.place.y) * canvas_scale.x : vec2(0.0);
	v.color.rgb *= COLOR.rgb; // the node's modulate
	v.coverage *= COLOR.a;
#else
	bool perspective = PROJECTION_MATRIX[2][3] != 0.0;
	vec4 w_row = transpose(PROJECTION_MATRIX * VIEW_MATRIX)[3];
	Eye eye = Eye(mat3(INV_VIEW_MATRIX), perspective ? INV_VIEW_MATRIX[3] : INV_VIEW_MATRIX[2],
			w_row * 2.0 / abs(PROJECTION_MATRIX[1][1] * VIEWPORT_SIZE.y));
	Vertex v = build_vertex(eye, INSTANCE_ID, VERTEX, NORMAL, UV, COLOR);
	// Godot has no polygon offset, which what lies exactly on the ground needs.
	vec3 lift = facing == FIXED && source != MESH ? seen_from(eye, v.place) * (perspective ? 2e-4 : 2e-3) : vec3(0.0);
	VERTEX = v.coverage > 0.0 ? (VIEW_MATRIX * vec4(v.place + lift, 1.0)).xyz : vec3(0.0);
	NORMAL = mat3(VIEW_MATRIX) * unit_or(v.normal, eye.basis[2]);
#endif

	vec4 color = v.color;
#if LINEAR
	color.rgb = BLEND == PREMULTIPLIED ? from_premultiplied_srgb(color) : from_srgb(color.rgb);
#endif
	color.rgb *= v.look.x * (BLEND == PREMULTIPLIED ? v.coverage : 1.0);
	color.a *= BLEND == OPAQUE ? 1.0 : v.coverage;
	tint = color;
	weighted_uv = v.uv;
	uv_offsets = v.offsets;
	normal_erosion = vec4(v.normal, v.look.z);
	sight = seen_from(eye, v.place);
	shown_cells = cells_at(v.look.y);
	mix_mirrored = vec2(fract(v.look.y), float(v.mirrored));
}

void fragment() {
	vec2 own = weighted_uv.xy / max(weighted_uv.zw, 1e-10), flow;
	vec4 texel = material_texel(own, uv_offsets, shown_cells, mix_mirrored.x, flow);
#if LINEAR
	texel.rgb = from_premultiplied_srgb(texel);
#endif
	vec4 result = texel * vec4(tint.rgb * (BLEND == OPAQUE || BLEND == PREMULTIPLIED ? 1.0 : tint.a), tint.a);
	result *= left_by_erosion(own, normal_erosion.w);
#if DISCARDS
#if !CANVAS
	// Godot's front is clockwise, and Hibana's anticlockwise.
	if (source == MESH && cull != 0 && (FRONT_FACING == (mix_mirrored.y > 0.0)) != (cull == CULL_BACK)) discard;
#endif
	if (result.a < alpha_cutoff) discard;
	// What is left of a solid has its full colour up to the edge.
	if (BLEND == OPAQUE && alpha_cutoff > 0.0) result.rgb *= tint.a / max(result.a, 1e-6);
#endif

	vec3 towards_eye = unit_or(sight, vec3(0.0, 0.0, 1.0)), normal = unit_or(normal_erosion.xyz, towards_eye);
	float face_on = dot(normal, towards_eye);
	if (face_on < 0.0 && !is_ball()) normal = -normal;
	face_on = abs(face_on);
	if (edge_fade + face_fade > 0.0)
		result *= smoothstep(0.0, max(edge_fade, 1e-6), face_on) * mix(1.0, (1.0 - face_on) * (1.0 - face_on), face_fade);
#if !SCENE_LIGHTS
	// The light that Hibana previews with.
	result.rgb *= mix(1.0, 0.35 + 0.8 * lit_share(normal, normalize(vec3(0.4, 0.8, 0.45))), lighting);
#endif
#if SOFT
	float depth = textureLod(scene_depth, SCREEN_UV, 0.0).r;
	vec4 behind = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, LINEAR == 1 ? depth : depth * 2.0 - 1.0, 1.0);
	result *= min(abs(behind.z / behind.w - VERTEX.z) / soft_distance, 1.0);
#endif

#if BLEND == HAZE
#if CANVAS
	vec2 push = normal.xy, unit_on_screen = vec2(1.0, -1.0) * canvas_scale.y * SCREEN_PIXEL_SIZE;
#else
	vec2 push = (mat3(VIEW_MATRIX) * normal).xy;
	vec2 unit_on_screen = vec2(PROJECTION_MATRIX[0][0], PROJECTION_MATRIX[1][1]) * 0.5 / (PROJECTION_MATRIX * vec4(VERTEX, 1.0)).w;
#endif
	if (has_second_map) push = flow;
	if (haze_normal_map) push = texel.rg / max(texel.a, 1e-6) * 2.0 - 1.0;
	vec3 displaced = textureLod(scene_color, SCREEN_UV + push * haze * result.a * unit_on_screen, 0.0).rgb;
	result = vec4(displaced * mix(vec3(1.0), tint.rgb, result.a), 1.0) * min(result.a * 8.0, 1.0);
#elif BLEND == ADDITIVE
	result.a = 0.0;
#elif BLEND == MULTIPLY
	result = vec4(min(result.rgb + 1.0 - result.a, 1.0), 1.0);
#elif BLEND == OPAQUE || BLEND == SUBTRACT
	result.a = 1.0;
#endif

#if CANVAS
	COLOR = result;
#else
#if !LINEAR
	result.rgb = min(result.rgb, 1.0);
#endif
#if !PREMULTIPLIES
	if (BLEND == ADDITIVE || BLEND == SUBTRACT) result.a = min(max(result.r, max(result.g, result.b)), 1.0);
	result.rgb /= max(result.a, 1e-5);
#endif
	ALBEDO = LINEAR == 1 || SCENE_LIGHTS == 1 ? result.rgb : before_round_trip(result.rgb);
#if SCENE_LIGHTS
	EMISSION = ALBEDO * (1.0 - lighting);
	ALBEDO *= lighting;
	NORMAL = mat3(VIEW_MATRIX) * normal;
	SPECULAR = 0.0;
#endif
#if !SOLID
	ALPHA = result.a;
#endif
#endif
}

#if SCENE_LIGHTS
void light() {
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * ATTENUATION * lit_share(NORMAL, LIGHT);
}
#endif
