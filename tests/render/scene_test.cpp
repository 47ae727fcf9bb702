// Whole presets on the preview's stage, and the commands that draw.
#include "app/preview/motion.hpp"
#include "app/preview/texture_image.hpp"
#include "core/assets/builtin.hpp"
#include "tests/render/support.hpp"
#include "tests/support/program.hpp"

namespace hibana::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

constexpr Rgba cornflower{100, 149, 237, 255};

class SceneTest : public GlTest {
protected:
    Image show(const Loaded& loaded, const SceneOptions& how = {.width = 160, .height = 120}) {
        Instance instance(loaded.effect);
        EXPECT_EQ(play_to(instance, loaded.desc, loaded.desc.preview.poster_time), HIBANA_OK);
        EXPECT_EQ(scene.draw(instance, loaded.desc.preview, how), "");
        return scene.read(how.slot);
    }

    // HIBANA_UPDATE_IMAGES=1 stores the picture in place of comparing with it.
    Image lesson(const std::string& name) {
        const Loaded loaded = load_shipped("learn/" + name);
        EXPECT_NE(loaded.desc.description, "");
        const Image image = show(loaded, {.width = 640, .height = 480});
        const auto stored = std::filesystem::path(HIBANA_SOURCE_DIR) / "tests/render/expected" / (name + ".png");
        if (std::getenv("HIBANA_UPDATE_IMAGES")) write_png(stored, image);
        EXPECT_LE(differing_pixels(image, read_image(stored), 6), 300);
        return image;
    }

    SceneRenderer scene{HeadlessContext::loader()};
};

int count_of(const Image& image, const Rgba& color) {
    int count = 0;
    for (size_t i = 0; i < image.rgba.size(); i += 4) count += std::equal(color.begin(), color.end(), &image.rgba[i]);
    return count;
}

Image laid_over(const Image& layer, const Rgba& background) {
    Image laid = layer;
    for (size_t i = 0; i < laid.rgba.size(); ++i) {
        const int through = 255 - layer.rgba[i | 3];
        laid.rgba[i] = uint8_t(std::min(layer.rgba[i] + (background[i % 4] * through + 127) / 255, 255));
    }
    return laid;
}

// One unit is 193 pixels here: 240 / tan(22.5°) / 3.
TEST_F(SceneTest, Lesson1ThreePlainPoints) {
    const Image image = lesson("1-points");
    const Rgba white{255, 255, 255, 255}, red{255, 0, 0, 255}, navy{0, 0, 128, 255};
    EXPECT_EQ(pixel_at(image, 320, 47), white);
    EXPECT_EQ(pixel_at(image, 513, 240), red);
    EXPECT_EQ(pixel_at(image, 127, 240), navy);
    for (const Rgba& color : {white, red, navy}) EXPECT_EQ(count_of(image, color), 20 * 20);
    EXPECT_EQ(count_of(image, cornflower), 640 * 480 - 3 * 20 * 20);
    EXPECT_EQ(scene.stats().points, 3u);
}

TEST_F(SceneTest, Lesson2TintedTexturesOnOpaqueBlack) {
    const Image image = lesson("2-textures");
    EXPECT_EQ(pixel_at(image, 465, 192), black);
    EXPECT_EQ(pixel_at(image, 460, 192), cornflower);
    EXPECT_GT(pixel_at(image, 320, 47)[2], 200);
    EXPECT_THAT(pixel_at(image, 513, 240), ::testing::ElementsAre(::testing::Gt(60), 0, 0, 255));
    EXPECT_THAT(pixel_at(image, 127, 240), ::testing::ElementsAre(0, 0, ::testing::Gt(100), 255));
}

TEST_F(SceneTest, Lessons3And4DepthWritesCutHolesInTheRing) {
    const Image holes = lesson("3-depth-holes"), clean = lesson("4-gas-ring");
    EXPECT_EQ(scene.stats().points, 20u);
    EXPECT_GT(differing_pixels(holes, clean, 30), 2000);
    EXPECT_TRUE(std::equal(holes.rgba.begin(), holes.rgba.end(), clean.rgba.begin(), std::less_equal<>()));
}

TEST_F(SceneTest, Lesson5TheFarSideIsSmaller) {
    const Image image = lesson("5-perspective");
    const auto thickness = [&](int from, int to) {
        int rows = 0;
        for (int y = from; y < to; ++y) rows += pixel_at(image, 320, y)[2] > 40;
        return double(rows);
    };
    EXPECT_NEAR(thickness(0, 240) / thickness(240, 480), 3.54 / 4.95, 0.06); // the two sides' distances
}

