#include "landscape.hpp"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace {

constexpr float cell_size = 52; // world units to one cell of noise
constexpr glm::vec3 far_corner{-149, 0, -100};
constexpr float spacing = 2;
constexpr int columns = 151;
constexpr int rows = 62;
constexpr size_t max_lights = 8;

constexpr const char* sky_fragment = R"glsl(
in float height;
out vec4 color;
void main() {
    float dusk = exp(-5.0 * max(height - 0.3, 0.0));
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) / 255.0;
    color = vec4(vec3(0.01, 0.02, 0.07) + dusk * vec3(0.10, 0.10, 0.22) + dusk * dusk * vec3(0.2, 0.06, 0.02) + dither, 1);
})glsl";

constexpr const char* land_vertex = R"glsl(
layout(location = 0) in vec3 corner;
uniform mat4 camera;
out vec3 place;
void main() {
    place = corner;
    gl_Position = camera * vec4(corner, 1);
})glsl";

constexpr const char* land_fragment = R"glsl(
in vec3 place;
uniform vec3 lights[16]; // position, colour, position, ...
uniform int light_count;
out vec4 color;
void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    vec3 light = vec3(0.04, 0.05, 0.10) + vec3(0.22, 0.27, 0.42) * pow(max(dot(normal, vec3(-0.75, 0.6, 0.28)), 0.0), 2.0);
    for (int i = 0; i < light_count; ++i) {
        vec3 way = lights[2 * i] - place;
        light += lights[2 * i + 1] * max(dot(normal, normalize(way)), 0.0) / (dot(way, way) + 12.0);
    }
    vec3 ground = mix(vec3(0.45, 0.62, 0.55), vec3(1.1), smoothstep(6.0, 10.0, place.y));
    float haze = 0.8 * smoothstep(10.0, -110.0, place.z);
    color = vec4(mix(ground * light, vec3(0.13, 0.11, 0.24), haze), 1);
})glsl";

// Gentle where the game is played, and mountains behind.
float shape_height(float noise, float z) { return noise * (1.6f + 15 * glm::smoothstep(0.0f, 80.0f, -z)); }

} // namespace

Landscape::Landscape() : sky_(flat_vertex_shader, sky_fragment), land_(land_vertex, land_fragment) {
    sky_.set_triangles(whole_window);
}

void Landscape::rebuild(const hibana::Effect& valley, hibana::Scene& scene) {
    field_ = hibana::Field(valley, "terrain");

    // A grid is much faster to sample than as many single points.
    hibana_grid grid = field_.grid(columns, rows);
    grid.origin[0] = far_corner.x / cell_size;
    grid.origin[1] = far_corner.z / cell_size;
    grid.extent[0] = columns * spacing / cell_size;
    grid.extent[1] = rows * spacing / cell_size;
    std::vector<float> heights(size_t{columns} * rows);
    field_.sample(grid, heights.data(), heights.size());
    for (int i = 0; i < columns * rows; ++i)
        heights[i] = shape_height(heights[i], far_corner.z + spacing * float(int{i / columns}));

    hibana_collider ground = hibana::default_collider();
    ground.shape = HIBANA_COLLIDER_HEIGHT_FIELD;
    ground.size[0] = (columns - 1) * spacing;
    ground.size[2] = (rows - 1) * spacing;
    ground.heights = heights.data();
    ground.columns = columns;
    ground.rows = rows;
    scene.remove(collider_);
    collider_ = scene.add(ground, glm::translate(glm::mat4(1), far_corner));

    const auto corner = [&](int column, int row) {
        return far_corner +
               glm::vec3(float(column) * spacing, heights[size_t{columns} * row + column], float(row) * spacing);
    };
    std::vector<glm::vec3> corners;
    for (int row = rows - 1; row > 0; --row) // nearest first, so that hidden land is not shaded
        for (int column = 1; column < columns; ++column)
            corners.insert(corners.end(), {corner(column - 1, row - 1), corner(column - 1, row), corner(column, row),
                                           corner(column - 1, row - 1), corner(column, row), corner(column, row - 1)});
    land_.set_triangles(corners);
}

float Landscape::height_at(float x, float z) const {
    return shape_height(field_.sample({x / cell_size, z / cell_size, 0}), z);
}

void Landscape::draw(const Camera& camera, std::span<const Light> lights) const {
    glDisable(GL_DEPTH_TEST);
    sky_.draw();

    lights = lights.last(std::min(lights.size(), max_lights));
    const auto count = static_cast<GLsizei>(lights.size());
    const glm::mat4 matrix = camera.projection * camera.view;
    glUniformMatrix4fv(land_.uniform("camera"), 1, GL_FALSE, &matrix[0].x);
    glUniform1i(land_.uniform("light_count"), count);
    if (count > 0) glUniform3fv(land_.uniform("lights"), 2 * count, &lights.front().position.x);
    glEnable(GL_DEPTH_TEST);
    land_.draw();
}
