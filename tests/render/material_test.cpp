// Materials, and the geometry that came with them, from a preset to pixels.
#include "render/shaders.hpp"
#include "tests/render/support.hpp"
#include "tests/support/temp_folder.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace hibana::testing {
namespace {

constexpr Rgba pure_red{255, 0, 0, 255}, pure_green{0, 255, 0, 255}, pure_blue{0, 0, 255, 255},
    pure_white{255, 255, 255, 255};

class MaterialTest : public GlTest {
protected:
    MaterialTest() {
        Image quarters(2, 2), halves(2, 1);
        quarters.rgba = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
        halves.rgba = {0, 0, 0, 255, 255, 255, 255, 255};
        folder.write("quarters.png", encode_png(quarters));
        folder.write("halves.png", encode_png(halves));
    }

    // One particle, 32 pixels wide in the middle, after half a second.
    Instance particle(const std::string& members) {
        Instance instance(
            load_members(R"("emitters": [{"name": "a", "bursts": [{"count": 1}], "size": 32, )" + members + "}]",
                         folder.path())
                .effect);
        instance.update(0.5);
        return instance;
    }
    Image shown(const Instance& instance, const Rgba& background = black) {
        clear(background);
        EXPECT_EQ(renderer.draw(instance, view, projection, &options), HIBANA_OK) << renderer.error();
        return target.read();
    }
    Image shown(const std::string& members, const Rgba& background = black) {
        return shown(particle(members), background);
    }

