#include "app/preview/bloom.hpp"

#include <algorithm>

namespace hibana {
namespace {

constexpr int level_count = 5;

constexpr const char* shrink_fragment = R"glsl(
uniform sampler2D source;
uniform float threshold;
in vec2 uv;
out vec4 result;

// What exceeds the threshold, in its own hue. The cap keeps one very hot pixel from flashing.
vec3 excess(vec2 offset) {
    vec3 light = min(texture(source, uv + offset / vec2(textureSize(source, 0))).rgb, 8.0);
    float peak = max(max(light.r, light.g), max(light.b, 1e-4));
    return light * max(peak - threshold, 0.0) / peak;
}
void main() {
    result = vec4(excess(vec2(-0.75, -0.75)) + excess(vec2(0.75, -0.75)) + excess(vec2(-0.75, 0.75)) +
                  excess(vec2(0.75, 0.75)), 0.0) / 4.0;
}
)glsl";

constexpr const char* spread_fragment = R"glsl(
uniform sampler2D source;
uniform float gain;
uniform float reach; // texels
in vec2 uv;
out vec4 result;

vec3 tap(float x, float y) { return texture(source, uv + vec2(x, y) * reach / vec2(textureSize(source, 0))).rgb; }
void main() {
    vec3 sum = tap(0.0, 0.0);
    if (reach > 0.0) sum = (sum + tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) / 5.0;
    result = vec4(sum * gain, 0.0);
}
)glsl";

void filter(const RenderTarget& source, RenderTarget& target, int width, int height) {
    target.bind(width, height);
    glBindTexture(GL_TEXTURE_2D, source.color());
    cover_viewport();
}

} // namespace

Bloom::Bloom() : shrink_(shrink_fragment), spread_(spread_fragment) {
    for (int i = 0; i < level_count; ++i) levels_.emplace_back(GL_RGBA16F, GL_NONE);
}

void Bloom::add(const RenderTarget& light, const BloomDesc& settings, RenderTarget& picture) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    shrink_.use();
    const RenderTarget* source = &light;
    for (RenderTarget& level : levels_) {
        glUniform1f(shrink_["threshold"], source == &light ? settings.threshold : 0);
        filter(*source, level, std::max(source->width() / 2, 1), std::max(source->height() / 2, 1));
        source = &level;
    }

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    spread_.use();
    glUniform1f(spread_["gain"], 1);
    glUniform1f(spread_["reach"], 0.75f);
    for (size_t i = levels_.size() - 1; i > 0; --i)
        filter(levels_[i], levels_[i - 1], levels_[i - 1].width(), levels_[i - 1].height());
    glUniform1f(spread_["gain"], settings.strength / level_count);
    glUniform1f(spread_["reach"], 0);
    filter(levels_.front(), picture, picture.width(), picture.height());
}

} // namespace hibana
