// What a batch looks like: blending, points against quads, depth and textures.
#include "tests/render/support.hpp"

#include <random>

namespace hibana::testing {
namespace {

using SpriteTest = GlTest;

constexpr Rgba white{255, 255, 255, 255}, red{255, 0, 0, 255}, green{0, 255, 0, 255};

template <class Paint>
Image painted(uint32_t width, uint32_t height, const Paint& paint) {
    Image image(width, height);
    for (uint32_t y = 0; y < height; ++y)
        for (uint32_t x = 0; x < width; ++x) std::copy_n(Rgba(paint(x, y)).begin(), 4, image.pixel(x, y));
    return image;
}

Sprites scattered(uint32_t seed, int count, float reach) {
    std::mt19937 random(seed);
    const auto between = [&](float low, float high) { return low + (high - low) * float(random() % 9973) / 9973; };
    const auto byte = [&] { return int(random() % 256); };
    Sprites sprites;
    for (int i = 0; i < count; ++i)
        sprites.add({between(-reach, reach), between(-reach, reach), between(-reach, reach)}, between(0.005f, 0.5f),
                    {byte(), byte(), byte(), byte()});
    return sprites;
}

TEST_F(SpriteTest, BlendModesFollowTheirFormulas) {
    const Rgba behind{40, 120, 200, 255}, texel{255, 204, 102, 204}, color{200, 100, 150, 128};
    Sprites sprites = Sprites().add({0, 0, 0}, 20, color);
    sprites.settings.texture = texture(painted(2, 2, [&](uint32_t, uint32_t) { return texel; }));
    sprites.brightness = {1.25f};

    for (uint32_t blend = HIBANA_BLEND_OPAQUE; blend <= HIBANA_BLEND_MULTIPLY; ++blend) {
        Rgba expected = behind;
        for (size_t i = 0; i < 3; ++i) {
            const double t = texel[i] / 255.0 * 0.8, c = color[i] / 255.0 * 1.25, a = 128 / 255.0;
            const double d = behind[i] / 255.0, through = d * (1 - 0.8 * a);
            const double results[] = {t * c, t * c * a + through, t * c * a + d, t * c + through,
                                      t * c * a * d + through};
            expected[i] = int(std::min(results[blend], 1.0) * 255 + 0.5);
        }
        clear(behind);
        sprites.settings.blend = blend;
        EXPECT_THAT(pixel_at(draw(sprites), 32, 32), is_near(expected, 1)) << "blend " << blend;
    }
}

TEST_F(SpriteTest, ColoursBlendAsStored) {
    Sprites sprites = Sprites().add({0, 0, 0}, 20, {64, 64, 64, 255}).add({0, 0, 0}, 20, {64, 64, 64, 255});
    sprites.settings.blend = HIBANA_BLEND_ADDITIVE;
    EXPECT_EQ(pixel_at(draw(sprites), 32, 32), (Rgba{128, 128, 128, 255}));
}

TEST_F(SpriteTest, PlainSpritesAreRealPoints) {
    const Lit lit = lit_part(draw(Sprites().add({0, 0, 0}, 20)));
    EXPECT_EQ(lit.count, 400);
    EXPECT_EQ(lit.left, 22);
    EXPECT_EQ(renderer.stats().points, 1u);
    EXPECT_EQ(renderer.stats().quads, 0u);
}

TEST_F(SpriteTest, PointsAndQuadsGiveTheSamePicture) {
    const hibana_texture* leaf = texture("builtin:leaf");
    for (uint32_t seed = 0; seed < 20; ++seed) {
        Sprites sprites = scattered(seed, seed < 10 ? 6 : 60, seed % 2 ? 0.6f : 1.6f);
        sprites.settings.texture = leaf;
        sprites.settings.blend = HIBANA_BLEND_ALPHA + seed / 2 % 2;
        Image pictures[2];
        for (const uint32_t quads : {1u, 0u}) {
            clear(black, 160, 120);
            look_in_perspective({1, 1, 3});
            options.force_quads = quads;
            pictures[quads] = draw(sprites);
        }
        if (seed % 2) {
            EXPECT_GT(renderer.stats().points, 0u);
        }
        EXPECT_GT(lit_part(pictures[0]).count, 0);
        // A pixel centre within rounding of a sprite's edge may fall on either side of it.
        EXPECT_LE(differing_pixels(pictures[0], pictures[1], 2), 8) << "seed " << seed;
    }
}

TEST_F(SpriteTest, MixingPointsAndQuadsKeepsTheOrder) {
    Sprites sprites;
    for (int i = 0; i < 200; ++i) {
        sprites.add({20, 0, 0}, i % 2 ? 40 : 10, {i, 0, 0, 255}); // the wide ones cross the edge
        clear();
        ASSERT_EQ(pixel_at(draw(sprites), 52, 32)[0], i);
        ASSERT_LE(renderer.stats().draw_calls, 3u);
    }
}

TEST_F(SpriteTest, ASpriteWhoseCentreIsOffScreenShowsItsVisiblePart) {
    for (const glm::vec3 at : {glm::vec3(36, 0, 0), {-36, 0, 0}, {0, 36, 0}, {0, -36, 0}}) {
        clear();
        EXPECT_EQ(lit_part(draw(Sprites().add(at, 20))).count, 6 * 20);
    }
}

TEST_F(SpriteTest, ASprite2000PixelsWideDrawsAtFullSize) {
    Sprites sprites = Sprites().add({0, 0, 0}, 2000);
    sprites.settings.size_in_pixels = 1;
    clear(black, 2048, 2048);
    look_in_perspective();
    const Lit lit = lit_part(draw(sprites));
    EXPECT_EQ(lit.width(), 2000);
    EXPECT_EQ(lit.count, 2000 * 2000);
}

TEST_F(SpriteTest, WorldSizesShrinkWithDistanceAndPixelSizesDoNot) {
    const auto width_at = [&](float z, float size, bool in_pixels) {
        Sprites sprites = Sprites().add({0, 0, z}, size);
        sprites.settings.size_in_pixels = in_pixels;
        clear();
        return lit_part(draw(sprites)).width();
    };
    look_in_perspective();
    const float forty_pixels = 40.0f / side * 2 * 3 / projection[1][1];
    EXPECT_EQ(width_at(0, forty_pixels, false), 40);
    EXPECT_EQ(width_at(-3, forty_pixels, false), 20);
    EXPECT_EQ(width_at(0, 12, true), 12);
    EXPECT_EQ(width_at(-3, 12, true), 12);
    options.pixel_scale = 2;
    EXPECT_EQ(width_at(0, 12, true), 24);
}

TEST_F(SpriteTest, SpritesThinnerThanAPixelDimAndDoNotFlicker) {
    for (int step = 0; step < 10; ++step) {
        clear();
        const Image image = draw(Sprites().add({0.05f + 0.1f * float(step), 0.3f, 0}, 0.5f));
        const Lit lit = lit_part(image);
        ASSERT_EQ(lit.count, 1);
        EXPECT_NEAR(pixel_at(image, lit.left, lit.top)[0], 64, 1);
    }
}

TEST_F(SpriteTest, NothingComesOfSpritesBehindTheCameraOrWithoutSize) {
    look_in_perspective();
    Sprites sprites = Sprites().add({0, 0, 4}, 1).add({0, 0, 0}, 0).add({0, 0, 0}, -1).add({NAN, 0, 0}, 1);
    sprites.settings.blend = HIBANA_BLEND_OPAQUE;
    for (const uint32_t quads : {0u, 1u}) {
        options.force_quads = quads;
        EXPECT_EQ(lit_part(draw(sprites)).count, 0);
    }
}

TEST_F(SpriteTest, BlendedSpritesTestDepthButWriteItOnlyWhenAsked) {
    Sprites near_then_far = Sprites().add({0, 0, 1}, 20, {0, 0, 0, 0}).add({0, 0, -1}, 40, red);
    EXPECT_EQ(pixel_at(draw(near_then_far), 32, 32), red);

    clear();
    near_then_far.settings.depth_write = 1;
    EXPECT_EQ(pixel_at(draw(near_then_far), 32, 32), black);

    Sprites hidden = Sprites().add({0, 0, -2}, 10, green);
    EXPECT_EQ(pixel_at(draw(hidden), 32, 32), black);
    hidden.settings.depth_test = 0;
    EXPECT_EQ(pixel_at(draw(hidden), 32, 32), green);
}

TEST_F(SpriteTest, ReversedDepthKeepsTheGreater) {
    glClearDepth(0);
    clear();
    projection[2][2] *= -1;
    options.reversed_depth = 1;
    Sprites sprites = Sprites().add({0, 0, 1}, 20, green).add({0, 0, -1}, 40, red);
    sprites.settings.depth_write = 1;
    const Image image = draw(sprites);
    EXPECT_EQ(pixel_at(image, 32, 32), green);
    EXPECT_EQ(pixel_at(image, 16, 32), red);
}

TEST_F(SpriteTest, SoftSpritesFadeTowardsTheScene) {
    RenderTarget scene(GL_NONE, GL_DEPTH_COMPONENT24);
    for (const bool perspective : {false, true}) {
        if (perspective) look_in_perspective();
        const glm::vec4 wall = projection * view * glm::vec4(0, 0, 0, 1);
        scene.bind(side, side);
        glClearDepth(wall.z / wall.w / 2 + 0.5);
        glClear(GL_DEPTH_BUFFER_BIT);
        options.scene_depth = scene.depth();

        for (const float gap : {0.25f, 0.5f, 1.5f}) {
            clear();
            Sprites sprites = Sprites().add({0, 0, gap}, 10);
            sprites.settings.soft_distance = 1;
            EXPECT_NEAR(pixel_at(draw(sprites), 32, 32)[0], 255 * std::min(gap, 1.0f), 2) << gap;
        }
    }
}

TEST_F(SpriteTest, RotationIsAnticlockwiseAndTheTextureIsUpright) {
    Sprites sprites = Sprites().add({0, 0, 0}, 40);
    sprites.settings.texture = texture(painted(8, 8, [](uint32_t, uint32_t y) { return y < 4 ? red : green; }));
    EXPECT_EQ(pixel_at(draw(sprites), 32, 20), red);
    sprites.rotation = {1.5708f};
    const Image turned = draw(sprites);
    EXPECT_EQ(pixel_at(turned, 20, 32), red);
    EXPECT_EQ(pixel_at(turned, 44, 32), green);
}

TEST_F(SpriteTest, StretchedSpritesAreLongerByWhatCrossesTheView) {
    Sprites sprites = Sprites().add({0, 0, 0}, 4);
    sprites.settings.geometry = HIBANA_GEOMETRY_STRETCHED;
    sprites.stretch_x = {30};
    sprites.stretch_y = {0};
    sprites.stretch_z = {50};
    const Lit lit = lit_part(draw(sprites));
    EXPECT_EQ(lit.width(), 34);
    EXPECT_EQ(lit.height(), 4);
}

TEST_F(SpriteTest, StripsOfOneBatchAreNotJoined) {
    Sprites ribbons = Sprites().add({-10, 20, 0}, 4).add({10, 20, 0}, 4).add({-10, -20, 0}, 4).add({10, -20, 0}, 4);
    ribbons.settings.geometry = HIBANA_GEOMETRY_RIBBONS;
    ribbons.along = {0, 1, 0, 1};
    EXPECT_EQ(lit_part(draw(ribbons)).count, 2 * 20 * 4);
}

TEST_F(SpriteTest, ClearTexelsLeaveNoDarkFringeAtAnySize) {
    Sprites sprites = Sprites().add({0.3f, 0.3f, 0}, 0);
    sprites.settings.texture =
        texture(painted(32, 32, [](uint32_t x, uint32_t y) { return (x / 3 + y / 3) % 2 ? white : Rgba{}; }));
    clear(white);
    const Image blank = target.read();
    for (const float size : {3.0f, 11.0f, 60.0f}) {
        sprites.size = {size};
        EXPECT_LE(largest_difference(draw(sprites), blank), 1) << size;
    }
}

TEST_F(SpriteTest, MipmapsAverageFineDetail) {
    Sprites sprites = Sprites().add({0.3f, 0.3f, 0}, 7);
    sprites.settings.texture = texture(painted(64, 64, [](uint32_t x, uint32_t) { return x % 2 ? white : black; }));
    const Image image = draw(sprites);
    for (int x = 30; x < 35; ++x) EXPECT_NEAR(pixel_at(image, x, 32)[0], 128, 2);
}

TEST_F(SpriteTest, FlipbookCellsDoNotBleedAtAnySize) {
    for (const uint32_t cell : {32u, 50u, 37u}) {
        Sprites sprites = Sprites().add({0.3f, 0.3f, 0}, 0);
        sprites.frame = {4};
        sprites.settings.columns = sprites.settings.rows = 3;
        sprites.settings.frames = 9;
        sprites.settings.texture = texture(painted(
            3 * cell, 3 * cell, [&](uint32_t x, uint32_t y) { return x / cell == 1 && y / cell == 1 ? green : red; }));
        for (const float size : {1.0f, 2.0f, 5.0f, 13.0f, 60.0f}) {
            clear();
            sprites.size = {size};
            const Image image = draw(sprites);
            EXPECT_EQ(pixel_at(image, 32, 31), green);
            int reddest = 0;
            for (size_t i = 0; i < image.rgba.size(); i += 4) reddest = std::max<int>(reddest, image.rgba[i]);
            EXPECT_LE(reddest, 1) << cell << " px cells at " << size;
        }
    }
}

TEST_F(SpriteTest, FlipbookFramesMixAndWrap) {
    Sprites sprites = Sprites().add({0, 0, 0}, 20);
    sprites.settings.columns = sprites.settings.rows = 2;
    sprites.settings.frames = 3;
    sprites.settings.texture =
        texture(painted(8, 8, [](uint32_t x, uint32_t y) { return x >= 4 ? white : (y < 4 ? red : green); }));
    sprites.frame = {2.25f};
    EXPECT_THAT(pixel_at(draw(sprites), 32, 32), is_near(Rgba{64, 191, 0, 255}, 1));
}

TEST_F(SpriteTest, ErosionEatsTheLowPartsFirst) {
    Sprites sprites = Sprites().add({0, 0, 0}, side);
    sprites.settings.erosion_softness = 0.25f;
    sprites.settings.erosion_texture = texture(painted(side, side, [](uint32_t x, uint32_t) {
        return Rgba{int(x) * 4, 0, 0, 255};
    }));
    for (const float erosion : {0.0f, 0.5f, 1.0f}) {
        clear();
        sprites.erosion = {erosion};
        const Image image = draw(sprites);
        for (int x = 0; x < side; ++x) {
            const float expected = std::clamp((float(x) * 4 / 255 - erosion * 1.25f) / 0.25f + 1, 0.0f, 1.0f);
            ASSERT_NEAR(pixel_at(image, x, 32)[0], expected * 255, 1) << erosion << " at " << x;
        }
    }
}

} // namespace
} // namespace hibana::testing
