#include "app/preview/linear_light.hpp"

#include <glm/gtc/color_space.hpp>

namespace hibana {
namespace {

// The inverse of how the renderer decodes a premultiplied texture, so that a bake looks the same when it is drawn in
// linear light.
constexpr const char* encode_fragment = R"glsl(
uniform sampler2D light;
out vec4 result;

vec3 to_srgb(vec3 c) { return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }
float from_srgb(float c) { return c < 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4); }

void main() {
    vec4 color = clamp(texelFetch(light, ivec2(gl_FragCoord.xy), 0), 0.0, 1.0);
    vec3 surface = to_srgb(color.rgb / max(color.a, 1e-6)) * color.a;
    vec3 glowing = to_srgb(max(color.rgb - color.a, 0.0) + from_srgb(color.a));
    result = vec4(mix(surface, glowing, step(color.a, color.rgb)), color.a);
}
)glsl";

Color decoded_color(const Color& color) {
    const glm::vec3 light = glm::convertSRGBToLinear(glm::vec3(color.r, color.g, color.b));
    return {light.r, light.g, light.b, color.a};
}

} // namespace

PreviewDesc in_linear_light(PreviewDesc preview) {
    preview.background = decoded_color(preview.background);
    preview.ground.color = decoded_color(preview.ground.color);
    return preview;
}

std::vector<SceneLine> in_linear_light(std::span<const SceneLine> lines) {
    std::vector<SceneLine> decoded(lines.begin(), lines.end());
    for (SceneLine& line : decoded) line.color = decoded_color(line.color);
    return decoded;
}

SrgbEncoder::SrgbEncoder() : program_(encode_fragment) {}

void SrgbEncoder::encode(const RenderTarget& light, RenderTarget& picture) const {
    picture.bind(light.width(), light.height());
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    program_.use();
    glBindTexture(GL_TEXTURE_2D, light.color());
    cover_viewport();
}

} // namespace hibana