TEST_F(SceneTest, EveryEffectOfTheLibraryShowsAndIsTidy) {
    int effects = 0;
    for (const auto& file : std::filesystem::directory_iterator(shipped("effects/any").parent_path())) {
        SCOPED_TRACE(file.path());
        const Loaded loaded = load_shipped("effects/" + file.path().stem().string());
        EXPECT_EQ(write_preset(loaded.desc), read_text(file.path()));
        EXPECT_NE(loaded.desc.description, "");

        const Image poster = show(loaded, {.width = 96, .height = 72});
        ASSERT_EQ(scene.draw(Instance(), loaded.desc.preview, {.width = 96, .height = 72}), "");
        EXPECT_GT(differing_pixels(poster, scene.read(), 12), 50);

        Instance instance(loaded.effect);
        ASSERT_EQ(play_to(instance, loaded.desc, loaded.desc.preview.duration), HIBANA_OK);
        EXPECT_EQ(instance.stats().dropped, 0u);
        ++effects;
    }
    EXPECT_GE(effects, 20);
}

TEST_F(SceneTest, AGameDrawsWhatTheRenderCommandDraws) {
    const TempFolder folder;
    const RunResult result = run_hibana({"render", shipped("effects/campfire"), "--time", "1.5", "--size", "160x120",
                                         "--set", "preview.bloom.strength=0", "--set", "preview.ground.show=false",
                                         "--set", "preview.scenery=false", "-o", folder / "a.png"});
    ASSERT_EQ(result.status, 0) << result;

    Effect effect;
    ASSERT_EQ(effect.load_file(shipped("effects/campfire")), HIBANA_OK);
    Instance instance(effect);
    for (int frame = 0; frame < 48; ++frame) instance.update(1.0 / 32);
    const Preview preview = effect.preview(160.0f / 120);
    const glm::ivec4 background = preview.background * 255.0f + 0.5f;
    clear({0, 0, 0, 0}, 160, 120);
    ASSERT_EQ(renderer.draw(instance, preview.view, preview.projection), HIBANA_OK);
    const Image frame = laid_over(target.read(), {background.r, background.g, background.b, 255});
    EXPECT_LE(largest_difference(frame, read_image(folder / "a.png")), 1); // the driver rounds its own way
}

TEST_F(SceneTest, ATransparentPictureOverAnyBackgroundMatchesTheLiveOne) {
    for (const char* name : {"campfire", "explosion", "lightning", "tornado", "healing-circle"}) {
        Loaded loaded = load_shipped(std::string("effects/") + name, {"preview.ground.show=false"});
        const Image layer = show(loaded, {.width = 160, .height = 120, .transparent = true});
        EXPECT_GT(count_of(layer, {0, 0, 0, 0}), 0) << name;
        for (const int level : {0, 128, 255}) {
            const float grey = float(level) / 255;
            loaded.desc.preview.background = {grey, grey, grey, 1};
            EXPECT_LE(largest_difference(laid_over(layer, {level, level, level, 255}), show(loaded)), 2)
                << name << " over " << level;
        }
    }
}

TEST_F(SceneTest, MultiplyTintsTheBackground) {
    const Loaded loaded = load_members(R"("emitters": [{"name": "a", "bursts": [{"count": 1}], "lifetime": 9,
        "position": [0, 1, 0], "size": 1, "texture": "builtin:square", "color": "#ff8000", "blend": "multiply"}],
        "preview": {"background": "#808080"})");
    EXPECT_THAT(pixel_at(show(loaded), 80, 60), is_near(Rgba{128, 64, 0, 255}, 1));
}

TEST_F(SceneTest, TheGroundHidesWhatIsBelowButNotWhatLiesOnIt) {
    const auto middle = [&](const std::string& emitter) {
        return pixel_at(show(load_members(R"("emitters": [{"name": "a", "bursts": [{"count": 1}], "lifetime": 9,
            "size": 1, "texture": "builtin:square", )" +
                                          emitter + R"(}],
            "preview": {"camera": {"position": [0, 2, 5], "target": [0, 0, 0]}, "ground": {"show": true, "color": "#008000"}})")),
                        80, 62);
    };
    EXPECT_EQ(middle(R"("draw": "sprite")"), (Rgba{0, 128, 0, 255}));
    EXPECT_EQ(middle(R"("depth_test": false)"), (Rgba{255, 255, 255, 255}));
    EXPECT_EQ(middle(R"("draw": "ground")"), (Rgba{255, 255, 255, 255}));
    EXPECT_THAT(middle(R"("position": [0, 0.1, 0.25], "soft_distance": 0.6)")[0],
                ::testing::AllOf(::testing::Gt(10), ::testing::Lt(200)));
}

TEST_F(SceneTest, BloomSpreadsOnlyLightAboveTheThreshold) {
    const auto beside = [&](const std::string& brightness) {
        return pixel_at(show(load_members(R"("emitters": [{"name": "a", "bursts": [{"count": 1}], "lifetime": 9,
            "position": [0, 1, 0], "size": 0.5, "texture": "builtin:square", "brightness": )" +
                                          brightness + R"(}],
            "preview": {"bloom": {"strength": 1}})")),
                        92, 60)[0];
    };
    EXPECT_EQ(beside("1"), 0);
    EXPECT_GT(beside("4"), 20);
}

