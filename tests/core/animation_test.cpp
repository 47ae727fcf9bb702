// Keyframes, authored motion, and the settings of a whole effect.
#include "tests/support/playing.hpp"

#include "core/preset/settings.hpp"
#include "core/sim/constants.hpp"

#include <glm/trigonometric.hpp>
#include <gmock/gmock.h>

namespace hibana::testing {
namespace {

std::string keyed(const std::string& target, const std::string& keys, const std::string& more = "") {
    return R"("animation": [{"target": ")" + target + R"(", "keys": )" + keys + more + "}]";
}

hibana_particle lone(const std::string& members, double time, const std::string& others = "") {
    return played(lone_text(members, others), time).particles().at(0);
}

TEST(Keyframes, ARisingRateGivesItsIntegralAtAnyFrameRate) {
    for (const double fps : {7.0, 60.0, 144.0}) {
        EXPECT_EQ(played(emitter_text(keyed("rate", "[[0, 0], [2, 100]]")), 2, fps).stats().born, 100u) << fps;
        EXPECT_EQ(played(emitter_text(keyed("rate", "[[0, 0], [2, 100]]")), 3, fps).stats().born, 200u) << fps;
    }
}

TEST(Keyframes, HoldLoopAndEase) {
    const auto size = [](const std::string& keys, double time, const std::string& more = "") {
        return lone(keyed("size", keys, more), time).size;
    };
    EXPECT_FLOAT_EQ(size("[[1, 2], [3, 6]]", 0.5), 2);
    EXPECT_FLOAT_EQ(size("[[1, 2], [3, 6]]", 1.5), 3);
    EXPECT_FLOAT_EQ(size("[[1, 2], [3, 6]]", 3.5), 6);
    EXPECT_FLOAT_EQ(size("[[1, 2], [3, 6]]", 3.5, R"(, "loop": true)"), 3);
    EXPECT_FLOAT_EQ(size("[[0, 0], [2, 4]]", 2.5, R"(, "loop": true, "loop_start": 1)"), 3);
    EXPECT_FLOAT_EQ(size(R"([[0, 1, "step"], [1, 5]])", 0.99), 1);
    EXPECT_FLOAT_EQ(size(R"([[0, 0, "in_cubic"], [1, 8]])", 0.5), 1);
    EXPECT_NEAR(size("[[0, 0, [0.42, 0, 1, 1]], [1, 1]]", 0.5), 0.3154, 1e-3); // CSS's ease-in
}

TEST(Keyframes, CountFromTheDelayAndRestartWithTheLoop) {
    const std::string members = R"("delay": 1, "duration": 2, "loop": true, )" + keyed("size", "[[0, 0], [2, 2]]");
    EXPECT_FLOAT_EQ(lone(members, 1.5).size, 0.5);
    EXPECT_FLOAT_EQ(lone(members, 3.25).size, 0.25);
}

TEST(Keyframes, ReachLivingOrOnlyNewParticlesAsTheTableSays) {
    EXPECT_NEAR(lone(keyed("gravity.x", "[[0, 0], [2, 6]]"), 2).position[0], 4, 1e-3);
    EXPECT_FLOAT_EQ(lone(keyed("speed", "[[0, 1], [1, 9]]"), 1).velocity[1], 1);
    EXPECT_FLOAT_EQ(lone(keyed("color", R"([[0, "#ff0000"], [2, [0, 0, 1]]])"), 1).color[2], 0.5);
    EXPECT_FLOAT_EQ(lone(keyed("position", "[[0, 0], [2, [4, 0, 0]]]"), 1).position[0], 0);
    EXPECT_FLOAT_EQ(lone(R"("space": "local", )" + keyed("position", "[[0, 0], [2, [4, 0, 0]]]"), 1).position[0], 2);
    EXPECT_NEAR(
        glm::length(vec(lone(R"("orbit": {"speed": 400}, )" + keyed("orbit.radius", "[[0, 0], [1, 3]]"), 2).position)),
        3, 1e-3);
}

TEST(Keyframes, SpreadBirthsAlongAKeyedPosition) {
    const Instance instance =
        played(emitter_text(R"("rate": 600, )" + keyed("position.x", "[[0, 0], [1, 60]]")), 0.5, 9);
    ASSERT_EQ(instance.particles().size(), 300u);
    for (const hibana_particle& particle : instance.particles())
        EXPECT_NEAR(particle.position[0], (0.5 - particle.age) * 60, 1e-3);
}

TEST(Keyframes, EverySettingThatTheTablesOfferIsAConstant) {
    EmitterDesc emitter{
        .orbit = {.radius_end = 1}, .forces = {{}}, .colliders = {{}}, .size_end = 1, .color_end = ColorRange{}};
    emitter.offset.x.end = 1;
    const std::vector<std::string> paths = setting_paths(emitter);
    EXPECT_GT(paths.size(), 80u);
    for (const std::string& path : paths)
        EXPECT_NE(locate_constant(emitter, find_setting(emitter, path).value().address).part, 0u) << path;
}

TEST(Keyframes, MistakesNameTheirCause) {
    const std::pair<std::string, std::string> cases[] = {
        {keyed("rat", "[[0, 1]]"), R"(did you mean "rate")"},
        {keyed("blend", "[[0, 1]]"), "not a setting that can change"},
        {keyed("size_end", "[[0, 1]]"), "give it a value first"},
        {keyed("rate", "[[0, -1]]"), "at 0 s"},
        {keyed("rate", R"([[0, "#ff0000"]])"), "takes a number"},
        {keyed("rate", "[[1, 1], [0, 1]]"), "rising order"},
        {keyed("rate", R"([[0, 1, "out_cubik"]])"), R"(did you mean "out_cubic")"},
        {R"("start_on": "stop", "rate": 5)", "must end by itself"}};
    for (const auto& [members, message] : cases)
        EXPECT_THAT(load_error(emitter_text(members)), ::testing::HasSubstr(message));
}

TEST(Keyframes, ParametersAndWavesDriveAnySetting) {
    const std::string parameters =
        R"("parameters": [{"name": "n", "value": 2}, {"name": "p", "type": "point", "position": [1, 2, 3]}], )";
    Instance instance(load(lone_text(R"("space": "local", "spin": 30, "bindings": [{"parameter": "n", "target": "Spin"},
        {"parameter": "p", "target": "position"}])",
                                     parameters)));
    play(instance, 1);
    EXPECT_NEAR(instance.particles().at(0).rotation, glm::radians(60.0f), 1e-5);
    EXPECT_TRUE(is_near(instance.particles().at(0).position, {1, 2, 3}));
    ASSERT_EQ(instance.set_point("p", {-5, 0, 0}), HIBANA_OK);
    EXPECT_TRUE(is_near(instance.particles().at(0).position, {-5, 0, 0}));
    EXPECT_EQ(instance.set_point("n", {}), HIBANA_ERROR_NOT_FOUND);

    const std::string waves = R"("waves": [{"name": "w"}], )";
    const float by_control =
        lone(R"("modulation": [{"wave": "w", "target": "alpha", "amount": 3}], "opacity": 0.3)", 0.4, waves).color[3];
    const float by_setting =
        lone(R"("modulation": [{"wave": "w", "target": "opacity", "amount": 3}], "opacity": 0.3)", 0.4, waves).color[3];
    EXPECT_NE(by_setting, 0.3f);
    EXPECT_FLOAT_EQ(by_setting, by_control);
}

TEST(Ease, EachGoesFromZeroToOneAndItsRampFollowsIt) {
    for (size_t type = 0; type <= ease_names().size(); ++type) {
        const Ease ease{static_cast<EaseType>(type), {0.1f, 1.6f, 0.3f, 0.2f}};
        const CurveRamp ramp = ease.ramp();
        for (int i = 0; i <= 500; ++i) EXPECT_NEAR(ramp.at(i / 500.0f), ease.at(i / 500.0), 1e-3) << type << ' ' << i;
        if (ease.type == EaseType::step) continue;
        EXPECT_NEAR(ease.at(1e-9), 0, 1e-3) << type;
        EXPECT_NEAR(ease.at(1 - 1e-9), 1, 1e-3) << type;
    }
}

TEST(AuthoredMotion, TweensEaseAccelerateAndFollowCurves) {
    const hibana_particle particle = lone(R"("offset": {"x": {"start": 1, "end": 9, "ease": "in_quad"},
        "y": {"speed": 2, "acceleration": -1}, "z": {"over_life": [[0, 0], [1, 4]]}}, "size": 2, "scale": {"all": {"end": 3}})",
                                          5);
    EXPECT_TRUE(is_near(particle.position, {3, -2.5, 2}));
    EXPECT_TRUE(is_near(particle.velocity, {0.8, -3, 0.4}, 0.01f));
    EXPECT_FLOAT_EQ(particle.size, 4);
}

TEST(AuthoredMotion, PathsPassTheirPointsAndTargetsAreReached) {
    const std::string path = R"("position": [0, 0, 1], "path": {"points": [[0, 0, 0], [1, 0, 0], [1, 3, 0]])";
    EXPECT_TRUE(is_near(lone(path + "}", 2.5).position, {1, 0, 1}));
    EXPECT_TRUE(is_near(lone(path + R"(, "smooth": false})", 5).position, {1, 1, 1}));
    EXPECT_GT(lone(path + "}", 5).position[0], 1.1);

    Instance instance(load(lone_text(R"("velocity": [0, 1, 0], "target": {"point": "goal"})",
                                     R"("parameters": [{"name": "goal", "type": "point", "position": [4, 0, 0]}], )")));
    play(instance, 5);
    EXPECT_TRUE(is_near(instance.particles().at(0).position, {2, 2.5, 0}));
    instance.set_point("goal", {0, 0, -7});
    instance.update(4.9999);
    EXPECT_TRUE(is_near(instance.particles().at(0).position, {0, 0, -7}));
}

TEST(AuthoredMotion, FadesTakeSeconds) {
    for (const auto& [time, alpha] : {std::pair{0.5, 0.25}, {5, 1}, {9, 0.25}})
        EXPECT_NEAR(lone(R"("fade_in": 2, "fade_out": 4)", time).color[3], alpha, 1e-5);
}

TEST(WholeEffect, ScaleAndTimeScaleRetuneEverything) {
    const std::string members =
        R"("rate": 40, "speed": [1, 3], "spread": 40, "gravity": [0, -5, 0], "position": [1, 2, 0],
        "colliders": [{"position": [0, 1, 0]}], "lifetime": 5)";
    const auto plain = played(emitter_text(members), 2).particles();
    Instance by_game(load(emitter_text(members)));
    by_game.set_scale(3);
    by_game.set_time_scale(2);
    by_game.seek(1);
    const Instance by_preset = played(emitter_text(members, R"("scale": 3, "time_scale": 2, )"), 1, 47);
    EXPECT_EQ(by_game.hash(), by_preset.hash());
    EXPECT_NEAR(by_preset.stats().time, 1, 1e-8);
    const auto tuned = by_preset.particles();
    ASSERT_EQ(tuned.size(), plain.size());
    for (size_t i = 0; i < plain.size(); ++i) {
        EXPECT_TRUE(is_near(tuned[i].position, vec(plain[i].position) * 3.0f, 0.01f));
        EXPECT_FLOAT_EQ(tuned[i].size, plain[i].size * 3);
    }
    EXPECT_EQ(by_game.set_time_scale(-1), HIBANA_ERROR_ARGUMENT);
}

TEST(WholeEffect, HueTurnsColoursAndLeavesWhite) {
    const auto shifted = [](const std::string& color, const std::string& degrees) {
        const hibana_particle particle = lone(R"("color": ")" + color + '"', 1, R"("hue_shift": )" + degrees + ", ");
        return glm::vec3(particle.color[0], particle.color[1], particle.color[2]);
    };
    EXPECT_LT(glm::distance(shifted("#ff0000", "120"), {0, 1, 0}), 1e-5);
    EXPECT_LT(glm::distance(shifted("#ff0000", "-60"), {1, 0, 1}), 1e-5);
    EXPECT_LT(glm::distance(shifted("#3366ff", "120"), {1, 0.2, 0.4}), 1e-5);
    EXPECT_EQ(shifted("#ffffff", "77"), glm::vec3(1));
}

TEST(WholeEffect, ATintAboveOneKeepsItsHue) {
    Instance instance = played(lone_text(R"("size": 1)"), 1);
    instance.set_tint({4, 2, 1});
    instance.set_opacity(0.5f);
    DrawList list;
    list.build(instance);
    ASSERT_NE(list[0].brightness, nullptr);
    EXPECT_EQ(list[0].brightness[0], 4);
    EXPECT_THAT(std::vector(list[0].color, list[0].color + 4), ::testing::ElementsAre(255, 128, 64, 128));
}

TEST(WholeEffect, StopPlaysTheEndingAndFadesWhatWouldLiveOn) {
    Instance instance = played(preset_text(R"("emitters": [
        {"name": "loop", "bursts": [{"count": 1}], "lifetime": 1000, "stop_fade": 2, "size_end": 1000},
        {"name": "end", "start_on": "stop", "bursts": [{"count": 3}, {"time": 0.5, "count": 4}], "lifetime": 0.25}])"),
                               3.004);
    EXPECT_EQ(instance.stats("end").born, 0u);
    instance.stop();
    EXPECT_EQ(instance.stats("end").alive, 3u);
    play(instance, 1);
    instance.stop();
    EXPECT_EQ(instance.stats("end").born, 7u);
    EXPECT_NEAR(instance.particles().at(0).color[3], 0.5, 1e-4);
    EXPECT_NEAR(instance.particles().at(0).size, 4.25, 0.01);
    play(instance, 1.03);
    EXPECT_TRUE(instance.finished());
}

} // namespace
} // namespace hibana::testing
