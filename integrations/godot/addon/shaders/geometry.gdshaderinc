// Builds each vertex in world space, as Hibana's render/vertex_shaders.cpp does. native/entries.cpp lays out `entries`.

const int QUAD = 0, MESH = 1, RIBBON = 2, TRIANGLE = 3;
const int STRETCHED = 1, GROUND = 2;
const int FACES_CAMERA = 0, FIXED = 1, FACES_ROUND_AXIS = 2;
const int CULL_BACK = 1;

uniform highp sampler2D entries : filter_nearest;
uniform int source;
uniform int stride;
uniform int geometry;
uniform int facing;
uniform int cull;
uniform bool size_in_pixels;
uniform vec4 corner_x;
uniform vec4 corner_y;
uniform mat4 corner_colors;
uniform float centre_v;

struct Eye {
	mat3 basis;
	vec4 position; // without perspective, the direction to it
	vec4 pixel_plane; // its dot product with a point is the size of a pixel there
};

struct Vertex {
	vec3 place;
	vec3 normal;
	vec4 uv; // u and v, each times a weight; then the weights
	vec4 color;
	vec3 look; // brightness, frame, erosion
	vec4 offsets;
	float coverage; // 0 hides it
	bool mirrored;
};

vec4 entry(int i) {
	int width = textureSize(entries, 0).x;
	return texelFetch(entries, ivec2(i % width, i / width), 0);
}

vec3 unit_or(vec3 v, vec3 fallback) { return dot(v, v) > 0.0 ? normalize(v) : fallback; }
vec3 seen_from(Eye eye, vec3 at) { return eye.position.xyz - at * eye.position.w; }
float pixel_at(Eye eye, vec3 at) { return max(abs(dot(eye.pixel_plane, vec4(at, 1.0))), 1e-20); }
float in_world(float size, float pixel) { return max(size_in_pixels ? size * pixel : size, 0.0); }

Vertex read_vertex(int at) {
	vec4 offsets = vec4(0.0);
	if (stride > 3) offsets = entry(at + 3);
	return Vertex(entry(at).xyz, vec3(0.0), vec4(1.0), entry(at + 1), entry(at + 2).xyz, offsets, 1.0, false);
}

// In world space, without the size.
mat3 particle_axes(Eye eye, int at) {
	float turn = entry(at + 2).w;
	mat3 axes = mat3(vec3(cos(turn), sin(turn), 0.0), vec3(-sin(turn), cos(turn), 0.0), vec3(0.0, 0.0, 1.0));
	if (stride == 7) axes = mat3(entry(at + 4).xyz, entry(at + 5).xyz, entry(at + 6).xyz);
	else if (geometry == GROUND) return mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, -1.0), vec3(0.0, 1.0, 0.0)) * axes;
	if (facing == FACES_CAMERA) return eye.basis * axes;
	if (facing != FACES_ROUND_AXIS) return axes;
	vec3 across = unit_or(cross(axes[1], seen_from(eye, entry(at).xyz)), eye.basis[0]);
	return mat3(across * axes[0].x, axes[1], unit_or(cross(across, axes[1]), eye.basis[2]) * axes[2].z);
}

// Slides the stretch along the line of sight until it lies in the sprite's plane.
mat3 stretched_axes(Eye eye, vec3 centre, vec3 stretch, float size) {
	vec3 sight = seen_from(eye, centre);
	// Beside the camera the depth nears 0, and the sprite would smear across the whole view.
	float depth = dot(sight, eye.basis[2]);
	depth = max(abs(depth), length(sight) / 4.0) * (depth < 0.0 ? -1.0 : 1.0);
	if (depth != 0.0) stretch -= sight * (dot(stretch, eye.basis[2]) / depth);
	vec3 seen = vec3((stretch * eye.basis).xy, 0.0), top = unit_or(seen, vec3(0.0, 1.0, 0.0));
	return eye.basis * mat3(vec3(top.y, -top.x, 0.0), top * (1.0 + length(seen) / size), vec3(0.0, 0.0, 1.0));
}

vec2 corner_at(int i) { return vec2(corner_x[i], corner_y[i]); }
float side_of(int a, int b) { return distance(corner_at(a), corner_at(b)); }

