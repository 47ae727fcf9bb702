// The picture is drawn straight into 8 bits, as a game would, so that the two agree exactly. Bloom
// needs light above 1, so it gets a second, small drawing of the effect in floating point.
#include "app/scene/scene_renderer.hpp"

#include "app/scene/bloom.hpp"
#include "app/scene/stage.hpp"
#include "core/base/ramp.hpp"
#include "core/draw/camera.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace hibana {
namespace {

// Of the drawing that bloom is taken from. Being fixed, it gives the same glow at every picture size.
constexpr int light_height = 256;
constexpr int widest_light = 2048;

constexpr const char* heat_fragment = R"glsl(
uniform sampler2D layers;
uniform vec4 colors[65];
out vec4 result;
void main() { result = colors[min(int(texelFetch(layers, ivec2(gl_FragCoord.xy), 0).r * 255.0 + 0.5), 64)]; }
)glsl";
static_assert(overdraw_limit == 64, "heat_fragment holds this number");

struct Canvas {
    explicit Canvas(GLenum format) : target(format, GL_DEPTH_COMPONENT24) {}

    RenderTarget target;
    RenderTarget ground_depth{GL_NONE, GL_DEPTH_COMPONENT24}; // a copy, for soft edges to read
};

// One drawing of the ground and the effect.
struct Pass {
    int width, height;
    bool stage_visible;
    bool overdraw;
    float pixel_scale;
};

bool has_soft_edges(const DrawList& list) {
    for (uint32_t i = 0; i < list.size(); ++i)
        if (list[i].soft_distance > 0) return true;
    return false;
}

GLuint copy_depth(Canvas& canvas) {
    const int width = canvas.target.width(), height = canvas.target.height();
    canvas.ground_depth.bind(width, height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas.target.framebuffer());
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    canvas.target.bind(width, height);
    return canvas.ground_depth.depth();
}

void reset_state() {
    glUseProgram(0);
    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, 0);
    for (const GLenum name : {GL_BLEND, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_DITHER}) glDisable(name);
    glBlendEquation(GL_FUNC_ADD);
    glDepthMask(GL_TRUE);
}

} // namespace

Color overdraw_color(int layers) {
    static const GradientRamp ramp(Gradient{{{0, {0, 0, 0, 1}},
                                             {1.0f / overdraw_limit, {0.08f, 0.14f, 0.45f, 1}},
                                             {4.0f / overdraw_limit, {0.05f, 0.5f, 0.7f, 1}},
                                             {8.0f / overdraw_limit, {0.15f, 0.72f, 0.3f, 1}},
                                             {16.0f / overdraw_limit, {0.95f, 0.85f, 0.15f, 1}},
                                             {32.0f / overdraw_limit, {0.92f, 0.2f, 0.12f, 1}},
                                             {1, {1, 1, 1, 1}}}});
    return ramp.at(float(layers) / overdraw_limit);
}

struct SceneRenderer::Parts {
    explicit Parts(hibana_gl_loader loader) : renderer(loader) {
        if (!renderer) throw std::runtime_error(renderer.error());
        glGenVertexArrays(1, &no_vertices);
    }
    ~Parts() { glDeleteVertexArrays(1, &no_vertices); }

    void draw(const Instance& instance, const PreviewDesc& preview, const SceneOptions& options);
    void draw_pass(Canvas& canvas, const Pass& pass, const PreviewDesc& preview, const SceneOptions& options);
    void draw_heat_map(RenderTarget& picture);

    GlRenderer renderer;
    DrawList list;
    Stage stage;
    std::optional<Bloom> bloom;
    std::optional<GlProgram> heat_map;
    GLuint no_vertices = 0;
    std::map<int, Canvas> pictures;
    Canvas light{GL_RGBA16F};
    Canvas layers{GL_R8};

    glm::mat4 view{1};
    glm::mat4 projection{1};
    hibana_gl_stats stats{};
    std::string error;
};

