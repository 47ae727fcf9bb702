#include "lettering.hpp"

#include <stb_easy_font.h>

#include <vector>

namespace {

constexpr const char* fragment_shader = R"glsl(
out vec4 color;
void main() { color = vec4(0.86, 0.87, 0.95, 1); })glsl";

struct FontVertex {
    float x, y, z;
    unsigned char color[4];
};

} // namespace

Lettering::Lettering() : letters_(flat_vertex_shader, fragment_shader) {}

void Lettering::draw(std::string text, float down, float scale, float aspect) {
    constexpr size_t most_vertices_in_a_letter = 64;
    std::vector<FontVertex> quads(text.size() * most_vertices_in_a_letter);
    stb_easy_font_spacing(0.5f);
    const int count = stb_easy_font_print(-float(stb_easy_font_width(text.data())) / 2, 0, text.data(), nullptr,
                                          quads.data(), int(quads.size() * sizeof(FontVertex)));
    const float dot = scale / 270; // whole pixels at heights of 540 and 1080
    std::vector<glm::vec3> corners;
    for (int quad = 0; quad < count; ++quad)
        for (const int corner : {0, 1, 2, 0, 2, 3}) {
            const FontVertex& vertex = quads[4 * quad + corner];
            corners.emplace_back(vertex.x * dot / aspect, 1 - 2 * down - vertex.y * dot, 0);
        }
    letters_.set_triangles(corners);
    glDisable(GL_DEPTH_TEST);
    letters_.draw();
}
