#include "app/preview/stage.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace hibana {
namespace {

// The ground has melted into the background this many camera distances from the target.
constexpr float ground_reach = 4;

constexpr const char* ground_vertex = R"glsl(
uniform mat4 view_projection;
uniform vec4 area; // centre, half width
out vec2 from_centre;
void main() {
    from_centre = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0;
    gl_Position = view_projection * vec4(area.xyz + vec3(from_centre.x, 0.0, from_centre.y) * area.w, 1.0);
}
)glsl";

constexpr const char* ground_fragment = R"glsl(
uniform vec4 color;
in vec2 from_centre;
out vec4 result;
void main() { result = vec4(color.rgb, 1.0) * color.a * (1.0 - smoothstep(0.2, 1.0, length(from_centre))); }
)glsl";

constexpr const char* line_vertex = R"glsl(
uniform mat4 view_projection;
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;
flat out vec4 premultiplied;
void main() {
    gl_Position = view_projection * vec4(gl_VertexID == 0 ? from : to, 1.0);
    premultiplied = vec4(color.rgb, 1.0) * color.a;
}
)glsl";

constexpr const char* line_fragment = R"glsl(
flat in vec4 premultiplied;
out vec4 result;
void main() { result = premultiplied; }
)glsl";

void blend_over() {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
}

} // namespace

Stage::Stage() : ground_(ground_vertex, ground_fragment), lines_(line_vertex, line_fragment) {
    glGenVertexArrays(1, &line_array_);
    glGenBuffers(1, &line_buffer_);
    glBindVertexArray(line_array_);
    glBindBuffer(GL_ARRAY_BUFFER, line_buffer_);
    const size_t offsets[] = {offsetof(SceneLine, from), offsetof(SceneLine, to), offsetof(SceneLine, color)};
    for (GLuint attribute = 0; attribute < 3; ++attribute) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribPointer(attribute, attribute == 2 ? 4 : 3, GL_FLOAT, GL_FALSE, sizeof(SceneLine),
                              reinterpret_cast<const void*>(offsets[attribute]));
        glVertexAttribDivisor(attribute, 1);
    }
    glBindVertexArray(0);
}

Stage::~Stage() {
    glDeleteBuffers(1, &line_buffer_);
    glDeleteVertexArrays(1, &line_array_);
}

void Stage::draw_ground(const PreviewDesc& preview, const glm::mat4& view_projection, bool visible) const {
    const CameraDesc& camera = preview.camera;
    const GroundDesc& ground = preview.ground;
    const glm::vec3 centre(camera.target.x, ground.height, camera.target.z);
    const float seen = camera.projection == Projection::orthographic ? camera.height : 0;

    ground_.use();
    glUniformMatrix4fv(ground_["view_projection"], 1, GL_FALSE, &view_projection[0].x);
    glUniform4f(ground_["area"], centre.x, centre.y, centre.z,
                ground_reach * std::max(glm::distance(camera.position, centre), seen));
    glUniform4f(ground_["color"], ground.color.r, ground.color.g, ground.color.b, visible ? ground.color.a : 0);
    blend_over();
    glEnable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4); // lines that lie on it stay in view
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CULL_FACE);
}

void Stage::draw_lines(std::span<const SceneLine> lines, const glm::mat4& view_projection) const {
    if (lines.empty()) return;
    lines_.use();
    glUniformMatrix4fv(lines_["view_projection"], 1, GL_FALSE, &view_projection[0].x);
    glBindVertexArray(line_array_);
    glBindBuffer(GL_ARRAY_BUFFER, line_buffer_);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(lines.size_bytes()), lines.data(), GL_STREAM_DRAW);
    blend_over();
    glDepthMask(GL_FALSE);
    glDrawArraysInstanced(GL_LINES, 0, 2, GLsizei(lines.size()));
    glDepthMask(GL_TRUE);
}

} // namespace hibana
