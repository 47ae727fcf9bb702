// The renderer as a guest in a game: state, errors, textures, calls and the triangle helper.
#include "app/preview/texture_image.hpp"
#include "core/base/base64.hpp"
#include "render/eviction.hpp"
#include "render/image.hpp"
#include "tests/render/support.hpp"

#include <thread>

namespace hibana::testing {
namespace {

using ::testing::HasSubstr;
using HostTest = GlTest;

constexpr GLenum awkward_switches[] = {GL_CULL_FACE,        GL_STENCIL_TEST,   GL_RASTERIZER_DISCARD,
                                       GL_COLOR_LOGIC_OP,   GL_DEPTH_TEST,     GL_POLYGON_OFFSET_FILL,
                                       GL_FRAMEBUFFER_SRGB, GL_CLIP_DISTANCE0, GL_DEPTH_CLAMP};

std::vector<float> state_snapshot() {
    std::vector<float> values;
    const auto note = [&](GLenum name) {
        float four[4] = {};
        glGetFloatv(name, four);
        values.insert(values.end(), four, four + 4);
    };
    for (const GLenum name : awkward_switches) note(name);
    for (const GLenum name : {GL_BLEND,
                              GL_PROGRAM_POINT_SIZE,
                              GL_DITHER,
                              GL_CURRENT_PROGRAM,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_ARRAY_BUFFER_BINDING,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_UNPACK_ROW_LENGTH,
                              GL_UNPACK_ALIGNMENT,
                              GL_ACTIVE_TEXTURE,
                              GL_BLEND_SRC_RGB,
                              GL_BLEND_DST_RGB,
                              GL_BLEND_SRC_ALPHA,
                              GL_BLEND_DST_ALPHA,
                              GL_BLEND_EQUATION_RGB,
                              GL_BLEND_EQUATION_ALPHA,
                              GL_COLOR_WRITEMASK,
                              GL_DEPTH_WRITEMASK,
                              GL_DEPTH_FUNC,
                              GL_POLYGON_MODE,
                              GL_POLYGON_OFFSET_FACTOR,
                              GL_POLYGON_OFFSET_UNITS,
                              GL_POINT_SPRITE_COORD_ORIGIN,
                              GL_VIEWPORT,
                              GL_DRAW_FRAMEBUFFER_BINDING})
        note(name);
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLenum unit = GL_TEXTURE0; unit < GL_TEXTURE8; ++unit) {
        glActiveTexture(unit);
        note(GL_TEXTURE_BINDING_2D);
        note(GL_SAMPLER_BINDING);
    }
    glActiveTexture(GLenum(active));
    return values;
}

void leave_awkward_state() {
    for (const GLenum name : awkward_switches) glEnable(name);
    GLuint name = 0;
    for (GLuint unit = 0; unit < 4; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glGenSamplers(1, &name);
        glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glBindSampler(unit, name);
    }
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glCullFace(GL_FRONT_AND_BACK);
    glLogicOp(GL_CLEAR);
    glDepthFunc(GL_NEVER);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPolygonOffset(3, 7);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    for (GLuint attribute = 0; attribute < 16; ++attribute) glVertexAttrib4f(attribute, NAN, NAN, NAN, NAN);
}

TEST_F(HostTest, TheHostsStateNeitherMattersNorChanges) {
    Sprites sprites = Sprites().add({0, 0, 0}, 30).add({28, 0, 0}, 30);
    sprites.settings.texture = texture("builtin:leaf");
    const Image expected = draw(sprites);
    renderer.drop_textures();
    clear();

    const GlProgram hosts_program("out vec4 color; void main() { color = vec4(1.0); }");
    hosts_program.use();
    leave_awkward_state();
    const std::vector<float> before = state_snapshot();
    EXPECT_EQ(largest_difference(draw(sprites), expected), 0);
    EXPECT_EQ(state_snapshot(), before);
    EXPECT_EQ(renderer.preload(load_shipped("effects/campfire").effect), HIBANA_OK);
    EXPECT_EQ(state_snapshot(), before);
}

TEST_F(HostTest, DrawsOnlyInsideTheViewport) {
    glViewport(16, 16, 32, 32);
    const Lit lit = lit_part(draw(Sprites().add({30, 30, 0}, 40)));
    EXPECT_EQ(lit.right, 47);
    EXPECT_EQ(lit.top, 16);
    EXPECT_EQ(lit.count, 11 * 11);
}

TEST_F(HostTest, AProjectionWithYDownTurnsTheTextureOver) {
    Sprites sprites = Sprites().add({0, 0, 0}, 40);
    sprites.settings.texture = texture("builtin:streak");
    const Image upright = draw(sprites);
    clear();
    projection[1][1] *= -1;
    EXPECT_THAT(pixel_at(draw(sprites), 32, 42), is_near(pixel_at(upright, 32, 21), 1));
}

TEST_F(HostTest, AThousandInstancesTakeAFewCalls) {
    const Loaded campfire = load_shipped("../tests/frozen/released-1.0/campfire");
    std::vector<Instance> instances;
    std::vector<const hibana_instance*> handles;
    EffectDesc cold = campfire.desc;
    for (EmitterDesc& emitter : cold.emitters) emitter.prewarm = 0;
    const Effect effect = build_effect(cold).effect;
    for (int i = 0; i < 1000; ++i) {
        Instance& instance = instances.emplace_back(effect);
        instance.set_position({float(i % 40) * 2 - 40, std::floor(float(i) / 40) * 2 - 25, 0});
        instance.update(0.2);
        handles.push_back(instance.get());
    }
    ASSERT_EQ(renderer.draw(handles.data(), 1000, view, projection), HIBANA_OK);
    const hibana_gl_stats stats = renderer.stats();
    EXPECT_GT(stats.points + stats.quads, 5000u);
    EXPECT_LE(stats.draw_calls, 2 * cold.emitters.size());
}

TEST_F(HostTest, LargeBatchesSurviveTheBufferBeingReused) {
    Sprites sprites;
    sprites.settings.blend = HIBANA_BLEND_ADDITIVE;
    for (int i = 0; i < 270'000; ++i) sprites.add({0, 0, 1e6f}, 1); // beyond the far plane, so cheap to draw
    sprites.add({10, 0, 0}, 4, {10, 0, 0, 255});
    for (int frame = 0; frame < 4; ++frame) renderer.draw(sprites.batch(), view, projection);
    EXPECT_EQ(renderer.stats().vertex_bytes, 20u * 270'001);
    EXPECT_EQ(pixel_at(target.read(), 42, 32)[0], 40);
}

// Stands between the renderer and the driver's buffer functions.
struct StreamSpy {
    static inline GLintptr written = 0; // the end of what has been mapped since the last orphaning
    static inline int orphanings = 0;

    static void* GLAD_API_PTR map(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access) {
        EXPECT_TRUE(access & GL_MAP_UNSYNCHRONIZED_BIT);
        EXPECT_GE(offset, written);
        written = offset + length;
        return glMapBufferRange(target, offset, length, access);
    }
    static void GLAD_API_PTR orphan(GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
        written = 0;
        ++orphanings;
        glBufferData(target, size, data, usage);
    }
    static void wait() { ADD_FAILURE() << "a call that can wait for the GPU"; }

    static hibana_gl_function load(const char* name) {
        const std::string_view wanted = name;
        if (wanted == "glMapBufferRange") return reinterpret_cast<hibana_gl_function>(map);
        if (wanted == "glBufferData") return reinterpret_cast<hibana_gl_function>(orphan);
        for (const char* waiting : {"glFinish", "glClientWaitSync", "glMapBuffer", "glBufferSubData", "glGetError"})
            if (wanted == waiting) return wait;
        return HeadlessContext::loader()(name);
    }
};

TEST_F(HostTest, StreamingNeverWaitsOrOverwritesWhatWasDrawn) {
    GlRenderer watched(StreamSpy::load);
    Sprites sprites;
    for (int i = 0; i < 5000; ++i) sprites.add({0, 0, 1e6f}, 1);
    for (int frame = 0; frame < 50; ++frame) ASSERT_EQ(watched.draw(sprites.batch(), view, projection), HIBANA_OK);
    EXPECT_EQ(StreamSpy::orphanings, 5); // 100 kB a frame, into 1 MB
}

TEST_F(HostTest, AnImageLargerThanTheDriverTakesIsAnError) {
    GlRenderer limited([](const char* name) {
        const PFNGLGETINTEGERVPROC small_textures = [](GLenum setting, GLint* value) {
            if (setting == GL_MAX_TEXTURE_SIZE) *value = 64;
            else glGetIntegerv(setting, value);
        };
        return std::string_view(name) == "glGetIntegerv" ? reinterpret_cast<hibana_gl_function>(small_textures)
                                                         : HeadlessContext::loader()(name);
    });
    Sprites sprites = Sprites().add({0, 0, 0}, 10);
    sprites.settings.texture = texture(Image(65, 2));
    EXPECT_EQ(limited.draw(sprites.batch(), view, projection), HIBANA_ERROR_TEXTURE);
    EXPECT_THAT(limited.error(), HasSubstr("limit of 64"));
}

TEST_F(HostTest, EqualTexturesAreUploadedOnce) {
    Sprites sprites = Sprites().add({0, 0, 0}, 30);
    for (const char* name : {"builtin:glow", "builtin:glow", "builtin:ring"}) {
        sprites.settings.texture = texture(name);
        draw(sprites);
    }
    EXPECT_EQ(renderer.stats().textures, 2u);
    renderer.drop_textures();
    EXPECT_EQ(renderer.stats().texture_bytes, 0u);
}

TEST(Eviction, IsPatientUntilTheCacheIsLarge) {
    using std::chrono::seconds;
    EXPECT_FALSE(render::should_drop(seconds(60), 1u << 20));
    EXPECT_TRUE(render::should_drop(seconds(200), 1u << 20));
    EXPECT_TRUE(render::should_drop(seconds(3), 1u << 30));
    EXPECT_FALSE(render::should_drop(seconds(0), 1u << 30));
}

TEST_F(HostTest, ADamagedImageIsAnErrorAndTheRestIsDrawn) {
    std::string png = encode_png(Image(16, 16));
    std::fill_n(png.begin() + std::ptrdiff_t(png.find("IDAT")) + 4, 8, '\xff');
    Sprites bad = Sprites().add({-16, 0, 0}, 10);
    bad.settings.texture = texture("data:image/png;base64," + encode_base64(png));
    const Sprites good = Sprites().add({16, 0, 0}, 10);
    const hibana_batch batches[] = {bad.batch(), good.batch()};

    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_EQ(hibana_gl_draw_batches(renderer.get(), batches, sizeof batches[0], 2, &view[0].x, &projection[0].x,
                                         nullptr),
                  HIBANA_ERROR_TEXTURE);
        EXPECT_THAT(renderer.error(), HasSubstr("damaged"));
    }
    EXPECT_EQ(lit_part(target.read()).count, 100);
    draw(good);
    EXPECT_STREQ(renderer.error(), "");
}

TEST_F(HostTest, ExternalTexturesComeFromTheHost) {
    hibana_load_options loading = default_load_options();
    loading.read_texture = [](void*, const char*, const void**, size_t* size) { return *size = 0, 1; };
    Effect effect;
    ASSERT_EQ(
        effect.load_memory(R"({"format": "hibana", "version": 1, "emitters": [{"name": "a", "texture": "mine.ktx"}]})",
                           &loading),
        HIBANA_OK);
    Sprites sprites = Sprites().add({0, 0, 0}, 10);
    sprites.settings.texture = hibana_effect_texture(effect.get(), 0);
    EXPECT_EQ(renderer.draw(sprites.batch(), view, projection), HIBANA_ERROR_TEXTURE);
    EXPECT_THAT(renderer.error(), HasSubstr("mine.ktx"));

    RenderTarget blue(GL_RGBA8, GL_NONE);
    blue.bind(2, 2);
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    clear();
    options.user = &blue;
    options.external_texture = [](void* user, const char*) { return static_cast<RenderTarget*>(user)->color(); };
    EXPECT_EQ(pixel_at(draw(sprites), 32, 32), (Rgba{0, 0, 255, 255}));
}

TEST_F(HostTest, BadArgumentsAreErrors) {
    const Sprites sprites = Sprites().add({0, 0, 0}, 10);
    EXPECT_EQ(GlRenderer().draw(sprites.batch(), view, projection), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(renderer.draw(sprites.batch(), glm::mat4(NAN), projection), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(renderer.draw(sprites.batch(), view, glm::mat4(0)), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(renderer.draw(Instance(), view, projection), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(renderer.preload(Effect()), HIBANA_ERROR_ARGUMENT);
    const hibana_gl_options never_initialised{};
    EXPECT_EQ(renderer.draw(sprites.batch(), view, projection, &never_initialised), HIBANA_ERROR_ARGUMENT);
    hibana_batch ribbon_without_along = sprites.batch();
    ribbon_without_along.geometry = HIBANA_GEOMETRY_RIBBONS;
    EXPECT_EQ(renderer.draw(ribbon_without_along, view, projection), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(lit_part(target.read()).count, 0);
}

TEST_F(HostTest, CreationWithoutAContextSaysSo) {
    std::thread([] {
        const GlRenderer elsewhere(HeadlessContext::loader());
        EXPECT_FALSE(elsewhere);
        EXPECT_THAT(elsewhere.error(), HasSubstr("no OpenGL context"));
    }).join();
    EXPECT_FALSE(GlRenderer([](const char*) -> hibana_gl_function { return nullptr; }));
}

// The least that a host's renderer needs for triangles: one textured, alpha-blended pass.
void draw_triangles(const std::vector<hibana_vertex>& vertices, Image image, const glm::mat4& view_projection) {
    render::premultiply(image.rgba);
    const GlProgram program(R"(
        uniform mat4 matrix;
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec2 uv;
        layout(location = 2) in vec4 color;
        layout(location = 3) in vec3 next;
        out vec2 at; out vec4 tint; out vec3 then;
        void main() { gl_Position = matrix * vec4(position, 1.0); at = uv; tint = color; then = next; })",
                            R"(
        uniform sampler2D image;
        in vec2 at; in vec4 tint; in vec3 then;
        out vec4 result;
        void main() { result = mix(texture(image, at), texture(image, then.xy), then.z) * vec4(tint.rgb, 1.0) * tint.a; })");
    program.use();
    glUniformMatrix4fv(program["matrix"], 1, GL_FALSE, &view_projection[0].x);
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, int(image.width), int(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.rgba.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    glGenerateMipmap(GL_TEXTURE_2D);
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(vertices.size() * sizeof vertices[0]), vertices.data(), GL_STATIC_DRAW);
    const auto attribute = [](GLuint index, GLint size, GLenum type, size_t offset) {
        glEnableVertexAttribArray(index);
        glVertexAttribPointer(index, size, type, GL_TRUE, sizeof(hibana_vertex), reinterpret_cast<const void*>(offset));
    };
    attribute(0, 3, GL_FLOAT, offsetof(hibana_vertex, position));
    attribute(1, 2, GL_FLOAT, offsetof(hibana_vertex, uv));
    attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(hibana_vertex, color));
    attribute(3, 3, GL_FLOAT, offsetof(hibana_vertex, next_uv));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, GLsizei(vertices.size()));
}

TEST_F(HostTest, TheTriangleHelperDrawsWhatTheShadersDraw) {
    const std::string leaves = R"("texture": "builtin:leaf", "size": 0.7, )";
    for (
        const std::string& drawing : std::vector<std::string>{
            leaves + R"("rotation": [0, 360])", leaves + R"("draw": "stretched", "stretch": 0.4)",
            leaves + R"("draw": "ground", "rotation": [0, 360])",
            R"("texture": "builtin:leaf", "size": 30, "size_unit": "pixels")",
            R"("texture": "builtin:smoke_sheet", "size": 1, "flipbook": {"columns": 4, "rows": 4, "blend": true})",
            leaves +
                R"("aspect": 0.5, "pivot": [0.2, -0.5], "flip": [0.5, 0.5], "corners": {"skew": 0.4, "top_left_color": "#00ff00"})",
            leaves + R"("facing": "axis", "orientation": {"x": [0, 60]}, "scale": {"x": [-2, 2]})",
            leaves +
                R"("facing": "fixed", "orientation": {"y": [-30, 30]}, "uv": {"tiling": [0.5, 0.5], "scroll": [0.5, 0]})",
            leaves + R"("draw": "mesh", "mesh": "builtin:box", "orientation": {"angle": [0, 360], "axis_spread": 180})",
            R"("texture": "builtin:square", "size": 0.4, "draw": "ribbon", "ribbon": {"lock": "axis", "side_offset": 1})",
            R"("texture": "builtin:beam", "size": 0.2, "draw": "ribbon")"}) {
        const Loaded loaded = load_members(R"("emitters": [{"name": "a", "bursts": [{"count": 8}], "speed": 1.5,
            "shape": {"type": "ring", "radius": 0.1, "arc": 150, "spacing": "even"}, "aim": "outward",
            "color": ["#ff8040", "#4080ffc0"], )" +
                                           drawing + "}]");
        Instance instance(loaded.effect);
        instance.update(0.7);
        DrawList list;
        ASSERT_EQ(list.build(instance), HIBANA_OK);

        clear({0, 0, 0, 255}, 160, 120);
        look_in_perspective({1, 2.5f, 2});
        ASSERT_EQ(renderer.draw(list, view, projection), HIBANA_OK);
        const Image from_shaders = target.read();

        clear({0, 0, 0, 255}, 160, 120);
        std::vector<hibana_vertex> vertices;
        ASSERT_EQ(list.triangles(0, view, projection, 120, vertices), HIBANA_OK);
        draw_triangles(vertices, decode_texture(list[0].texture), projection * view);

        const int lit = lit_part(from_shaders).count;
        EXPECT_GT(lit, 300) << drawing;
        EXPECT_LE(differing_pixels(from_shaders, target.read(), 8), lit / 100) << drawing;
    }
}

} // namespace
} // namespace hibana::testing