void SceneRenderer::Parts::draw(const Instance& instance, const PreviewDesc& preview, const SceneOptions& options) {
    Canvas& picture = pictures.try_emplace(options.slot, GL_RGBA8).first->second;
    picture.target.bind(options.width, options.height);

    const float aspect = float(options.width) / float(options.height);
    view = options.view.value_or(view_matrix(preview.camera));
    projection = options.projection.value_or(projection_matrix(preview.camera, aspect));
    const hibana_instance* handle = instance.get();
    if (const hibana_status status = list.build(&handle, instance ? 1 : 0, &view))
        error = hibana_status_message(status);

    const Pass pass{options.width, options.height, !options.transparent && !options.overdraw, options.overdraw,
                    options.pixel_scale};
    draw_pass(options.overdraw ? layers : picture, pass, preview, options);
    stats = renderer.stats();

    if (options.overdraw) {
        draw_heat_map(picture.target);
    } else if (preview.bloom.strength > 0 && list.size() > 0) {
        const int width = int(std::clamp<float>(light_height * aspect, 1, widest_light));
        const float scale = options.pixel_scale * light_height / float(options.height);
        draw_pass(light, {width, light_height, false, false, scale}, preview, options);
        if (!bloom) bloom.emplace();
        bloom->add(light.target, preview.bloom, picture.target);
    }
}

void SceneRenderer::Parts::draw_pass(Canvas& canvas, const Pass& pass, const PreviewDesc& preview,
                                     const SceneOptions& options) {
    canvas.target.bind(pass.width, pass.height);
    if (pass.stage_visible) glClearColor(preview.background.r, preview.background.g, preview.background.b, 1);
    else glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    hibana_gl_options drawing = default_gl_options();
    drawing.pixel_scale = pass.pixel_scale;
    drawing.force_quads = options.force_quads;
    drawing.overdraw = pass.overdraw;

    glBindVertexArray(no_vertices);
    if (preview.ground.show) {
        stage.draw_ground(preview, projection * view, pass.stage_visible);
        if (has_soft_edges(list)) drawing.scene_depth = copy_depth(canvas);
    }
    if (pass.stage_visible) stage.draw_lines(options.lines, projection * view);
    if (renderer.draw(list, view, projection, &drawing)) error = renderer.error();
    glBindVertexArray(no_vertices);
}

void SceneRenderer::Parts::draw_heat_map(RenderTarget& picture) {
    Color colors[overdraw_limit + 1];
    for (int count = 0; count <= overdraw_limit; ++count) colors[count] = overdraw_color(count);
    if (!heat_map) heat_map.emplace(heat_fragment);
    heat_map->use();
    glUniform4fv((*heat_map)["colors"], overdraw_limit + 1, &colors[0].r);
    picture.bind(picture.width(), picture.height());
    glBindTexture(GL_TEXTURE_2D, layers.target.color());
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    cover_viewport();
}

SceneRenderer::SceneRenderer(hibana_gl_loader loader) : parts_(std::make_unique<Parts>(loader)) {}
SceneRenderer::~SceneRenderer() = default;

std::string SceneRenderer::draw(const Instance& instance, const PreviewDesc& preview, const SceneOptions& options) {
    const KeepTarget keep;
    parts_->error.clear();
    reset_state();
    try {
        parts_->draw(instance, preview, options);
    } catch (const std::runtime_error& error) {
        parts_->error = error.what();
    }
    reset_state();
    return parts_->error;
}

uint32_t SceneRenderer::texture(int slot) const {
    const auto found = parts_->pictures.find(slot);
    return found == parts_->pictures.end() ? 0 : found->second.target.color();
}

Image SceneRenderer::read(int slot) const {
    const auto found = parts_->pictures.find(slot);
    return found == parts_->pictures.end() ? Image{} : found->second.target.read();
}

hibana_gl_stats SceneRenderer::stats() const { return parts_->stats; }

} // namespace hibana