Vertex quad_vertex(Eye eye, int at, int corner) {
	Vertex v = read_vertex(at);
	float pixel = pixel_at(eye, v.place), size = in_world(entry(at).w, pixel);
	mat3 axes = particle_axes(eye, at);
	if (geometry == STRETCHED) axes = stretched_axes(eye, v.place, entry(at + 4).xyz, max(size, 1e-20));

	// Anything thinner than a pixel would flicker as it moved, so it is widened to one and dimmed to match.
	vec2 extent = vec2(max(max(side_of(0, 2), side_of(1, 3)), 1e-20), max(side_of(0, 1), side_of(2, 3)));
	vec2 covered = min(vec2(length(axes[0]), length(axes[1])) * extent * size / pixel, 1.0);
	vec2 middle = vec2(dot(corner_x, vec4(0.25)), dot(corner_y, vec4(0.25)));
	v.coverage = covered.x * covered.y;
	v.place += axes * vec3((middle + (corner_at(corner) - middle) / max(covered, 1e-20)) * size, 0.0);

	// Weighting by width keeps the texture from kinking at the diagonal of a tapered quad.
	vec2 uv = vec2(float(corner / 2), float(corner % 2));
	float weight = side_of(corner, corner ^ 2) / extent.x;
	v.uv = vec4(uv.x * weight, uv.y, weight, 1.0);
	v.color *= corner_colors[corner];
	v.normal = cross(axes[0], axes[1]);
	// One that faces the camera is lit as a ball.
	if (facing == FACES_CAMERA)
		v.normal = eye.basis[2] + (normalize(axes[0]) * (uv.x - 0.5) + normalize(axes[1]) * (0.5 - uv.y)) * 2.4;
	return v;
}

Vertex mesh_vertex(Eye eye, int at, vec3 position, vec3 normal, vec2 uv, vec4 color) {
	Vertex v = read_vertex(at);
	mat3 axes = particle_axes(eye, at);
	v.place += axes * position * in_world(entry(at).w, pixel_at(eye, v.place));
	v.normal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
	v.uv.xy = uv;
	v.color *= color;
	v.mirrored = determinant(axes) < 0.0;
	return v;
}

// An instance is the segment from its entry to the next.
Vertex ribbon_vertex(Eye eye, int first, int corner) {
	int at = first + corner / 2 * stride;
	Vertex v = read_vertex(at);
	vec3 side = entry(at + 4).xyz;
	float pixel = pixel_at(eye, v.place), wanted = in_world(entry(at).w, pixel) * length(side);
	float width = max(wanted, pixel), across = corner % 2 == 0 ? entry(at + 5).x : entry(at + 5).y;
	v.place += unit_or(side, side) * (centre_v - across) * width;
	v.normal = cross(entry(first + stride).xyz - entry(first).xyz, side);
	v.uv = vec4(entry(at + 2).w, across * width, 1.0, width);
	bool between_strips = entry(first + stride + 2).w == 0.0;
	v.coverage = between_strips ? 0.0 : max(wanted / width, 1e-10);
	return v;
}

Vertex triangle_vertex(Eye eye, int triangle, int corner) {
	ivec3 starts = ivec3(entry(triangle).xyz);
	int at = starts[corner];
	Vertex v = read_vertex(at);
	v.normal = unit_or(entry(at + 4).xyz, vec3(0.0));
	v.uv.xy = vec2(entry(at).w, entry(at + 2).w);
	if (cull != 0) {
		vec3 a = entry(starts.x).xyz;
		bool front = dot(cross(entry(starts.y).xyz - a, entry(starts.z).xyz - a), seen_from(eye, a)) > 0.0;
		v.coverage = float(front == (cull == CULL_BACK));
	}
	return v;
}

// All but a mesh's vertices hold their number in `position.x`.
Vertex build_vertex(Eye eye, int number, vec3 position, vec3 normal, vec2 uv, vec4 color) {
	int corner = int(position.x + 0.5);
	if (source == QUAD) return quad_vertex(eye, number * stride, corner);
	if (source == RIBBON) return ribbon_vertex(eye, number * stride, corner);
	if (source == TRIANGLE) return triangle_vertex(eye, number, corner);
	return mesh_vertex(eye, number * stride, position, normal, uv, color);
}
