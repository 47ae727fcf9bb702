// The effect is drawn into a transparent 8-bit layer, which is then laid over the stage: a transparent
// export is that very layer, so the two agree on any background. Bloom needs light above 1, and gets
// a second, small drawing of the effect in floating point. A preview in linear light is drawn in floating point
// throughout, and encoded at the end.
#include "app/preview/scene_renderer.hpp"

#include "app/preview/bloom.hpp"
#include "app/preview/linear_light.hpp"
#include "app/preview/pixel_grid.hpp"
#include "app/preview/stage.hpp"
#include "core/base/ramp.hpp"
#include "core/draw/camera.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

namespace hibana {
namespace {

// Of the drawing that bloom is taken from. Being fixed, it gives the same glow at every picture size.
constexpr int light_height = 256;
constexpr int widest_light = 2048;

constexpr const char* copy_fragment = R"glsl(
uniform sampler2D layer;
out vec4 result;
void main() { result = texelFetch(layer, ivec2(gl_FragCoord.xy), 0); }
)glsl";

constexpr const char* enlarge_fragment = R"glsl(
uniform sampler2D cells;
uniform vec3 grid; // the first cell's corner, and a cell's side
out vec4 result;
void main() { result = texelFetch(cells, min(ivec2((gl_FragCoord.xy - grid.xy) / grid.z), textureSize(cells, 0) - 1), 0); }
)glsl";

constexpr const char* heat_fragment = R"glsl(
uniform sampler2D layers;
uniform vec4 colors[65];
out vec4 result;
void main() { result = colors[min(int(texelFetch(layers, ivec2(gl_FragCoord.xy), 0).r * 255.0 + 0.5), 64)]; }
)glsl";
static_assert(overdraw_limit == 64, "heat_fragment holds this number");

struct Canvas {
    explicit Canvas(GLenum format) : target(format, GL_DEPTH_COMPONENT24), behind_haze(format, GL_NONE) {}

    RenderTarget target;
    RenderTarget ground_depth{GL_NONE, GL_DEPTH_COMPONENT24}; // a copy, for soft edges to read
    RenderTarget behind_haze;
};

template <class Test>
bool any_batch(const DrawList& list, const Test& test) {
    for (uint32_t i = 0; i < list.size(); ++i)
        if (test(list[i])) return true;
    return false;
}

bool is_soft(const hibana_batch& batch) { return batch.soft_distance > 0; }
bool is_haze(const hibana_batch& batch) { return batch.blend == HIBANA_BLEND_HAZE; }

// A layer could darken the stage, but neither tint nor displace it.
bool needs_stage(const hibana_batch& batch) {
    return batch.blend == HIBANA_BLEND_MULTIPLY || batch.blend == HIBANA_BLEND_SUBTRACT || is_haze(batch);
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
    void draw_picture(Canvas& picture, const Instance& instance, const PreviewDesc& preview,
                      const SceneOptions& options);
    void draw_blended(Canvas& picture, const PreviewDesc& preview, const SceneOptions& options);
    void draw_stage(Canvas& canvas, int width, int height, const PreviewDesc& preview, bool visible);
    void draw_effect(Canvas& canvas, const PreviewDesc& preview, const SceneOptions& options, float pixel_scale);
    void cover_with_layer(RenderTarget& picture) const;
    void lay_over(RenderTarget& picture) const;
    void draw_heat_map(RenderTarget& picture);

    GlRenderer renderer;
    DrawList list;
    Stage stage;
    GlProgram copy{copy_fragment};
    std::optional<Bloom> bloom;
    std::optional<GlProgram> heat_map;
    std::optional<GlProgram> enlarge;
    std::optional<SrgbEncoder> encoder;
    GLuint no_vertices = 0;
    std::map<int, Canvas> pictures;
    Canvas light{GL_RGBA16F};
    Canvas linear{GL_RGBA16F};
    Canvas layer{GL_RGBA8};
    Canvas cells{GL_RGBA8}; // of the pixel grid

    glm::mat4 view{1};
    glm::mat4 projection{1};
    hibana_gl_stats stats{};
    std::string error;
};

void SceneRenderer::Parts::draw(const Instance& instance, const PreviewDesc& preview, const SceneOptions& options) {
    Canvas& picture = pictures.try_emplace(options.slot, GL_RGBA8).first->second;
    view = options.view.value_or(view_matrix(preview.camera));
    projection =
        options.projection.value_or(projection_matrix(preview.camera, float(options.width) / float(options.height)));
    const PixelGrid grid = pixel_grid(preview, view, projection, {options.width, options.height});
    if (!grid.shows()) return draw_picture(picture, instance, preview, options);

    SceneOptions coarse = options;
    coarse.width = grid.cells.x;
    coarse.height = grid.cells.y;
    coarse.pixel_scale = 1; // sizes in pixels count cells
    coarse.lines = {};
    const glm::mat4 whole = std::exchange(projection, grid.projection);
    draw_picture(cells, instance, preview, coarse);
    projection = whole;

    reset_state();
    draw_stage(picture, options.width, options.height, preview, false);
    reset_state();
    if (!enlarge) enlarge.emplace(enlarge_fragment);
    enlarge->use();
    glUniform3f((*enlarge)["grid"], float(grid.corner.x), float(grid.corner.y), float(grid.cell));
    glBindVertexArray(no_vertices);
    glBindTexture(GL_TEXTURE_2D, cells.target.color());
    cover_viewport();
    // Over the particles, where they stay one pixel wide.
    if (!options.transparent && !options.overdraw) stage.draw_lines(options.lines, projection * view);
}

