// Linear output and fog.
#include "tests/render/support.hpp"

#include <glm/gtc/color_space.hpp>

namespace hibana::testing {
namespace {

float light_of(int level) { return glm::convertSRGBToLinear(glm::vec3(float(level) / 255)).x; }

class OutputTest : public GlTest {
protected:
    // The middle of a floating-point target, after drawing over a grey.
    glm::vec4 over(float grey, const Sprites& sprites) {
        hdr.bind(side, side);
        glClearColor(grey, grey, grey, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        EXPECT_EQ(renderer.draw(sprites.batch(), view, projection, &options), HIBANA_OK) << renderer.error();
        glm::vec4 pixel;
        glReadPixels(side / 2, side / 2, 1, 1, GL_RGBA, GL_FLOAT, &pixel.x);
        return pixel;
    }

    static Sprites square(uint32_t blend, const Rgba& color, const glm::vec3& at = glm::vec3(0), float size = 20) {
        Sprites sprites = Sprites().add(at, size, color);
        sprites.settings.blend = blend;
        return sprites;
    }

    static Image texel(const std::array<uint8_t, 4>& rgba) {
        Image image(1, 1);
        image.rgba.assign(rgba.begin(), rgba.end());
        return image;
    }

    RenderTarget hdr{GL_RGBA32F, GL_NONE};
};

TEST_F(OutputTest, EveryBlendWorksOnLinearLight) {
    options.linear = 1;
    const float c = light_of(200) * light_of(128), a = 0.6f, d = 0.25f;
    for (const auto& [blend, expected] : {std::pair(HIBANA_BLEND_OPAQUE, c),
                                          {HIBANA_BLEND_ALPHA, c * a + d * (1 - a)},
                                          {HIBANA_BLEND_ADDITIVE, c * a + d},
                                          {HIBANA_BLEND_MULTIPLY, c * a * d + d * (1 - a)},
                                          {HIBANA_BLEND_SUBTRACT, d - c * a}}) {
        Sprites sprites = square(blend, {128, 128, 128, 153});
        sprites.settings.texture = texture(texel({200, 200, 200, 255}));
        EXPECT_NEAR(over(d, sprites).r, expected, 1e-3) << blend;
    }
}

TEST_F(OutputTest, CoverageIsNotDecodedAndGlowIs) {
    options.linear = 1;
    Sprites sprites = square(HIBANA_BLEND_ALPHA, {255, 255, 255, 255});
    sprites.settings.texture = texture(texel({200, 200, 200, 102}));
    EXPECT_NEAR(over(0, sprites).r, light_of(200) * 0.4f, 2e-3);
    EXPECT_NEAR(over(0, square(HIBANA_BLEND_PREMULTIPLIED, {80, 80, 80, 102})).r, light_of(200) * 0.4f, 2e-3);
    EXPECT_NEAR(over(0.5f, square(HIBANA_BLEND_PREMULTIPLIED, {80, 80, 80, 0})).r, light_of(80) + 0.5f, 1e-3);
}

TEST_F(OutputTest, BrightnessMultipliesLightPastWhite) {
    options.linear = 1;
    Sprites sprites = square(HIBANA_BLEND_ADDITIVE, {255, 128, 0, 255});
    sprites.brightness = {8};
    const glm::vec4 pixel = over(0, sprites);
    EXPECT_NEAR(pixel.r, 8, 0.01);
    EXPECT_NEAR(pixel.g, 8 * light_of(128), 0.01);
}

TEST_F(OutputTest, AnSrgbTargetHoldsTheArtistsColourAndBlendsInLinearLight) {
    RenderTarget srgb(GL_SRGB8_ALPHA8, GL_NONE);
    srgb.bind(side, side);
    glClear(GL_COLOR_BUFFER_BIT);
    options.linear = 1;
    const Sprites sprites =
        Sprites().add({-16, 0, 0}, 10, {30, 128, 220, 255}).add({16, 0, 0}, 10, {255, 255, 255, 128});
    ASSERT_EQ(renderer.draw(sprites.batch(), view, projection, &options), HIBANA_OK);
    EXPECT_THAT(pixel_at(srgb.read(), 16, 32), is_near(Rgba{30, 128, 220, 255}, 1));
    EXPECT_THAT(pixel_at(srgb.read(), 48, 32), is_near(Rgba{188, 188, 188, 255}, 1));
    EXPECT_FALSE(glIsEnabled(GL_FRAMEBUFFER_SRGB));
}

TEST_F(OutputTest, APreviewCanBeLinear) {
    Loaded loaded = load_members(R"("emitters": [{"name": "a", "bursts": [{"count": 1}], "lifetime": 9, "size": 1,
        "texture": "builtin:square", "blend": "alpha", "color": "#ff800080"}],
        "preview": {"background": "#004080", "camera": {"position": [0, 0, 4], "target": [0, 0, 0]}})");
    loaded.desc.preview.linear = true;
    Instance instance(loaded.effect);
    instance.update(0.1);
    SceneRenderer scene(HeadlessContext::loader());
    ASSERT_EQ(scene.draw(instance, loaded.desc.preview, {.width = side, .height = side}), "");
    EXPECT_THAT(pixel_at(scene.read(), 1, 1), is_near(Rgba{0, 64, 128, 255}, 1));
    EXPECT_THAT(pixel_at(scene.read(), 32, 32), is_near(Rgba{188, 102, 92, 255}, 1));
    ASSERT_EQ(scene.draw(instance, loaded.desc.preview, {.width = side, .height = side, .transparent = true}), "");
    EXPECT_THAT(pixel_at(scene.read(), 32, 32), is_near(Rgba{128, 64, 0, 128}, 1));
}

TEST_F(OutputTest, FogColoursWhatCoversAndFadesTheRest) {
    options.fog = HIBANA_GL_FOG_LINEAR;
    options.fog_start = 2;
    options.fog_end = 10;
    options.fog_color[0] = 0.8f;
    const float left = 0.75f, c = 0.2f, a = 0.6f, d = 0.5f, fog = 0.8f * (1 - left);
    for (const auto& [blend, expected] : {std::pair(HIBANA_BLEND_OPAQUE, c * left + fog),
                                          {HIBANA_BLEND_ALPHA, (c * left + fog) * a + d * (1 - a)},
                                          {HIBANA_BLEND_PREMULTIPLIED, c * left + fog * a + d * (1 - a)},
                                          {HIBANA_BLEND_ADDITIVE, c * a * left + d},
                                          {HIBANA_BLEND_MULTIPLY, d * (c * a * left + 1 - a * left)},
                                          {HIBANA_BLEND_SUBTRACT, d - c * a * left}})
        EXPECT_NEAR(over(d, square(blend, {51, 51, 51, 153}, {0, 0, -4})).r, expected, 1e-3) << blend;
}

TEST_F(OutputTest, FogThickensByItsFormula) {
    look_in_perspective({0, 0, 3});
    const Sprites sprites = square(HIBANA_BLEND_ADDITIVE, {255, 255, 255, 255}, {0, 0, -7}, 1);
    options.fog_density = 0.2f;
    options.fog = HIBANA_GL_FOG_EXPONENTIAL;
    EXPECT_NEAR(over(0, sprites).r, std::exp(-2.0f), 1e-3);
    options.fog = HIBANA_GL_FOG_EXPONENTIAL_SQUARED;
    EXPECT_NEAR(over(0, sprites).r, std::exp(-4.0f), 1e-3);
    options.fog_start = 11;
    EXPECT_NEAR(over(0, sprites).r, 1, 1e-3);

    options.fog_start = 0;
    options.fog_density = 0.05f;
    const Sprites wide = square(HIBANA_BLEND_ADDITIVE, {255, 255, 255, 255}, {0, 0, -7}, 100);
    clear();
    const Image flat = draw(wide);
    EXPECT_EQ(pixel_at(flat, 0, 0), pixel_at(flat, 32, 32));
    options.fog_radial = 1;
    clear();
    const Image radial = draw(wide);
    EXPECT_EQ(pixel_at(radial, 32, 32), pixel_at(flat, 32, 32));
    EXPECT_LT(pixel_at(radial, 0, 0)[0], pixel_at(flat, 0, 0)[0] - 5);
}

TEST_F(OutputTest, BadFogIsRefused) {
    const hibana_batch batch{};
    const auto refusal = [&](uint32_t fog, float end, float density) -> std::string {
        options.fog = fog;
        options.fog_end = end;
        options.fog_density = density;
        EXPECT_EQ(
            hibana_gl_draw_batches(renderer.get(), &batch, sizeof batch, 0, &view[0].x, &projection[0].x, &options),
            HIBANA_ERROR_ARGUMENT);
        return renderer.error();
    };
    EXPECT_THAT(refusal(4, 1, 1), ::testing::HasSubstr("hibana_gl_fog"));
    EXPECT_THAT(refusal(HIBANA_GL_FOG_LINEAR, 0, 1), ::testing::HasSubstr("fog_end"));
    EXPECT_THAT(refusal(HIBANA_GL_FOG_EXPONENTIAL, 1, NAN), ::testing::HasSubstr("fog_density"));
}

} // namespace
} // namespace hibana::testing
