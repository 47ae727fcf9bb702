#include "app/export/bake/bake_export.hpp"
#include "app/export/bake/frame_pixels.hpp"
#include "app/export/bake/sprite_sheet.hpp"
#include "app/export/export_request.hpp"
#include "app/preview/headless_context.hpp"
#include "app/preview/motion.hpp"
#include "app/preview/scene_renderer.hpp"
#include "tests/app/export/fixture.hpp"

#include <nlohmann/json.hpp>
#include <webp/demux.h>

namespace hibana::testing {
namespace {

using ::testing::Contains;
using Json = nlohmann::json;

Image filled(const Image& like, uint8_t grey) {
    Image image(like.width, like.height);
    for (size_t i = 0; i < image.rgba.size(); ++i) image.rgba[i] = i % 4 == 3 ? 255 : grey;
    return image;
}

Image over(uint8_t grey, const Image& layer, bool premultiplied = true) {
    Image image = filled(layer, grey);
    lay_over(image, layer, premultiplied);
    return image;
}

Image cut(const Image& sheet, const Json& rect) {
    Image frame(rect["w"], rect["h"]);
    for (uint32_t y = 0; y < frame.height; ++y)
        std::copy_n(sheet.pixel(rect["x"], rect["y"].get<uint32_t>() + y), frame.width * 4, frame.pixel(0, y));
    return frame;
}

// The smallest rectangle round all that shows in any frame.
PixelRect lit_rect(const std::vector<Image>& frames) {
    uint32_t left = UINT32_MAX, top = UINT32_MAX, right = 0, bottom = 0;
    for (const Image& frame : frames) {
        for (uint32_t i = 0; i < frame.rgba.size(); ++i) {
            if (frame.rgba[i] == 0) continue;
            const uint32_t x = i / 4 % frame.width, y = i / 4 / frame.width;
            left = std::min(left, x), right = std::max(right, x + 1);
            top = std::min(top, y), bottom = std::max(bottom, y + 1);
        }
    }
    return {left, top, right - left, bottom - top};
}

class Bake : public ExportTest {
protected:
    // Smoke under a glow.
    Bake() {
        EmitterDesc smoke{
            .name = "smoke", .rate = 11, .lifetime = {0.4f, 0.7f}, .speed = 2, .spread = 30, .size = 1.2f};
        EmitterDesc glow = smoke;
        smoke.color = {{0.4f, 0.5f, 0.6f, 0.8f}, {0.4f, 0.5f, 0.6f, 0.8f}};
        glow.name = "glow";
        glow.color = {{1, 0.5f, 0.1f, 0.6f}, {1, 0.5f, 0.1f, 0.6f}};
        glow.blend = Blend::additive;
        desc.emitters = {smoke, glow};
    }

    BakedFrames bake() { return bake_frames(plan_bake(desc, settings, job), settings, job); }

    Image live(double time, uint8_t grey) const {
        const HeadlessContext context;
        SceneRenderer renderer(HeadlessContext::loader());
        Instance instance(build_effect(desc).effect);
        play_to(instance, desc, time);
        PreviewDesc preview = desc.preview;
        preview.background = {grey / 255.0f, grey / 255.0f, grey / 255.0f, 1};
        EXPECT_EQ(renderer.draw(instance, preview, {.width = 64, .height = 48}), "");
        return renderer.read();
    }

    void expect_fitted(const BakedFrames& baked) const {
        const PixelRect lit = lit_rect(baked.frames);
        EXPECT_GT(std::min(lit.x, lit.y), 0u);
        EXPECT_LT(lit.x + lit.width, settings.width);
        EXPECT_LT(lit.y + lit.height, settings.height);
        EXPECT_GT(std::max(lit.width / double(settings.width), lit.height / double(settings.height)), 0.75);
        EXPECT_THAT(baked.warnings, IsEmpty());
    }