// Through `view` and `projection`.
void SceneRenderer::Parts::draw_picture(Canvas& picture, const Instance& instance, const PreviewDesc& preview,
                                        const SceneOptions& options) {
    const hibana_instance* handle = instance.get();
    if (const hibana_status status = list.build(&handle, instance ? 1 : 0, &view))
        error = hibana_status_message(status);
    if (!preview.linear || options.overdraw) return draw_blended(picture, preview, options);

    const std::vector<SceneLine> lines = in_linear_light(options.lines);
    SceneOptions decoded = options;
    decoded.lines = lines;
    draw_blended(linear, in_linear_light(preview), decoded);
    if (!encoder) encoder.emplace();
    glBindVertexArray(no_vertices);
    encoder->encode(linear.target, picture.target);
}

void SceneRenderer::Parts::draw_blended(Canvas& picture, const PreviewDesc& preview, const SceneOptions& options) {
    picture.target.bind(options.width, options.height);
    const float aspect = float(options.width) / float(options.height);
    const bool direct = options.transparent || preview.linear || list.size() == 0 || any_batch(list, needs_stage);
    Canvas& canvas = direct && !options.overdraw ? picture : layer;
    if (!options.overdraw) {
        draw_stage(picture, options.width, options.height, preview, !options.transparent);
        if (!options.transparent) stage.draw_lines(options.lines, projection * view);
    }
    if (&canvas == &layer) draw_stage(layer, options.width, options.height, preview, false);
    draw_effect(canvas, preview, options, options.pixel_scale);
    stats = renderer.stats();

    if (options.overdraw) return draw_heat_map(picture.target);
    if (!direct) lay_over(picture.target);
    if (preview.bloom.strength > 0 && list.size() > 0) {
        draw_stage(light, int(std::clamp<float>(light_height * aspect, 1, widest_light)), light_height, preview, false);
        draw_effect(light, preview, options, options.pixel_scale * light_height / float(options.height));
        if (!bloom) bloom.emplace();
        bloom->add(light.target, preview.bloom, picture.target);
    }
}

// Binds and clears the canvas. A stage that is not `visible` leaves only the ground's depth.
void SceneRenderer::Parts::draw_stage(Canvas& canvas, int width, int height, const PreviewDesc& preview, bool visible) {
    canvas.target.bind(width, height);
    if (visible) glClearColor(preview.background.r, preview.background.g, preview.background.b, 1);
    else glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBindVertexArray(no_vertices);
    if (preview.ground.show) stage.draw_ground(preview, projection * view, visible);
}

void SceneRenderer::Parts::draw_effect(Canvas& canvas, const PreviewDesc& preview, const SceneOptions& options,
                                       float pixel_scale) {
    hibana_gl_options drawing = default_gl_options();
    drawing.pixel_scale = pixel_scale;
    drawing.force_quads = options.force_quads;
    drawing.linear = preview.linear;
    drawing.overdraw = options.overdraw;
    if (preview.ground.show && any_batch(list, is_soft)) drawing.scene_depth = copy_depth(canvas);
    // Bloom's light is blurred anyway.
    if (&canvas != &light && any_batch(list, is_haze)) {
        const int width = canvas.target.width(), height = canvas.target.height();
        canvas.behind_haze.bind(width, height);
        canvas.target.bind(width, height);
        drawing.scene_color = canvas.behind_haze.color();
        drawing.copy_scene_color = 1;
    }
    if (renderer.draw(list, view, projection, &drawing)) error = renderer.error();
}

// Runs the current program over the picture, with the layer as its texture.
void SceneRenderer::Parts::cover_with_layer(RenderTarget& picture) const {
    picture.bind(picture.width(), picture.height());
    glBindVertexArray(no_vertices);
    glBindTexture(GL_TEXTURE_2D, layer.target.color());
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    cover_viewport();
}

void SceneRenderer::Parts::lay_over(RenderTarget& picture) const {
    copy.use();
    cover_with_layer(picture);
}

void SceneRenderer::Parts::draw_heat_map(RenderTarget& picture) {
    Color colors[overdraw_limit + 1];
    for (int count = 0; count <= overdraw_limit; ++count) colors[count] = overdraw_color(count);
    if (!heat_map) heat_map.emplace(heat_fragment);
    heat_map->use();
    glUniform4fv((*heat_map)["colors"], overdraw_limit + 1, &colors[0].r);
    cover_with_layer(picture);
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
