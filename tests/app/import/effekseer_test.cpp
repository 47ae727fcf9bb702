// Effekseer's effects play as its formulas say, which are written out here in frames.
#include "tests/app/import/effekseer_files.hpp"
#include "tests/app/import/sources.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace hibana::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

EffectDesc effekseer_effect(const std::string& nodes) { return imported(efkproj(nodes), {.frame = false}).desc; }
EmitterDesc effekseer_node(const std::string& settings) {
    return effekseer_effect("Node{ " + settings + " }").emitters.at(0);
}

// Those of the last node.
std::vector<hibana_particle> at_frame(const EffectDesc& effect, int frame) {
    std::vector<hibana_particle> particles = played(effect, frame / 60.0).particles();
    std::erase_if(particles, [&](const hibana_particle& p) { return p.emitter + 1 != effect.emitters.size(); });
    return particles;
}

auto is_at(const glm::vec3& place) {
    using ::testing::FloatNear;
    return ::testing::Field(
        &hibana_particle::position,
        ElementsAre(FloatNear(place.x, 0.03f), FloatNear(place.y, 0.03f), FloatNear(place.z, 0.03f)));
}

glm::mat4 turned_by(float degrees, const glm::vec3& axis) {
    return glm::rotate(glm::mat4(1), glm::radians(degrees), axis);
}

TEST(Effekseer, KeepsNamesAndTreeAndOrder) {
    const EffectDesc effect = effekseer_effect(
        "Node{ Name=火 DrawingValues/Type=0 Children{ Node{ Name=a } Node{ Name=a IsRendered=False } } }"
        " Node{ Name=first DepthValues/DrawingPriority=-1 }");
    std::vector<std::string> rows;
    for (const EmitterDesc& e : effect.emitters) rows.push_back(e.parent + '/' + e.name + (e.enabled ? "" : " off"));
    EXPECT_THAT(rows, ElementsAre("/first", "/火", "火/a", "火/a 2 off"));
}

TEST(Effekseer, EachFrameHasTheSameParticles) {
    for (const int interval : {1, 3, 10})
        for (const std::string& parent : {std::string(), std::string("Node{ DrawingValues/Type=0 Children{ ")}) {
            const EffectDesc effect = effekseer_effect(
                parent + "Node/CommonValues{ MaxGeneration/Value=5 Life=20 Generation{ GenerationTime=" +
                std::to_string(interval) + " GenerationTimeOffset=7 } }");
            for (int frame = 0; frame < 70; ++frame) {
                size_t expected = 0;
                for (int birth = 7; birth < 7 + 5 * interval; birth += interval)
                    expected += frame >= birth && frame <= birth + 20;
                ASSERT_EQ(at_frame(effect, frame).size(), expected) << interval << ' ' << frame << ' ' << parent;
            }
        }
}

TEST(Effekseer, ShortIntervalsBecomeARateOrOneBurst) {
    const std::string common = "CommonValues{ MaxGeneration/Value=50 Generation/GenerationTime=";
    const EmitterDesc stream = effekseer_node(common + "0.2 }");
    EXPECT_EQ(stream.rate, 300);
    EXPECT_EQ(at_frame({.emitters = {stream}}, 30).size(), 50u);
    EXPECT_THAT(effekseer_node(common + "0 }").bursts, ElementsAre(BurstDesc{.count = 50}));
    EXPECT_EQ(effekseer_node("CommonValues/MaxGeneration/Value=2").bursts.at(0).cycles, 2);
}

TEST(Effekseer, MotionFollowsPositionVelocityAndAcceleration) {
    const EffectDesc effect = effekseer_effect(
        "Node/LocationValues{ Type=1 PVA{ Location/X=1 Velocity{ X=0.1 Z=-0.2 } Acceleration/Y=-0.01 } }");
    EXPECT_THAT(at_frame(effect, 30), ElementsAre(is_at({1 + 3, -0.01 * 30 * 30 / 2, -6})));
}

TEST(Effekseer, EasingStaysAnEasing) {
    const EffectDesc effect =
        effekseer_effect("Node/LocationValues{ Type=2 Easing{ End/X=10 StartSpeed=30 EndSpeed=-20 } }");
    EXPECT_TRUE(effect.emitters[0].offset.x.over_life.keys.empty());
    const double first = std::tan(glm::radians(75.0)), last = std::tan(glm::radians(25.0));
    for (const int frame : {10, 50, 90}) {
        const double t = frame / 100.0;
        const double eased = (first + last - 2) * t * t * t + (3 - 2 * first - last) * t * t + first * t;
        EXPECT_THAT(at_frame(effect, frame), ElementsAre(is_at({10 * eased, 0, 0})));
    }
    EXPECT_EQ(effekseer_node("ScalingValues{ Type=4 SingleEasing{ End=3 Type=21 } }").scale.all.ease.type,
              EaseType::out_cubic);
}

