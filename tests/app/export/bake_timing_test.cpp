#include "app/export/bake/bake_export.hpp"
#include "tests/app/export/fixture.hpp"

namespace hibana::testing {
namespace {

using BakeTiming = ExportTest;

TEST_F(BakeTiming, WebpFramesTooShortForBrowsersGetAWarning) {
    desc.emitters = {{.name = "sparks"}};
    const auto warnings_at = [&](double fps) {
        const BakeSettings settings{.format = BakeFormat::webp, .frames = 3, .fps = fps};
        return check_bake(plan_bake(desc, settings, job), settings, folder / "fire.webp").warnings;
    };
    EXPECT_THAT(warnings_at(120), ElementsAre(HasSubstr("as 100 ms")));
    EXPECT_THAT(warnings_at(92), ElementsAre(HasSubstr("as 100 ms"))) << "some of its frames last 10 ms";
    EXPECT_THAT(warnings_at(90), IsEmpty());
}

TEST_F(BakeTiming, AStreamOnAParentsParticlesEndsWithThem) {
    desc.emitters = {{.name = "rocket", .bursts = {{.count = 1}}, .lifetime = 0.5f},
                     {.name = "smoke", .parent = "rocket", .rate = 60, .lifetime = 0.5f}};
    EXPECT_NEAR(plan_bake(desc, {}, job).duration, 1, 0.1);
    desc.time_scale = 2;
    EXPECT_NEAR(plan_bake(desc, {}, job).duration, 0.5, 0.1);
}

TEST_F(BakeTiming, ALoopRepeatsWithATimeScaleParentsAndPlacedPresets) {
    const EffectDesc placed{
        .emitters = {{.name = "rockets", .rate = 7, .lifetime = 0.6f, .speed = 1, .spread = 90},
                     {.name = "smoke", .parent = "rockets", .rate = 9, .lifetime = 0.9f, .speed = 1, .spread = 90}}};
    temp.write(folder / "placed.json", write_preset(placed));
    job.build.folder = folder;
    desc = {.time_scale = 0.7f, .emitters = {{.name = "group", .preset = "placed.json", .delay = 3}}};
    const BakeSettings settings{
        .width = 48, .height = 48, .framing = Framing::camera, .frames = 2, .duration = 0.5, .loop = true};
    BakePlan plan = plan_bake(desc, settings, job);
    const BakedFrames first = bake_frames(plan, settings, job);
    EXPECT_TRUE(first.loops);
    EXPECT_FALSE(first.frames[0] == first.frames[1]);
    plan.start += 4 * plan.duration;
    EXPECT_TRUE(bake_frames(plan, settings, job).frames == first.frames);
}

} // namespace
} // namespace hibana::testing