    TempFolder folder;
    const std::string quarters_nearest = R"("texture": "quarters.png", "filter": "nearest")";
    const std::string square = R"("texture": "builtin:square")";
};

TEST_F(MaterialTest, NearestKeepsTexelsSquareAndSpritesStayPoints) {
    const Image image = shown(quarters_nearest);
    EXPECT_EQ(pixel_at(image, 31, 31), pure_red);
    EXPECT_EQ(pixel_at(image, 32, 31), pure_green);
    EXPECT_EQ(renderer.stats().points, 1u);
}

TEST_F(MaterialTest, APartOfAnAtlasShowsNothingOfItsNeighbours) {
    for (const std::string moves : {"", R"("tiling": [3, 3], "scroll": [0.3, 0.1], )"}) {
        const Image image = shown(R"("texture": "quarters.png", "uv": {)" + moves +
                                  R"("rect_origin": [0, 0.5], "rect_size": [0.5, 0.5]})");
        for (int i = 16; i < 48; ++i) ASSERT_EQ(pixel_at(image, i, i), pure_blue) << moves << i;
    }
}

TEST_F(MaterialTest, TexturesTileScrollAndWrap) {
    const auto top_row = [&](const std::string& uv) {
        const Image image = shown(quarters_nearest + R"(, "uv": {)" + uv + "}");
        std::string row;
        for (const int x : {20, 28, 36, 44}) row += pixel_at(image, x, 20) == pure_red ? 'r' : 'g';
        return row;
    };
    EXPECT_EQ(top_row(R"("tiling": [2, 1])"), "rgrg");
    EXPECT_EQ(top_row(R"("tiling": [2, 1], "wrap": "mirror")"), "rggr");
    EXPECT_EQ(top_row(R"("tiling": [2, 1], "wrap": "clamp")"), "rggg");
    EXPECT_EQ(top_row(R"("scroll": [0.5, 0])"), "rggr");
}

TEST_F(MaterialTest, ASecondTextureMasksOrDistorts) {
    const Image masked = shown(quarters_nearest + R"(, "second_texture": {"texture": "halves.png", "scroll": [1, 0]})");
    EXPECT_EQ(pixel_at(masked, 20, 20), pure_red);
    EXPECT_EQ(pixel_at(masked, 44, 20), black);
    const Image pushed =
        shown(quarters_nearest + R"(, "second_texture": {"texture": "builtin:square", "mask": 0, "distortion": 0.5})");
    EXPECT_EQ(pixel_at(pushed, 20, 20), pure_white);
}

TEST_F(MaterialTest, AGradientColoursAGreyTextureAndAHueShiftTurnsIt) {
    const std::string colored =
        R"("texture": "halves.png", "filter": "nearest", "texture_gradient": [[0, "#ff0000"], [1, "#ffffff"]])";
    EXPECT_EQ(pixel_at(shown(colored), 20, 32), pure_red);
    const Image turned = shown(colored + R"(, "hue_shift": 120)");
    EXPECT_THAT(pixel_at(turned, 20, 32), is_near(pure_green, 1));
    EXPECT_EQ(pixel_at(turned, 44, 32), pure_white);
}

TEST_F(MaterialTest, ACutoffLeavesNeitherColourNorDepth) {
    const Image image =
        shown(R"("texture": "builtin:glow", "alpha_cutoff": 0.5, "blend": "opaque", "depth_write": true)", pure_blue);
    for (int x = 16; x < 48; ++x)
        EXPECT_THAT(pixel_at(image, x, 32), ::testing::AnyOf(pure_blue, is_near(pure_white, 1))) << x;
    const Image behind = draw(Sprites().add({0, 0, -1}, 40, pure_red));
    EXPECT_EQ(pixel_at(behind, 18, 32), pure_red);
    EXPECT_THAT(pixel_at(behind, 32, 32), is_near(pure_white, 1));
}

TEST_F(MaterialTest, SubtractTakesItsColourAway) {
    EXPECT_THAT(
        pixel_at(shown(square + R"(, "color": "#ff400080", "blend": "subtract")", {200, 200, 200, 255}), 32, 32),
        is_near(Rgba{72, 168, 200, 255}, 1));
}

TEST_F(MaterialTest, SurfacesFadeByTheAngleAtWhichTheyAreSeen) {
    const std::string tilted = square + R"(, "facing": "fixed", "orientation": {"y": 60}, )";
    EXPECT_NEAR(pixel_at(shown(tilted + R"("edge_fade": 1)"), 32, 32)[0], 128, 2);
    EXPECT_NEAR(pixel_at(shown(tilted + R"("face_fade": 1)"), 32, 32)[0], 64, 2);
}

TEST_F(MaterialTest, TheHostsLightsShadeMeshesAndSmoke) {
    std::fill_n(options.ambient, 3, 0.2f);
    options.light_count = 2;
    options.lights[0] = {{0, 0, 1, 0}, {0.4f, 0, 0}, 0};
    options.lights[1] = {{0, 0, 66, 1}, {0, 1, 0}, 100};
    EXPECT_THAT(
        pixel_at(shown(square + R"(, "draw": "mesh", "mesh": "builtin:box", "cull": "back", "lighting": 1)"), 32, 32),
        is_near(Rgba{153, 194, 51, 255}, 2));

    options.lights[0] = {{1, 0, 0, 0}, {0.8f, 0, 0}, 0};
    const Image smoke = shown(square + R"(, "lighting": 1)");
    EXPECT_GT(pixel_at(smoke, 44, 32)[0], pixel_at(smoke, 20, 32)[0] + 100);
    options.force_quads = 1;
    EXPECT_LE(largest_difference(shown(square + R"(, "lighting": 1)"), smoke), 2);
    options.light_count = HIBANA_GL_MAX_LIGHTS + 1;
    EXPECT_EQ(renderer.draw(particle(square), view, projection, &options), HIBANA_ERROR_ARGUMENT);
}

TEST_F(MaterialTest, CullingKeepsTheNearOrTheFarSideHoweverItIsMirrored) {
    for (const std::string draw : {R"("draw": "mesh")", R"("draw": "cylinder")"})
        for (const int mirrors : {0, 1, 2, 3}) {
            projection[1][1] = std::abs(projection[1][1]) * (mirrors & 2 ? -1.0f : 1.0f);
            const auto is_near_side = [&](const std::string& cull) {
                shown(square + ", " + draw + R"(, "depth_write": true, "position": [0, -4, 0], "scale": {"x": )" +
                      (mirrors & 1 ? "-1" : "1") + R"(}, "cull": ")" + cull + '"');
                return pixel_at(GlTest::draw(Sprites().add({0, 0, 0}, 8, pure_red)), 32, 32) != pure_red;
            };
            EXPECT_TRUE(is_near_side("back")) << draw << mirrors;
            EXPECT_FALSE(is_near_side("front")) << draw << mirrors;
        }
}

TEST_F(MaterialTest, HazeDisplacesTheHostsPictureOrTheFramebuffer) {
    const Instance haze = particle(
        square + R"(, "blend": "haze", "haze": {"strength": 6}, "second_texture": {"texture": "builtin:square"})");
    const Sprites marker = Sprites().add({0, 0, -1}, 4, pure_red);
    EXPECT_EQ(lit_part(shown(haze)).count, 0);

    RenderTarget scene(GL_RGBA8, GL_NONE);
    for (const uint32_t copies : {0, 1}) {
        scene.bind(side, side);
        glClear(GL_COLOR_BUFFER_BIT);
        if (!copies) draw(marker);
        clear();
        draw(marker);
        options.scene_color = scene.color();
        options.copy_scene_color = copies;
        ASSERT_EQ(renderer.draw(haze, view, projection, &options), HIBANA_OK);
        const Lit lit = lit_part(target.read());
        EXPECT_EQ(lit.count, 16) << copies;
        EXPECT_EQ(lit.left, 24) << copies;
        EXPECT_EQ(lit.top, 36) << copies;
    }
}

TEST_F(MaterialTest, ASharpCornerDoesNotFoldIntoABrightPatch) {
    for (const float slope : {1.0f, 2.5f})
        for (const int points : {1, 3, 20}) {
            Sprites ribbon;
            for (int i = -points; i <= points; ++i) {
                const float share = float(i) / float(points);
                ribbon.add({share * 40 / slope, 40 * std::abs(share) - 20, 0}, 10, {100, 100, 100, 255})
                    .along.push_back(share / 2 + 0.5f);
            }
            ribbon.settings.geometry = HIBANA_GEOMETRY_RIBBONS;
            ribbon.settings.blend = HIBANA_BLEND_ADDITIVE;
            clear();
            const Image image = draw(ribbon);
            int doubled = 0;
            for (size_t i = 0; i < image.rgba.size(); i += 4) doubled += image.rgba[i] > 101;
            EXPECT_LE(doubled, 1) << slope << ' ' << points;
            EXPECT_EQ(pixel_at(image, 32, 50)[0], 100) << slope << ' ' << points;
        }
}

TEST_F(MaterialTest, AMirroredOrTiltedInstanceTakesItsLocalSpritesAlong) {
    Instance flat(
        load_members(
            R"("mode": "2d", "emitters": [{"name": "a", "bursts": [{"count": 1}], "size": 32, "space": "local", )" +
                quarters_nearest + "}]",
            folder.path())
            .effect);
    flat.set_transform(glm::scale(glm::mat4(1), {-1, 1, 1}));
    flat.update(0.1);
    EXPECT_EQ(pixel_at(shown(flat), 20, 20), pure_green);

    Instance ground = particle(quarters_nearest + R"(, "draw": "ground", "space": "local")");
    ground.teleport(glm::rotate(glm::mat4(1), glm::radians(90.0f), {1, 0, 0}));
    EXPECT_EQ(pixel_at(shown(ground), 20, 20), pure_red);
}

TEST_F(MaterialTest, EveryShaderIsAlsoGlslEs) {
    using namespace render;
    for (const Source source :
         {Source::point, Source::sprite, Source::quad, Source::mesh, Source::ribbon, Source::triangles})
        for (const bool on : {false, true}) {
            const ShaderVariant variant{source, on, on, on, false, on, on, on, on, on, on, on, on};
            const GLuint program = glCreateProgram();
            char log[1024] = "";
            for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
                const std::string text =
                    (stage == GL_VERTEX_SHADER ? vertex_source : fragment_source)(variant, Dialect::es);
                const char* start = text.c_str();
                const GLuint shader = glCreateShader(stage);
                glShaderSource(shader, 1, &start, nullptr);
                glCompileShader(shader);
                if (!log[0]) glGetShaderInfoLog(shader, sizeof log, nullptr, log);
                glAttachShader(program, shader);
            }
            glLinkProgram(program);
            GLint linked = 0;
            glGetProgramiv(program, GL_LINK_STATUS, &linked);
            EXPECT_TRUE(linked) << int(source) << ' ' << on << ' ' << log;
        }
}

// Drivers give a 3.3 context what came later as extensions.
TEST_F(MaterialTest, AContextThatCallsItself33KeepsItsClipControlAndItsBlendingOfOtherBuffers) {
    static const auto get_string = glGetString;
    GlRenderer older([](const char* name) {
        const PFNGLGETSTRINGPROC as_33 = [](GLenum what) {
            return what == GL_VERSION ? reinterpret_cast<const GLubyte*>("3.3") : get_string(what);
        };
        return name == std::string_view("glGetString") ? reinterpret_cast<hibana_gl_function>(as_33)
                                                       : HeadlessContext::loader()(name);
    });
    constexpr GLenum zero_to_one = 0x935F;
    reinterpret_cast<void (*)(GLenum, GLenum)>(HeadlessContext::loader()("glClipControl"))(GL_LOWER_LEFT, zero_to_one);
    reinterpret_cast<void (*)(GLuint, GLenum, GLenum)>(HeadlessContext::loader()("glBlendFunci"))(1, GL_DST_COLOR,
                                                                                                  GL_ZERO);

    // Depth falls from 1 at z = 10 to 0 at z = -10, and the scene lies at z = 0.
    projection[2][2] = 0.05f;
    projection[3][2] = 0.5f;
    RenderTarget scene(GL_NONE, GL_DEPTH_COMPONENT24);
    scene.bind(side, side);
    glClearDepth(0.5);
    glClear(GL_DEPTH_BUFFER_BIT);
    clear();
    options.scene_depth = scene.depth();
    options.reversed_depth = 1;
    Sprites sprites = Sprites().add({0, 0, 1}, 10);
    sprites.settings.soft_distance = 4;
    ASSERT_EQ(older.draw(sprites.batch(), view, projection, &options), HIBANA_OK) << older.error();
    EXPECT_NEAR(pixel_at(target.read(), 32, 32)[0], 64, 2);

    GLint factor = 0;
    glGetIntegeri_v(GL_BLEND_SRC_RGB, 1, &factor);
    EXPECT_EQ(factor, GL_DST_COLOR);
}

} // namespace
} // namespace hibana::testing