    BakeSettings settings{.width = 64, .height = 48, .frames = 4, .duration = 1, .start = 0.5};
};

TEST_F(Bake, ASheetLaidOverBlackGreyAndWhiteMatchesTheLiveRender) {
    settings.framing = Framing::camera;
    settings.supersample = 1;
    export_bake(desc, settings, folder / "fire.png", job);
    const Json atlas = Json::parse(read_text(folder / "fire.json"));
    const Image frame = cut(read_image(folder / "fire.png"), atlas["frames"]["fire_0002"]["frame"]);
    for (const uint8_t grey : {0, 128, 255}) {
        const Image expected = live(1, grey);
        EXPECT_LE(largest_difference(over(grey, frame), expected), 2) << int(grey);
        EXPECT_GT(largest_difference(filled(frame, grey), expected), 40) << "the effect must show";
    }
}

TEST_F(Bake, StraightAlphaIsRightOverBlackAndWithoutGlowOverAnything) {
    settings.framing = Framing::camera;
    settings.supersample = 1;
    settings.alpha = BakeAlpha::straight;
    BakedFrames baked = bake();
    EXPECT_LE(largest_difference(over(0, baked.frames[2], false), live(1, 0)), 1);
    EXPECT_THAT(baked.warnings, ElementsAre(HasSubstr("\"glow\" is additive")));

    desc.emitters.pop_back();
    baked = bake();
    EXPECT_LE(largest_difference(over(255, baked.frames[2], false), live(1, 255)), 2);
    EXPECT_THAT(baked.warnings, IsEmpty());
}

TEST(FramePixels, ClearPixelsTakeTheNearestColorSoThatFilteringLeavesNoDarkFringe) {
    Image image(4, 1);
    image.rgba = {100, 50, 0, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 51, 0};
    straighten(image);
    EXPECT_THAT(image.rgba, ElementsAre(255, 128, 0, 100, 255, 128, 0, 0, 0, 0, 255, 0, 0, 0, 255, 51));
}

TEST_F(Bake, SupersamplingSmoothsEdgesAndKeepsPixelSizes) {
    desc.emitters = {with_drawing({.name = "dot",
                                   .bursts = {{0, 1}},
                                   .position = {0, 1, 0},
                                   .lifetime = 9,
                                   .size = 20,
                                   .size_unit = SizeUnit::pixels,
                                   .rotation = 30},
                                  {.texture = "builtin:square"})};
    settings.framing = Framing::camera;
    for (const uint32_t factor : {1, 4}) {
        settings.supersample = factor;
        const Image frame = bake().frames[0];
        double area = 0;
        int partial = 0;
        for (size_t i = 3; i < frame.rgba.size(); i += 4) {
            area += frame.rgba[i] / 255.0;
            partial += frame.rgba[i] % 255 != 0;
        }
        EXPECT_NEAR(area, 400, 8);
        EXPECT_EQ(partial > 40, factor == 4) << partial;
    }
}

TEST_F(Bake, AutomaticFramingHoldsEverythingAndLittleElse) {
    const EffectDesc plain = desc;
    const std::pair<const char*, std::function<void(EmitterDesc&)>> changes[] = {
        {"far out of the camera's view",
         [](EmitterDesc& e) {
             e.position = {30, -8, 0}, e.size = 3;
         }},
        {"all round the camera",
         [](EmitterDesc& e) { e.shape = {.type = ShapeType::sphere, .radius = 9}, e.size = 4; }},
        {"sized in pixels",
         [](EmitterDesc& e) { e.size = 24, e.size_unit = SizeUnit::pixels, e.texture = "builtin:square"; }},
        {"stretched", [](EmitterDesc& e) { e.draw = DrawAs::stretched, e.stretch = 2; }},
        {"on the ground", [](EmitterDesc& e) { e.draw = DrawAs::ground, e.size = 6; }},
        {"with trails", [](EmitterDesc& e) { e.trail.duration = 0.5f, e.speed = 9; }},
        {"blooming", [&](EmitterDesc& e) { e.brightness = 6, desc.preview.bloom.strength = 1; }},
        {"orthographic", [&](EmitterDesc&) { desc.preview.camera.projection = Projection::orthographic; }},
    };
    for (const auto& [what, change] : changes) {
        SCOPED_TRACE(what);
        desc = plain;
        desc.emitters.erase(desc.emitters.begin());
        change(desc.emitters[0]);
        expect_fitted(bake());
    }
}

TEST_F(Bake, ZoomingInSaysThatItClips) {
    settings.zoom = 3;
    EXPECT_THAT(bake().warnings, ElementsAre(HasSubstr("cut at the edge")));
}

TEST_F(Bake, ThePivotIsTheEffectsOrigin) {
    desc.emitters = {
        with_drawing({.name = "origin", .bursts = {{0, 1}}, .lifetime = 9}, {.texture = "builtin:square"})};
    desc.emitters.push_back(desc.emitters[0]);
    desc.emitters[1].name = "other";
    desc.emitters[1].position = {2, 1, 0};
    desc.emitters[1].color = {{1, 0, 0, 1}, {1, 0, 0, 1}};
    const BakedFrames baked = bake();
    EXPECT_LT(baked.pivot.x, 0.2);
    EXPECT_GT(baked.pivot.y, 0.7);
    EXPECT_EQ(baked.frames[0].pixel(uint32_t(baked.pivot.x * 64), uint32_t(baked.pivot.y * 48))[1], 255);
}

TEST_F(Bake, ALoopRepeatsExactlyWithNoiseWavesTrailsChildrenAndMotion) {
    desc.fields = {{.name = "wind", .dimensions = 3, .speed = 0.7f}};
    desc.waves = {{.name = "flicker", .speed = 2.3f}};
    desc.preview.motion = {MotionPath::circle, 1, 0.9f};
    desc.emitters[0].delay = 5;
    desc.emitters[0].turbulence = {.field = "wind", .strength = 4, .scroll = {0, 1, 0}};
    desc.emitters[0].modulation = {{"flicker", "size"}};
    desc.emitters[0].sub_emitters = {{.emitter = "glow", .count = 2}};
    desc.emitters[1].trail.duration = 0.3f;
    settings = {.width = 64, .height = 48, .framing = Framing::camera, .frames = 5, .duration = 0.71, .loop = true};

    BakePlan plan = plan_bake(desc, settings, job);
    EXPECT_DOUBLE_EQ(plan.duration, 43 / 60.0);
    const BakedFrames first = bake_frames(plan, settings, job);
    EXPECT_TRUE(first.loops);
    EXPECT_THAT(first.warnings, IsEmpty());
    EXPECT_GT(largest_difference(first.frames[0], first.frames[1]), 40);
    plan.start += 3 * plan.duration;
    EXPECT_TRUE(bake_frames(plan, settings, job).frames == first.frames);

    BakePlayer player(plan, job);
    player.show(plan.start);
    EXPECT_GT(player.instance().stats("smoke").alive, 0u) << "a delay must not silence a steady emitter";
}

TEST_F(Bake, ALoopThatCannotRepeatSaysWhy) {
    desc.emitters[1].capacity = 7;
    desc.emitters[1].rate = 200;
    settings.loop = true;
    const BakedFrames baked = bake();
    EXPECT_FALSE(baked.loops);
    EXPECT_THAT(baked.warnings, ElementsAre(HasSubstr("capacity of the emitter \"glow\"")));
}

TEST_F(Bake, ALoopFitsRhythmsToItsPeriodAndMakesSceneryOnce) {
    desc.emitters = {{.name = "pulse", .bursts = {{.count = 1, .cycles = 0, .interval = 0.35f}}, .delay = 9},
                     {.name = "puffs", .bursts = {{.count = 1}}, .duration = 0.1f, .loop = true, .pause = 0.45f},
                     {.name = "sign", .bursts = {{.count = 3}}, .lifetime = 1e6, .spin = 20}};
    settings = {.width = 32, .height = 32, .frames = 2, .duration = 1.4, .loop = true};
    const BakePlan plan = plan_bake(desc, settings, job);
    EXPECT_THAT(plan.warnings, ElementsAre(HasSubstr("\"puffs\" repeats every 0.467 s"), HasSubstr("\"sign\" spins")));
    EXPECT_LT(plan.start, 3);
    EXPECT_TRUE(bake_frames(plan, settings, job).loops);

    BakePlayer player(plan, job);
    player.show(10 * plan.duration - 0.001);
    EXPECT_EQ(player.instance().stats("pulse").born, 40u);
    EXPECT_EQ(player.instance().stats("puffs").born, 30u);
    EXPECT_EQ(player.instance().stats("sign").born, 3u);
}

TEST_F(Bake, ALastingTextureScrollsByWholeRepeatsAndHidesNoOtherSeam) {
    desc.emitters = {{.name = "sign", .bursts = {{.count = 1}}, .lifetime = 1e6, .size = 2}};
    EmitterDesc& sign = desc.emitters[0];
    sign.uv.scroll = {0.7f, 0};
    sign.uv.scroll_spread = {0.3f, 0.3f};
    settings = {.width = 64, .height = 64, .framing = Framing::camera, .frames = 2, .duration = 1.1, .loop = true};
    const BakedFrames scrolling = bake();
    EXPECT_TRUE(scrolling.loops);
    EXPECT_THAT(scrolling.warnings, IsEmpty());
    EXPECT_GT(largest_difference(scrolling.frames[0], scrolling.frames[1]), 40);

    sign.offset.x.speed = 0.01f;
    EXPECT_FALSE(bake().loops);
}

TEST_F(Bake, ShippedEffectsWithManyGenerationsOrLastingPartsLoop) {
    for (const char* name : {"presets/effects/fireworks", "presets/effects/campfire", "presets/effects/healing-circle",
                             "presets/effects/magic-portal", "tests/frozen/released-1.0/healing-circle"}) {
        desc = read_preset_file(HIBANA_SOURCE_DIR "/" + std::string(name) + ".json").desc;
        settings = {.width = 96, .height = 96, .framing = Framing::camera, .frames = 1, .loop = true};
        EXPECT_TRUE(bake().loops) << name;
        const BakePlan plan = plan_bake(desc, settings, job);
        BakePlayer player(plan, job);
        player.show(plan.start + 10 * plan.duration);
        EXPECT_FALSE(player.instance().finished()) << "a loop ignores the preview's stop";
    }
}

TEST_F(Bake, TheEffectSuggestsItsOwnLength) {
    const auto planned = [&](const BakeSettings& with) {
        const BakePlan plan = plan_bake(desc, with, job);
        return std::pair(plan.frames, std::round(plan.duration * 1000));
    };
    EXPECT_EQ(planned({}), std::pair(150u, 5000.0));
    EXPECT_EQ(planned({.loop = true}), std::pair(60u, 2000.0));
    EXPECT_EQ(planned({.frames = 16, .fps = 20}), std::pair(16u, 800.0));
    EXPECT_EQ(planned({.fps = 24, .duration = 0.5}), std::pair(12u, 500.0));

    desc.emitters = {{.name = "pulse", .bursts = {{.cycles = 0, .interval = 0.75f}}, .lifetime = 0.49f}};
    EXPECT_EQ(planned({.fps = 20, .loop = true}), std::pair(45u, 2250.0));
    desc.emitters[0].bursts[0].cycles = 1;
    EXPECT_EQ(planned({}), std::pair(15u, 500.0));
    EXPECT_THAT([&] { planned({.start = 3}); }, ThrowsMessage<BadSettings>(HasSubstr("over after 0.5 s")));
}

TEST_F(Bake, TheSheetItsAtlasAndNumberedFilesAgree) {
    const std::vector<std::string> common{"--size",  "40x24", "--frames",  "5",      "--fps",  "10",
                                          "--start", "1",     "--framing", "camera", "--zoom", "4"};
    const auto bake_with = [&](std::vector<std::string> more) {
        more.insert(more.end(), common.begin(), common.end());
        const RunResult result = run("bake", more);
        EXPECT_EQ(result.status, 0) << result;
    };
    bake_with({"--padding", "3", "--columns", "2", "--power-of-two", "-o", "a \"b\".png"});
    bake_with({"--sequence", "--threads", "1", "-o", "frame.png"});

    const Json atlas = Json::parse(read_text(folder / "a \"b\".json"));
    const Image sheet = read_image(folder / atlas["meta"]["image"].get<std::string>());
    EXPECT_EQ(atlas["meta"]["size"], Json({{"w", 128}, {"h", 128}}));
    EXPECT_EQ(std::pair(sheet.width, sheet.height), std::pair(128u, 128u));
    EXPECT_EQ(atlas["meta"]["fps"], 10);
    const Json& names = atlas["animations"]["a \"b\""];
    ASSERT_EQ(names.size(), 5u);
    for (uint32_t i = 0; i < 5; ++i) {
        Json rect = atlas["frames"][names[i].get<std::string>()]["frame"];
        EXPECT_EQ(rect, Json({{"x", 3 + i % 2 * 46}, {"y", 3 + i / 2 * 30}, {"w", 40}, {"h", 24}}));
        const Image frame = read_image(numbered(folder / "frame.png", i));
        EXPECT_TRUE(touches_edge(frame));
        EXPECT_TRUE(cut(sheet, rect) == frame) << i;

        rect["h"] = 1;
        const Image top_row = cut(sheet, rect);
        rect["y"] = rect["y"].get<int>() - 3;
        EXPECT_TRUE(cut(sheet, rect) == top_row) << "padding repeats the edge";
    }
    EXPECT_FALSE(files().contains("frame_0005.png"));
}

TEST_F(Bake, TheAtlasNeverReplacesThePreset) {
    const RunResult result = run("bake", {"--size", "16", "--frames", "2", "-o", "preset.png"});
    EXPECT_THAT(result.err, HasSubstr("preset.atlas.json"));
    EXPECT_EQ(run("bake", {"--size", "16", "--frames", "2", "--atlas", "preset.json", "-o", "b.png"}).status, 1);
    EXPECT_THAT(files(), ElementsAre("preset.atlas.json", "preset.json", "preset.png"));
    EXPECT_EQ(read_text(folder / "preset.json"), write_preset(desc));
}

TEST_F(Bake, AnAtlasInAnotherFolderFindsItsSheet) {
    settings.atlas = temp / "atlas.json";
    export_bake(desc, settings, folder / "fire.png", job);
    EXPECT_EQ(Json::parse(read_text(settings.atlas))["meta"]["image"], "тест 日本 %25/fire.png");
}

TEST_F(Bake, ALosslessWebpHoldsTheFramesAndKeepsTime) {
    settings = {
        .format = BakeFormat::webp, .width = 32, .height = 24, .frames = 3, .fps = 30, .start = 1, .quality = 100};
    desc.preview.background = {0, 0, 1, 1};
    export_bake(desc, settings, folder / "fire.webp", job);
    const std::string bytes = read_text(folder / "fire.webp");
    const WebPData data{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                               WebPAnimDecoderDelete);
    ASSERT_TRUE(decoder);
    std::vector<int> ends;
    for (const Image& expected : bake().frames) {
        uint8_t* rgba = nullptr;
        ASSERT_TRUE(WebPAnimDecoderGetNext(decoder.get(), &rgba, &ends.emplace_back()));
        EXPECT_TRUE(std::equal(expected.rgba.begin(), expected.rgba.end(), rgba));
        EXPECT_THAT(std::vector(rgba, rgba + 4), ElementsAre(0, 0, 255, 255));
    }
    EXPECT_THAT(ends, ElementsAre(33, 67, 100));
    EXPECT_FALSE(WebPAnimDecoderHasMoreFrames(decoder.get()));
}

TEST_F(Bake, TheDialogsRequestAndTheCommandWriteTheSameBytes) {
    const ExportRequest request{.desc = desc, .bake = {.width = 32, .height = 32, .frames = 4, .loop = true}};
    const std::filesystem::path name = request.suggested_name("fire");
    run_export(request, temp / name, job);
    ASSERT_EQ(run("bake", {"--size", "32", "--frames", "4", "--loop", "--threads", "1", "-o", name}).status, 0);
    EXPECT_TRUE(read_text(temp / "fire_sheet.png") == read_text(folder / "fire_sheet.png"));
    EXPECT_EQ(read_text(temp / "fire_sheet.json"), read_text(folder / "fire_sheet.json"));

    const Json atlas = Json::parse(read_text(temp / "fire_sheet.json"));
    EXPECT_EQ(atlas["meta"]["loop"], true);
    EXPECT_TRUE(preview_export(request, temp / name, job).frames.at(3) ==
                cut(read_image(temp / name), atlas["frames"]["fire_sheet_0003"]["frame"]));
}

TEST_F(Bake, AFailedOrCancelledSequenceChangesNoFile) {
    settings.format = BakeFormat::sequence;
    temp.write(folder / "f_0000.png", "old");
    std::filesystem::create_directory(folder / "f_0002.png");
    EXPECT_THAT([&] { export_bake(desc, settings, folder / "f.png", job); },
                ThrowsMessage<InputError>(HasSubstr("f_0002.png")));
    std::filesystem::remove(folder / "f_0002.png");

    settings.frames = 1500; // more than the usual allowance of open files
    std::thread canceller([&] {
        while (progress.fraction() == 0 && !progress.cancelled()) std::this_thread::yield();
        progress.cancel();
    });
    EXPECT_THROW(export_bake(desc, settings, folder / "f.png", job), Cancelled);
    progress.cancel();
    canceller.join();
    EXPECT_THAT(files(), ElementsAre("f_0000.png"));
    EXPECT_EQ(read_text(folder / "f_0000.png"), "old");
}

TEST_F(Bake, RefusalsNameTheCauseAndWriteNothing) {
    const std::tuple<std::vector<std::string>, int, const char*> cases[] = {
        {{"--size", "2048", "-o", "a.png"}, 2, "limit is 16384"},
        {{"--size", "5000", "-o", "a.png"}, 2, "4096 pixels a side"},
        {{"--size", "4096", "-o", "a.webp"}, 2, "limit is 268435456"},
        {{"--duration", "600", "-o", "a.png"}, 2, "limit is 4096"},
        {{"--duration", "1", "--fps", "10", "--frames", "30", "-o", "a.png"}, 2, "give two"},
        {{"--alpha", "premultiplied", "-o", "a.webp"}, 2, "straight or opaque"},
        {{"-o", "a.gif"}, 2, ".webp"},
        {{"--size", "16", "--set", "emitters.glow.size_unit=\"pixels\"", "--set", "emitters.glow.size=50", "-o",
          "a.png"},
         2,
         "at least 54 pixels"},
        {{"--set", "emitters=[]", "-o", "a.png"}, 1, "no emitter"},
        {{"--set", "emitters.glow.texture=\"gone.png\"", "-o", "a.png"}, 1, "gone.png"},
    };
    for (const auto& [arguments, status, message] : cases) {
        const RunResult result = run("bake", arguments);
        EXPECT_EQ(result.status, status) << result;
        EXPECT_THAT(result.err, HasSubstr(message));
    }
    EXPECT_THAT(files(), ElementsAre("preset.json"));
}

TEST_F(Bake, AnEmptyPictureIsReported) {
    for (EmitterDesc& emitter : desc.emitters) emitter.delay = 50;
    EXPECT_THAT(bake().warnings, Contains(HasSubstr("nothing shows")));
}

} // namespace
} // namespace hibana::testing
