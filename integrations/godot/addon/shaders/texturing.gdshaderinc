// A material's textures, as in Hibana's render/fragment_shader.cpp. All are premultiplied, and in sRGB.

#if NEAREST
#define FILTER filter_nearest
#else
#define FILTER filter_linear_mipmap
#endif
#if REPEATS
uniform sampler2D color_map : FILTER, repeat_enable;
#else
uniform sampler2D color_map : FILTER, repeat_disable;
#endif
uniform sampler2D erosion_map : FILTER, repeat_disable;
uniform sampler2D second_map : FILTER, repeat_enable;
uniform sampler2D gradient_map : FILTER, repeat_disable;
uniform bool has_erosion_map;
uniform bool has_second_map;
uniform bool has_gradient_map;

const int REPEAT = 1, MIRROR = 2;

uniform vec3 grid; // columns, rows, frames
uniform int first_frame;
uniform vec4 uv_rect;
uniform vec2 uv_tiling;
uniform bool uv_swap;
uniform int wrap;
uniform vec2 second_tiling;
uniform float mask;
uniform float distortion;
uniform float hue_shift;
uniform float erosion_softness;

// The top left corners of this frame and the next, in cells.
vec4 cells_at(float frame) {
	ivec2 shown = (ivec2(int(max(frame, 0.0))) + ivec2(0, 1)) % int(grid.z) + ivec2(first_frame);
	return vec4(vec2(shown % int(grid.x)), vec2(shown / int(grid.x))).xzyw;
}

vec2 wrapped(vec2 uv) {
	if (wrap == MIRROR) return 1.0 - abs(mod(uv, 2.0) - 1.0);
	return wrap == REPEAT ? fract(uv) : uv;
}

// Keeps the filter inside the cell at whichever mip level is read, so that neighbours do not bleed in.
vec4 cell_texel(vec2 uv, vec4 cells, float frame_mix) {
	vec2 share = uv_rect.zw / grid.xy, size = abs(vec2(textureSize(color_map, 0)) * share);
	float level = log2(max(length(dFdx(uv) * size), length(dFdy(uv) * size)));
	level = clamp(level, 0.0, NEAREST == 1 ? 0.0 : max(floor(log2(min(size.x, size.y))), 0.0));
	vec2 margin = min(exp2(ceil(level)) * 0.5 / size, 0.5);
	uv = clamp(wrapped(uv), margin, 1.0 - margin);
	vec4 texel = textureLod(color_map, uv_rect.xy + (cells.xy + uv) * share, level);
	if (frame_mix > 0.0) texel = mix(texel, textureLod(color_map, uv_rect.xy + (cells.zw + uv) * share, level), frame_mix);
	return texel;
}

// Keeps the greatest and the least channel, and so leaves greys as they are.
vec3 with_hue_turned(vec3 color, float turns) {
	float most = max(color.r, max(color.g, color.b)), chroma = most - min(color.r, min(color.g, color.b));
	vec3 lean = (color.gbr - color.brg) / max(chroma, 1e-10);
	float sixths = most == color.r ? lean.x : (most == color.g ? lean.y + 2.0 : lean.z + 4.0);
	vec3 k = mod(vec3(5.0, 3.0, 1.0) + sixths + 6.0 * turns, 6.0);
	return most - chroma * clamp(min(k, 4.0 - k), 0.0, 1.0);
}

// `flow` is the way that the second texture pushes.
vec4 material_texel(vec2 own, vec4 offsets, vec4 cells, float frame_mix, out vec2 flow) {
	vec2 uv = own * uv_tiling + offsets.xy;
	if (uv_swap) uv = uv.yx;
	vec4 second = vec4(1.0);
	flow = vec2(0.0);
	if (has_second_map) {
		second = texture(second_map, own * second_tiling + offsets.zw);
		flow = second.rg * 2.0 - second.a;
	}
	uv += flow * distortion;

	vec4 texel;
	if (wrap != MIRROR && grid.xy == vec2(1.0) && uv_rect == vec4(0.0, 0.0, 1.0, 1.0)) texel = texture(color_map, uv);
	else texel = cell_texel(uv, cells, frame_mix);
	texel *= mix(1.0, second.r, mask);
	if (has_gradient_map) {
		float level = (texel.r + texel.g + texel.b) / 3.0;
		texel = textureLod(gradient_map, vec2((level * 255.0 + 0.5) / 256.0, 0.5), 0.0) * texel.a;
	}
	if (hue_shift != 0.0) texel.rgb = with_hue_turned(texel.rgb, hue_shift);
	return texel;
}

float left_by_erosion(vec2 own, float erosion) {
	if (!has_erosion_map) return 1.0;
	return clamp((texture(erosion_map, own).r - erosion * (1.0 + erosion_softness)) / erosion_softness + 1.0, 0.0, 1.0);
}

vec3 from_srgb(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }

// Colour up to alpha is a surface's, which is decoded without its coverage. Any more is light that it gives off.
vec3 from_premultiplied_srgb(vec4 color) {
	vec3 surface = min(color.rgb, color.a);
	return from_srgb(surface / max(color.a, 1e-6)) * color.a + from_srgb(color.rgb) - from_srgb(surface);
}