TEST_F(SceneTest, OverdrawCountsLayersWhateverTheirAlpha) {
    const Loaded loaded = load_members(R"("emitters": [{"name": "a", "bursts": [{"count": 8}], "lifetime": 9,
        "position": [0, 1, 0], "size": 1, "color": "#ffffff01", "blend": "multiply"}])");
    const Image image = show(loaded, {.width = 160, .height = 120, .overdraw = true});
    const Color heat = overdraw_color(8);
    EXPECT_THAT(pixel_at(image, 80, 60),
                is_near(Rgba{int(heat.r * 255), int(heat.g * 255), int(heat.b * 255), 255}, 1));
    EXPECT_EQ(pixel_at(image, 0, 0), black);
}

TEST_F(SceneTest, LinesLieOnTheGroundAndSlotsKeepTheirPictures) {
    const PreviewDesc preview{.ground = {.show = true, .color = {0, 0, 0, 1}}};
    const SceneLine lines[] = {{{-9, 0, 0}, {9, 0, 0}, {}}, {{-9, -0.5f, 0}, {9, -0.5f, 0}, {}}};
    ASSERT_EQ(scene.draw(Instance(), preview, {.width = 80, .height = 60, .lines = lines, .slot = 1}), "");
    ASSERT_EQ(scene.draw(Instance(), preview, {.width = 20, .height = 20}), "");
    EXPECT_EQ(lit_part(scene.read(1)).count, 80);
    EXPECT_EQ(lit_part(scene.read(0)).count, 0);
    EXPECT_THAT(scene.draw(Instance(), preview, {.width = 1 << 20}), HasSubstr("each side"));
}

TEST(Motion, SeekingAlongAPathEqualsPlayingIt) {
    const Loaded rocket = load_shipped("effects/rocket-trail");
    Instance straight(rocket.effect), scrubbed(rocket.effect);
    ASSERT_EQ(play_to(straight, rocket.desc, 1.5), HIBANA_OK);
    for (const double time : {0.013, 0.4, 2.0, 0.77, 0.771, 1.5})
        ASSERT_EQ(play_to(scrubbed, rocket.desc, time), HIBANA_OK);
    EXPECT_GT(straight.stats().alive, 20u);
    EXPECT_EQ(straight.hash(), scrubbed.hash());
    EXPECT_EQ(play_to(straight, rocket.desc, NAN), HIBANA_ERROR_ARGUMENT);
}

TEST(Camera, IsFiniteLookingStraightDownOrAtItself) {
    for (const glm::vec3 position : {glm::vec3(0, 5, 0), {0, -5, 0}, {0, 0, 0}}) {
        const CameraDesc camera{.position = position, .target = {0, 0, 0}};
        const glm::vec4 clip = projection_matrix(camera, 1) * view_matrix(camera) * glm::vec4(1, 1, 1, 1);
        EXPECT_TRUE(std::isfinite(clip.x + clip.y + clip.z + clip.w));
    }
}

TEST(BuiltinTextures, FadeOutBeforeTheEdgeOfEachCell) {
    for (const BuiltinTexture& texture : builtin_textures()) {
        if (texture.name == "square" || texture.name == "blue_fire") continue; // opaque on purpose
        Image image(texture.width, texture.height);
        texture.paint(image.rgba.data(), best_simd_target());
        const uint32_t cell = texture.height / texture.rows;
        int edge = 0, peak = 0;
        for (uint32_t y = 0; y < image.height; ++y)
            for (uint32_t x = 0; x < image.width; ++x) {
                const bool on_edge = (y + 1) % cell < 2 || ((x + 1) % cell < 2 && texture.name != "beam");
                int& most = on_edge ? edge : peak;
                most = std::max<int>(most, image.pixel(x, y)[3]);
            }
        EXPECT_LE(edge, 8) << texture.name;
        EXPECT_GT(peak, 200) << texture.name;
    }
}

TEST_F(SceneTest, AnImageFileDecodesToItsOwnPixels) {
    Image image(3, 2);
    for (size_t i = 0; i < image.rgba.size(); ++i) image.rgba[i] = uint8_t(10 * i);
    EXPECT_EQ(decode_texture(texture(image)), image);
}

TEST(RenderCommand, RefusesBadInputAndLeavesNoFile) {
    const TempFolder folder;
    const std::string preset = shipped("learn/1-points"), out = folder / "a.png";
    EXPECT_EQ(run_hibana({"render", preset, "--size", "0x4", "-o", out}).status, 2);
    EXPECT_EQ(run_hibana({"render", preset, "--time", "-1", "-o", out}).status, 2);
    EXPECT_EQ(run_hibana({"render", preset, "-o", folder / "a.jpg"}).status, 2);
    const RunResult missing = run_hibana({"render", preset, "--set", "emitters.red.texture=\"gone.png\"", "-o", out});
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, HasSubstr("gone.png"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(InfoCommand, NamesTheRendererAndTheInstructionSets) {
    const RunResult result = run_hibana({"info"});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, HasSubstr(hibana_version()));
    EXPECT_THAT(result.out, ContainsRegex("renderer: .*, OpenGL [34]"));
    EXPECT_THAT(result.out, HasSubstr(std::string("\nsimd: ") + hibana_simd_name(0)));
}

} // namespace
} // namespace hibana::testing
