#include "app/export/bake/bake_frames.hpp"
#include "tests/app/export/fixture.hpp"

#include <cstring>

namespace hibana::testing {
namespace {

uint32_t color_at(const Image& image, uint32_t x, uint32_t y) {
    uint32_t color = 0;
    std::memcpy(&color, image.pixel(x, y), sizeof color);
    return color;
}

// Of the pixels that are not wholly clear.
std::set<uint32_t> palette_of(const std::vector<Image>& images) {
    std::set<uint32_t> colors;
    for (const Image& image : images)
        for (uint32_t y = 0; y < image.height; ++y)
            for (uint32_t x = 0; x < image.width; ++x)
                if (image.pixel(x, y)[3] > 0) colors.insert(color_at(image, x, y));
    return colors;
}

bool is_made_of_blocks(const Image& image, uint32_t side) {
    for (uint32_t y = 0; y < image.height; ++y)
        for (uint32_t x = 0; x < image.width; ++x)
            if (color_at(image, x, y) != color_at(image, x - x % side, y - y % side)) return false;
    return true;
}

class PixelArt : public ExportTest {
protected:
    PixelArt() {
        const uint8_t colors[5][4] = {
            {90, 45, 30, 255}, {217, 130, 43, 255}, {255, 205, 56, 255}, {1, 2, 254, 255}, {}};
        for (uint32_t y = 0; y < source.height; ++y)
            for (uint32_t x = 0; x < source.width; ++x)
                std::memcpy(source.pixel(x, y), colors[(x + 2 * y + x * y) % 5], 4);
        write_png(folder / "sprite.png", source);
        job.build.folder = folder;

        desc.mode = EffectMode::flat;
        desc.preview.camera.projection = Projection::orthographic;
        desc.preview.pixels_per_unit = 8;
        desc.emitters = {with_drawing({.name = "a", .rate = 0, .bursts = {{.count = 1}}, .speed = 0, .size = 1},
                                      {.texture = "sprite.png", .filter = Filter::nearest, .alpha_cutoff = 0.5f})};
    }

    BakedFrames bake() { return bake_frames(plan_bake(desc, settings, job), settings, job); }

    Image source{8, 8};
    BakeSettings settings{.width = 64, .height = 64, .frames = 4, .duration = 0.8, .start = 0.05};
};

TEST_F(PixelArt, FourColoursBakeToThoseFourWhileSpritesMoveTurnAndShrink) {
    EmitterDesc& emitter = desc.emitters[0];
    emitter.bursts[0].count = 12;
    emitter.speed = {0.5f, 2};
    emitter.spread = 180;
    emitter.spin = {-200, 200};
    emitter.size_end = Range(0.3f);
    ASSERT_EQ(palette_of({source}).size(), 4u);
    for (const BakeAlpha alpha : {BakeAlpha::premultiplied, BakeAlpha::straight}) {
        settings.alpha = alpha;
        EXPECT_EQ(palette_of(bake().frames), palette_of({source}));
    }
    desc.preview.pixels_per_unit = 0;
    EXPECT_GT(palette_of(bake().frames).size(), 4u);
}

TEST_F(PixelArt, AStillSpriteIsItsSourceEnlargedAWholeNumberOfTimes) {
    desc.emitters[0].position = {0.33f, -0.21f, 0};
    const BakedFrames baked = bake();
    EXPECT_THAT(baked.warnings, IsEmpty());
    const Image& frame = baked.frames[0];
    uint32_t side = 8;
    while (!is_made_of_blocks(frame, side)) --side;
    EXPECT_GE(side, 5u);

    uint32_t first = 0; // the source's top left pixel is opaque
    while (frame.rgba[4 * first + 3] == 0) ++first;
    for (uint32_t y = 0; y < source.height; ++y)
        for (uint32_t x = 0; x < source.width; ++x)
            ASSERT_EQ(color_at(frame, first % frame.width + x * side, first / frame.width + y * side),
                      color_at(source, x, y));
}

TEST_F(PixelArt, FramesTooSmallForTheGridGetAWarning) {
    desc.preview.pixels_per_unit = 200;
    EXPECT_THAT(bake().warnings, ElementsAre(HasSubstr("too small for the pixel grid")));
}

TEST_F(PixelArt, ARenderShowsTheGrid) {
    desc.emitters[0].rotation = 30;
    ASSERT_EQ(run("render", {"--time", "0.5", "--size", "128x128", "-o", "a.png"}).status, 0);
    const Image image = read_image(folder / "a.png"); // 32 cells high
    EXPECT_TRUE(is_made_of_blocks(image, 4));
    EXPECT_EQ(palette_of({image}).size(), 5u); // with the background
}

} // namespace
} // namespace hibana::testing
