// Instances that are scaled, turned, far away or reloaded.
#include "tests/support/playing.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <cmath>

namespace hibana::testing {
namespace {

glm::mat4 turned(float degrees) { return glm::rotate(glm::mat4(1), glm::radians(degrees), {0, 0, 1}); }

TEST(Transform, AFlatEffectIgnoresTheScaleOfZ) {
    for (const float s : {2.0f, 0.5f, 100.0f})
        for (const float z : {1.0f, 0.0f}) {
            Instance instance(load(lone_text(
                R"("size": 1, "gravity": [0, -2, 0], "colliders": [{"position": [3, 0, 0], "normal": [-1, 0, 0]}])",
                R"("mode": "2d", )")));
            instance.set_transform(glm::scale(glm::mat4(1), {s, s, z}));
            play(instance, 1);
            EXPECT_FLOAT_EQ(instance.particles().at(0).size, s);
            EXPECT_NEAR(instance.particles().at(0).position[1], -s, s * 1e-4);
        }
}

TEST(Transform, BirthsKeepTheirSpeedAndRadiusThroughATurnOrAFlip) {
    for (const glm::mat4& to : {turned(90), turned(180), glm::scale(glm::mat4(1), {-1, -1, 1})}) {
        Instance instance = played(emitter_text(R"("rate": 660, "speed": 5, "position": [2, 0, 0])"), 0);
        instance.set_transform(to);
        instance.update(1.0 / 60);
        ASSERT_EQ(instance.particles().size(), 11u);
        for (const hibana_particle& particle : instance.particles()) {
            EXPECT_NEAR(glm::length(vec(particle.velocity)), 5, 1e-4);
            EXPECT_NEAR(glm::length(vec(particle.position) - vec(particle.velocity) * particle.age), 2, 1e-4);
        }
    }
}

TEST(Transform, SlowMotionSurvivesFarFromTheOrigin) {
    for (const float x : {1e3f, 1e4f, -1e5f})
        for (const bool from_the_start : {true, false}) {
            Instance instance(load(emitter_text(R"("lifetime": 9, "velocity": [0.2, 0, 0])")));
            if (!from_the_start) play(instance, 1);
            instance.teleport(translation({x, 0, 0}));
            instance.burst("e", 1);
            play(instance, 5);
            EXPECT_NEAR(instance.particles().at(0).position[0], x + 1, std::abs(x) * 1.2e-7);
        }
}

TEST(Transform, TravellingFarLeavesParticlesTrailsAndWorldCollidersInPlace) {
    Instance instance(load(lone_text(R"("gravity": [0, -9, 0], "trail": {"duration": 1}, "size": 0,
        "colliders": [{"position": [0, -1, 0], "bounce": 0, "anchor": "world"}])")));
    play(instance, 0.1);
    for (int frame = 1; frame <= 120; ++frame) {
        instance.set_position({frame * 9, frame * 9, 0});
        instance.update(1.0 / 60);
    }
    EXPECT_TRUE(is_near(instance.particles().at(0).position, {0, -1, 0}));
    EXPECT_LT(glm::distance(instance.bounds().max, {0, -1, 0}), 0.5);

    instance.teleport(translation({0, 1e8, 0}));
    play(instance, 1);
    EXPECT_TRUE(is_near(instance.particles().at(0).position, {0, -1, 0}));
}

TEST(Collision, NothingPassesThroughASmallSphere) {
    for (const char* kind : {R"("bounce": 0.5)", R"("die": true)"}) {
        Instance instance(
            load(emitter_text(R"("rate": 1000, "capacity": 2000, "speed": 60, "colliders": [{"type": "sphere",
            "position": [0, 5, 0], "radius": 0.25, )" +
                              std::string(kind) + "}]")));
        for (int frame = 0; frame < 100; ++frame) {
            instance.update(0.0071);
            for (const hibana_particle& particle : instance.particles())
                ASSERT_LT(particle.position[1], 4.7501) << kind;
        }
    }
}

TEST(Collision, ABounceIsSmoothInSlowMotion) {
    Instance instance(
        load(lone_text(R"("position": [0, 1, 0], "velocity": [0, -14, 0], "colliders": [{"bounce": 1}])")));
    for (int frame = 1; frame <= 90; ++frame) {
        instance.update(1.0 / 600);
        EXPECT_NEAR(instance.particles().at(0).position[1], std::abs(1 - 14.0 * frame / 600), 1e-4) << frame;
    }
}

TEST(Motion, AStretchedSpriteKeepsItsHeadingAtRest) {
    for (const char* brake : {R"("drag": 100)", R"("speed_over_life": [[0, 1], [0.1, 0]])",
                              R"("gravity": [0, -9, 0], "colliders": [{"bounce": 0, "friction": 0.5}])"}) {
        DrawList list;
        list.build(played(lone_text(R"("draw": "stretched", "velocity": [-3, 0, 0], )" + std::string(brake)), 6.007));
        const glm::vec2 stretch(list[0].stretch_x[0], list[0].stretch_y[0]);
        EXPECT_LT(glm::length(stretch), 1e-4) << brake;
        EXPECT_LT(glm::distance(glm::normalize(stretch), {-1, 0}), 1e-3) << brake;
    }
}

TEST(Reload, AnAddedPrewarmLeavesTheOtherEmittersAlone) {
    const auto text = [](const std::string& prewarm) {
        return preset_text(R"("emitters": [{"name": "a", "rate": 1, "prewarm": )" + prewarm +
                           R"(}, {"name": "b", "rate": 10, "bursts": [{"count": 50}]}])");
    };
    for (const auto& [before, after] : {std::pair{"0", "5"}, {"5", "0"}}) {
        Instance instance = played(text(before), 1);
        instance.set_effect(load(text(after)));
        play(instance, 7);
        EXPECT_EQ(instance.stats("b").born, 130u);
    }
}

TEST(Reload, ChangingSpaceLeavesParticlesWhereTheyAre) {
    const auto effect = [](const std::string& space) {
        return load(lone_text(R"("velocity": [1, 0, 0], "space": ")" + space + '"'));
    };
    Instance instance(effect("world"));
    instance.set_transform(translation({100, 0, 0}) * turned(90) * glm::scale(glm::mat4(1), glm::vec3(2)));
    float y = 0;
    for (const char* space : {"local", "world"}) {
        play(instance, 1);
        instance.set_effect(effect(space));
        EXPECT_TRUE(is_near(instance.particles().at(0).position, {100, y += 2, 0})) << space;
        EXPECT_TRUE(is_near(instance.particles().at(0).velocity, {0, 2, 0})) << space;
    }
}

TEST(State, AnEmitterIsNotFinishedWhileAnotherCanStillCauseBirths) {
    Instance instance =
        played(preset_text(R"("emitters": [{"name": "a", "bursts": [{"count": 1}], "sub_emitters": [{"emitter": "b"}]},
        {"name": "b", "sub_emitters": [{"emitter": "c"}]}, {"name": "c"}, {"name": "d"}])"),
               0.5);
    EXPECT_EQ(instance.stats("c").finished, 0u);
    EXPECT_EQ(instance.stats("d").finished, 1u);
    play(instance, 3);
    EXPECT_EQ(instance.stats("c").finished, 1u);
}

TEST(State, OnlyTheSameEffectRestoresIt) {
    const std::vector<std::byte> saved = played(emitter_text(R"("rate": 9, "speed": 1)"), 1).save();
    EXPECT_EQ(Instance(load(emitter_text(R"("rate": 9, "speed": 2)"))).restore(saved), HIBANA_ERROR_STATE);
    EXPECT_EQ(Instance(load(emitter_text(R"("rate": 9, "speed": 1)", R"("name": "Renamed", )"))).restore(saved),
              HIBANA_OK);
}

TEST(Budget, DisabledEmittersCostNothing) {
    const std::string huge = R"({"enabled": false, "capacity": 8000000, "prewarm": 600, "trail": {"duration": 1}})";
    EXPECT_LT(played(preset_text(R"("emitters": [)" + huge + ',' + huge + ']'), 1).stats().bytes, 1000u);
}

TEST(Budget, ALongPrewarmIsAWarningUntilAGameLowersTheLimit) {
    std::string bursts = R"({"cycles": 0, "interval": 0.01})", emitters;
    for (int i = 0; i < 6; ++i) bursts += ',' + bursts;
    for (int i = 0; i < 64; ++i)
        emitters += (i ? "," : "") + (R"({"capacity": 1, "prewarm": 600, "bursts": [)" + bursts + "]}");
    std::string code;
    hibana_load_options options = default_load_options();
    options.user = &code;
    options.on_problem = [](void* user, const hibana_problem* problem) {
        *static_cast<std::string*>(user) = problem->code;
    };
    Effect effect;
    EXPECT_EQ(effect.load_memory(preset_text(R"("emitters": [)" + emitters + ']'), &options), HIBANA_OK);
    EXPECT_EQ(code, "costly");
    options.max_prewarm_steps /= 2;
    EXPECT_EQ(effect.load_memory(preset_text(R"("emitters": [)" + emitters + ']'), &options), HIBANA_ERROR_LIMIT);
}

TEST(Budget, APrewarmInPiecesEqualsOneInOneGo) {
    const std::string json = emitter_text(R"("rate": 33, "speed": 1, "spread": 90, "prewarm": 1.01)");
    Instance instance(load(json));
    int calls = 0;
    for (float done = 0; done < 1; ++calls) ASSERT_EQ(instance.prewarm(7, &done), HIBANA_OK);
    EXPECT_EQ(calls, 9);
    play(instance, 0.5);
    EXPECT_EQ(instance.hash(), played(json, 0.5).hash());
}

} // namespace
} // namespace hibana::testing