TEST(Effekseer, AnEasingPassesThroughItsMiddle) {
    const EffectDesc effect =
        effekseer_effect("Node/LocationValues{ Type=2 Easing{ IsMiddleEnabled=True Middle{ X=3 Y=4 } End/X=6 } }");
    EXPECT_THAT(at_frame(effect, 50), ElementsAre(is_at({3, 4, 0})));
}

TEST(Effekseer, CurvesAreSampledAsEffekseerSamplesThem) {
    const std::string keys =
        "X{ Key0{ Frame=0 Value=0 RightX=10 RightY=0 } Key1{ Frame=30 Value=9 LeftX=20 LeftY=9 } }";
    const std::string node = "Node{ CommonValues/Life=200 LocationValues{ Type=3 LocationFCurve/FCurve/Keys{ ";
    const EffectDesc in_frames = effekseer_effect(node + "Timeline=0 " + keys),
                     in_percent = effekseer_effect(node + keys);
    const float at_ten = 9 * (3.0f / 9 - 2.0f / 27);
    EXPECT_THAT(at_frame(in_frames, 10), ElementsAre(is_at({at_ten, 0, 0})));
    EXPECT_THAT(at_frame(in_frames, 5), ElementsAre(is_at({at_ten / 2, 0, 0})));
    EXPECT_THAT(at_frame(in_percent, 20), ElementsAre(is_at({at_ten, 0, 0})));
    EXPECT_EQ(in_frames.emitters[0].offset.x.over_life.keys.size(), 5u);
}

TEST(Effekseer, ChildrenAreScaledThenTurnedAboutZXY) {
    const EffectDesc effect = effekseer_effect(
        "Node{ LocationValues/Fixed/Location/Y=2 RotationValues/Fixed/Rotation{ X=30 Y=50 Z=70 }"
        " ScalingValues/Fixed/Scale{ X=2 Z=3 } Children/Node/LocationValues/Fixed/Location{ X=1 Y=1 Z=1 } }");
    const glm::mat4 turn = turned_by(50, {0, 1, 0}) * turned_by(30, {1, 0, 0}) * turned_by(70, {0, 0, 1});
    EXPECT_THAT(at_frame(effect, 3), ElementsAre(is_at(glm::vec3(turn * glm::vec4(2, 1, 3, 1)) + glm::vec3(0, 2, 0))));
}

TEST(Effekseer, SpawnShapesPlaceAndTurnParticles) {
    const std::string node = "Node{ LocationValues/Fixed/Location{ X=1 Z=2 } CommonValues/MaxGeneration/Value=2 "
                             "GenerationLocationValues{ EffectsRotation=True ";
    const auto placed = [](const glm::mat4& turn, const glm::vec3& arm) {
        return is_at(turn * glm::vec4(arm + glm::vec3(1, 0, 2), 1));
    };
    const glm::vec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
    EXPECT_THAT(at_frame(effekseer_effect(node + "Type=1 Sphere{ Radius=3 RotationX=40 RotationY=100 }"), 0),
                ElementsAre(placed(turned_by(100, y) * turned_by(40, x), 3.0f * y)));
    const std::string circle = node + "Type=3 Circle{ Radius=3 Division=4 AngleStart=20 AngleEnd=220 ";
    EXPECT_THAT(at_frame(effekseer_effect(circle + "Type=1"), 2),
                ElementsAre(placed(turned_by(20, z), 3.0f * y), placed(turned_by(70, z), 3.0f * y)));
    EXPECT_THAT(at_frame(effekseer_effect(circle + "Type=2 AxisDirection=1"), 2),
                ElementsAre(placed(turned_by(170, y), 3.0f * x), placed(turned_by(120, y), 3.0f * x)));
    EXPECT_THAT(at_frame(effekseer_effect(node + "Type=4 Line{ Type=1 Division=3 PositionEnd{ X=4 Y=4 } }"), 2),
                ElementsAre(placed(turned_by(45, z), {0, 0, 0}), placed(turned_by(45, z), {std::sqrt(8.0f), 0, 0})));
}

TEST(Effekseer, AParticleThatOutlivesItsLifeHoldsItsEasingUntilItsParentGoes) {
    const EffectDesc effect =
        effekseer_effect("Node{ CommonValues/Life=50 Children/Node{ LocationValues{ Type=2 Easing/End/X=4 }"
                         " CommonValues{ Life=10 Removal{ WhenLifeIsExtinct=False WhenParentIsRemoved=True } } } }");
    EXPECT_THAT(at_frame(effect, 5), ElementsAre(is_at({2, 0, 0})));
    EXPECT_THAT(at_frame(effect, 50), ElementsAre(is_at({4, 0, 0})));
    EXPECT_THAT(at_frame(effect, 52), ElementsAre());
}

TEST(Effekseer, CapacitiesHoldEveryParticle) {
    const EffectDesc effect = effekseer_effect(
        "Node{ CommonValues{ MaxGeneration/Infinite=True Life=20:40 Generation/GenerationTime=2:6 } Children/Node/"
        "CommonValues{ MaxGeneration/Value=30 Life=5:25 Generation{ GenerationTime=0.5 GenerationTimeOffset=0:9 } } }");
    const hibana_stats stats = played(effect, 5).stats();
    EXPECT_GT(stats.born, 1500u);
    EXPECT_EQ(stats.dropped, 0u);
}

TEST(Effekseer, ColoursEaseAndFade) {
    const EffectDesc effect = effekseer_effect("Node{ DrawingValues/ColorAll{ Type=2 Easing{ Start/R=0 End/G=51 } }"
                                               " RendererCommonValues{ FadeOutType=1 FadeOut/Frame=80 } }");
    const auto near = [](float value) { return ::testing::FloatNear(value, 0.01f); };
    EXPECT_THAT(at_frame(effect, 60).at(0).color, ElementsAre(near(0.6f), near(0.52f), near(1), near(0.5f)));
    const Color green{0, 1, 0, 1};
    EXPECT_EQ(effekseer_node("DrawingValues/ColorAll{ Type=1 Random{ R=84 ColorSpace=1 } }").color,
              ColorRange({green, green}));
}

TEST(Effekseer, RenderersBecomeOurGeometry) {
    const EmitterDesc sprite =
        effekseer_node("DrawingValues/Sprite{ Billboard=1 Position=1 Position_Fixed_LL/Y=0 Position_Fixed_LR/Y=0 }");
    EXPECT_EQ(std::tuple(sprite.facing, sprite.aspect, sprite.pivot),
              std::tuple(Facing::axis, 2.0f, glm::vec2(0, -0.5f)));

    const FormDesc ring =
        effekseer_node("DrawingValues{ Type=4 Ring{ Outer=1 Outer_PVA/Velocity/X=0.1"
                       " RingShape{ Type=1 Crescent{ StartingAngle_Fixed=30 EndingAngle_Fixed=100 } } } }")
            .form;
    EXPECT_EQ(ring.radius, LengthTween({.start = 2, .speed = 6}));
    EXPECT_EQ(std::pair(ring.arc_start.start, ring.arc.start), std::pair(Range(120), Range(70)));
    EXPECT_EQ(ring.outer_color.start.from.a, 0);

    const EmitterDesc blade =
        effekseer_node("DrawingValues{ Type=3 Ribbon{ Position=1 Position_Fixed_L=1 Position_Fixed_R=5 } }");
    EXPECT_EQ(std::tuple(blade.size, blade.ribbon.lock, blade.ribbon.lock_axis.x * blade.ribbon.side_offset),
              std::tuple(Range(4), StripLock::axis, 1.5f));
}

TEST(Effekseer, EachLossIsNamedOnceWithItsNodes) {
    const std::string losses = " SoundValues/Type=1 }";
    const Imported result = imported(efkproj("Node{ Name=a GpuParticles/Enabled=True" + losses +
                                             " Node{ Name=b RendererCommonValues/ColorTexture=gone.png" + losses));
    EXPECT_THAT(result.warnings,
                ElementsAre(HasSubstr("node \"a\": GPU particles"), HasSubstr("nodes \"a\", \"b\": sounds"),
                            HasSubstr("node \"b\": the texture \"gone.png\" is not beside the file")));
}

TEST(Effekseer, ThePreviewShowsAllOfIt) {
    const PreviewDesc preview =
        imported(
            efkproj(
                "Node{ CommonValues{ Life=90 Generation/GenerationTimeOffset=30 } LocationValues/Fixed/Location/X=50"
                " DrawingValues{ Type=4 Ring/Outer_Fixed/Location/X=20 } }"))
            .desc.preview;
    EXPECT_NEAR(preview.duration, 2.25, 0.05);
    EXPECT_NEAR(preview.camera.target.x, 50, 2);
    const float half_height =
        glm::distance(preview.camera.position, preview.camera.target) * std::tan(glm::radians(22.5f));
    EXPECT_GT(half_height, 19);
    EXPECT_LT(half_height, 30);
}

} // namespace
} // namespace hibana::testing
