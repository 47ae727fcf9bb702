// Scenes: pooling, layers, order, cost, and saving.
#include "tests/support/playing.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <gmock/gmock.h>
#include <hibana/hibana_scene.hpp>

#include <random>

namespace hibana::testing {
namespace {

using ::testing::ElementsAre;

const glm::mat4 lens = glm::perspective(1.0f, 1.0f, 0.1f, 1000.0f);

// Looking down -z from the origin.
struct Shot {
    DrawList list;
    hibana_frame frame{};

    explicit Shot(Scene& scene, const hibana_view_options* options = nullptr) {
        EXPECT_EQ(scene.build(list, glm::mat4(1), lens, frame, options), HIBANA_OK);
    }

    std::vector<float> depths() const {
        std::vector<float> all;
        for (uint32_t i = 0; i < list.size(); ++i) all.insert(all.end(), list[i].z, list[i].z + list[i].count);
        return all;
    }
};

Effect puff(const std::string& members, const std::string& others = "") {
    return load(lone_text(R"("size": 1, )" + members, others));
}
Effect fountain(const std::string& others = "") {
    return load(emitter_text(R"("rate": 600, "speed": 1, "spread": 90)", others));
}

void run(Scene& scene, double seconds, bool looking = false) {
    for (int frame = 0; frame < seconds * 60; ++frame) {
        ASSERT_EQ(scene.update(1.0 / 60), HIBANA_OK);
        if (looking) Shot{scene};
    }
}

TEST(Scene, PlaysAsAnInstanceDoesAndLeavesASafeHandle) {
    const Effect effect = load(emitter_text(R"("rate": 50, "duration": 1, "speed": 1, "spread": 90)"));
    hibana_play_options options = default_play_options();
    options.vary = 0;
    Scene scene;
    for (int round = 0; round < 2; ++round) {
        const hibana_handle handle = scene.play(effect, glm::vec3(0), &options);
        run(scene, 1);
        Instance alone(effect);
        play(alone, 1);
        EXPECT_EQ(scene.instance(handle).hash(), alone.hash());
        EXPECT_EQ(scene.instance(handle).particles().at(0).color[0], 1);
        EXPECT_EQ(scene.instance(handle).set_tint({0, 1, 0}), HIBANA_OK);
        run(scene, 1.1);

        EXPECT_FALSE(scene.playing(handle));
        EXPECT_EQ(scene.stop(handle), HIBANA_ERROR_NOT_FOUND);
        EXPECT_EQ(scene.set_transform(handle, glm::mat4(1)), HIBANA_ERROR_NOT_FOUND);
        EXPECT_EQ(scene.instance(handle).set_scale(2), HIBANA_ERROR_ARGUMENT);
        EXPECT_EQ(scene.stats(effect.get()).pooled, 1u);
    }
}

TEST(Scene, RefusesBadArgumentsAndChangesNothing) {
    hibana_scene_options options = default_scene_options();
    options.max_playing = 1;
    Scene scene(&options);
    const Effect effect = fountain();
    const hibana_handle handle = scene.play(effect);
    run(scene, 0.1);
    const std::vector<std::byte> before = scene.save();

    hibana_collider ground = default_collider();
    ground.shape = HIBANA_COLLIDER_HEIGHT_FIELD;
    hibana_play_options unset{};
    EXPECT_EQ(hibana_scene_play(scene.get(), effect.get(), nullptr, nullptr, nullptr), HIBANA_ERROR_LIMIT);
    EXPECT_EQ(hibana_scene_play(scene.get(), effect.get(), nullptr, &unset, nullptr), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(scene.add(ground), 0u);
    EXPECT_EQ(scene.update(-1), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(scene.set_position(handle, {NAN, 0, 0}), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(scene.shift({INFINITY, 0, 0}), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(scene.set_point(handle, "none", {}), HIBANA_ERROR_NOT_FOUND);
    EXPECT_EQ(scene.remove(0), HIBANA_ERROR_NOT_FOUND);
    EXPECT_EQ(scene.restore({before.begin(), before.end() - 1}), HIBANA_ERROR_STATE);
    EXPECT_EQ(Scene().restore(before), HIBANA_ERROR_STATE);
    EXPECT_EQ(scene.save(), before);
}

TEST(Scene, LayersPauseSlowAndHide) {
    Scene scene;
    const Effect effect = puff(R"("blend": "alpha")");
    hibana_handle handles[3];
    hibana_play_options options = default_play_options();
    for (options.layer = 0; options.layer < 3; ++options.layer)
        handles[options.layer] = scene.play(effect, {0, 0, -5.0f - options.layer}, &options);
    scene.update(0);
    scene.set_paused(2, true);
    scene.set_time_scale(4, 0.5f);
    scene.set_visible(1, false);
    scene.update(1);
    EXPECT_EQ(scene.instance(handles[0]).stats().time, 1);
    EXPECT_EQ(scene.instance(handles[1]).stats().time, 0);
    EXPECT_EQ(scene.instance(handles[2]).stats().time, 0.5);
    EXPECT_THAT(Shot(scene).depths(), ElementsAre(-7, -6));
}

TEST(Scene, DrawsBackToFrontWithBiasAndLayers) {
    const Effect smoke = puff(R"("blend": "alpha")"), fire = puff(R"("blend": "additive")");
    Scene scene;
    scene.play(smoke, {0, 0, -5});
    scene.play(fire, {0, 0, -10});
    scene.play(smoke, {0, 0, -20});
    scene.update(0);
    EXPECT_THAT(Shot(scene).depths(), ElementsAre(-20, -10, -5));

    hibana_play_options options = default_play_options();
    options.sort_bias = 22;
    scene.play(fire, {0, 0, -30}, &options);
    scene.play(puff(R"("blend": "alpha")", R"("scene": {"sort_layer": 1}, )"), {0, 0, -40});
    scene.update(0);
    EXPECT_THAT(Shot(scene).depths(), ElementsAre(-20, -10, -30, -5, -40));

    hibana_view_options few = default_view_options();
    few.max_batches = 3;
    const Shot limited(scene, &few);
    EXPECT_EQ(limited.list.size(), 3u);
    EXPECT_EQ(limited.depths().size(), 5u);
}

TEST(Scene, MergesWhatOrderCannotChangeAcrossEffects) {
    const Effect glow = puff(R"("blend": "additive")"),
                 red_glow = puff(R"("blend": "additive", "color": "#ff0000", "brightness": 2)");
    const Effect star = puff(R"("blend": "additive", "texture": "builtin:star")"), smoke = puff(R"("blend": "alpha")");
    Scene scene;
    for (int i = 0; i < 30; ++i) scene.play(i % 3 == 0 ? glow : i % 3 == 1 ? red_glow : star, {0, 0, -10 - i});
    for (int i = 0; i < 10; ++i) scene.play(smoke, {5 + i, 0, -10.5 - 2 * i});
    scene.update(0);
    const Shot shot(scene);
    EXPECT_EQ(shot.list.size(), 3u);
    EXPECT_EQ(shot.depths().size(), 40u);
}

TEST(Scene, CullsOnlyWhatCannotBeSeen) {
    Scene scene;
    const Effect still = puff(R"("blend": "alpha")");
    scene.play(still, {0, 0, 10});
    scene.play(still, {50, 0, -10});
    scene.play(still, {5.8, 0, -10}); // its centre is off the screen
    scene.play(puff(R"("blend": "alpha")", R"("scene": {"max_distance": 20}, )"), {0, 0, -21});
    scene.play(puff(R"("velocity": [-60, 0, 0])"), {80, 0, -11});
    run(scene, 1.2, true);
    EXPECT_THAT(Shot(scene).depths(), ElementsAre(-10));
    run(scene, 2.0 / 60, true);
    EXPECT_THAT(Shot(scene).depths(), ElementsAre(-11, -10));
    EXPECT_EQ(scene.stats().drawn, 2u);
}

TEST(Scene, OnlyItsFlagsLetTheCameraChangeWhatPlays) {
    const Effect effect = fountain(R"("lod": {"start": 10, "end": 30, "share": 0.2}, )");
    for (const uint32_t flags : {0, HIBANA_SCENE_LOD | HIBANA_SCENE_SLEEP}) {
        hibana_scene_options options = default_scene_options();
        options.flags = flags;
        Scene scene(&options);
        const hibana_handle middling = scene.play(effect, {0, 0, -20}), behind = scene.play(effect, {0, 0, 9});
        const hibana_handle one_shot = scene.play(load(emitter_text(R"("rate": 9, "duration": 1.5)")), {0, 0, 9});
        run(scene, 3, true);
        EXPECT_NEAR(scene.instance(middling).stats().alive, flags ? 360 : 600, 2);
        EXPECT_NEAR(scene.instance(behind).stats().time, flags ? 1 : 3, 0.04);
        EXPECT_NEAR(scene.instance(behind).stats().alive, 600, 2);
        EXPECT_FALSE(scene.playing(one_shot));

        scene.teleport(behind, translation({0, 0, -9}));
        run(scene, 1, true);
        EXPECT_EQ(scene.stats().sleeping, 0u);
        EXPECT_NEAR(scene.instance(behind).stats().time, flags ? 2 : 4, 0.06);
    }
}

TEST(Scene, ABudgetThinsEvenlyAndTheLowestPriorityFirst) {
    Scene scene;
    const Effect effect = fountain();
    hibana_play_options important = default_play_options();
    important.priority = 1;
    const hibana_handle first = scene.play(effect), kept = scene.play(effect, glm::vec3(0), &important);
    for (int i = 0; i < 7; ++i) scene.play(effect);
    scene.set_budget(1800);
    for (int frame = 0; frame < 240; ++frame) {
        scene.update(1.0 / 60);
        ASSERT_LT(scene.stats().particles, 1800 * 1.05) << frame;
    }
    EXPECT_NEAR(scene.instance(kept).stats().alive, 600, 2);
    EXPECT_NEAR(scene.instance(first).stats().alive, 150, 10);
    EXPECT_NEAR(scene.stats().least_density, 0.25, 0.02);

    Scene hits;
    hits.set_budget(3000);
    const Effect hit = load(emitter_text(R"("bursts": [{"count": 100}], "lifetime": 0.5)"));
    for (int frame = 0; frame < 200; ++frame) {
        for (int i = 0; i < 5; ++i) hits.play(hit);
        hits.update(1.0 / 60);
    }
    EXPECT_NEAR(hits.stats().particles, 3000, 300);
}

TEST(Scene, FreesThePoolOfADestroyedEffectAndFollowsReloads) {
    Scene scene;
    Effect effect = fountain();
    scene.reserve(effect, 3);
    const hibana_handle handle = scene.play(effect);
    ASSERT_EQ(effect.load_memory(emitter_text(R"("rate": 60)")), HIBANA_OK);
    run(scene, 0.5);
    EXPECT_EQ(scene.stats().particles, 30u);
    effect = Effect();
    scene.stop(handle);
    run(scene, 1.1);
    EXPECT_EQ(scene.stats().bytes, 0u);
}

// Three scenes get the same random calls: one plain, one on threads, and one that is rolled back and replayed.
TEST(Scene, ALongRandomSoakGivesTheSameBitsOnThreadsAndAfterRollbacks) {
    const std::string texts[] = {
        preset_text(R"("emitters": [{"name": "p", "rate": 3, "speed": 2, "spin": 90, "stop_fade": 0.2},
        {"parent": "p", "rate": 8, "lifetime": 0.5, "speed": 1, "animation": [{"target": "gravity.y", "keys": [[0, 0], [1, -9]]}]},
        {"start_on": "stop", "bursts": [{"count": 5}]}])"),
        emitter_text(R"("bursts": [{"count": 20}], "speed": 4, "spread": 90, "gravity": [0, -9, 0],
                                     "colliders": [{"type": "world"}], "trail": {"duration": 0.2})"),
        emitter_text(R"("rate": 30, "space": "local", "speed": 1, "draw": "ribbon")")};
    const ThreadedHost host(2);
    const auto soak = [&](const hibana_host* threads, bool roll_back) {
        hibana_scene_options options = default_scene_options();
        options.host = threads;
        options.max_playing = 12;
        Scene scene(&options);
        Effect effects[] = {load(texts[0]), load(texts[1]), load(texts[2])};
        const auto step = [&](uint32_t seed) {
            std::mt19937 random(seed);
            const auto anywhere = [&] {
                return glm::vec3{random() % 20, random() % 5, random() % 20} - glm::vec3(10, 0, 30);
            };
            const hibana_handle handle = seed / 2 - random() % 12;
            hibana_collider collider = default_collider();
            hibana_force force{
                sizeof force, static_cast<uint32_t>(random() % 4), {1, 2, 0}, 3, static_cast<float>(random() % 2 * 9)};
            collider.shape = random() % 4;
            const Effect& effect = effects[random() % 3];
            switch (random() % 12) {
            case 0: scene.add(collider, translation(anywhere())); break;
            case 1: scene.add(force, translation(anywhere())); break;
            case 2: scene.shift(anywhere() * (random() % 2 ? 9.0f : -9.0f)); break;
            case 3: scene.set_budget(random() % 2 * 300); break;
            case 4:
            case 5: scene.stop(handle); break;
            case 6: scene.set_transform(handle, translation(anywhere())); break;
            case 7: scene.remove(handle); break;
            default: scene.play(effect, anywhere());
            }
            scene.update(static_cast<double>(random() % 50) / 1000);
        };
        std::vector<uint64_t> hashes;
        for (uint32_t seed = 0; seed < 600; seed += 5) {
            if (seed % 100 == 0) {
                EXPECT_EQ(effects[1].load_memory(texts[1 + seed / 100 % 2]), HIBANA_OK);
            }
            scene.update(0);
            if (roll_back) {
                const std::vector<std::byte> saved = scene.save();
                for (uint32_t i = 0; i < 3; ++i) step(seed + 7 + i);
                EXPECT_EQ(scene.restore(saved), HIBANA_OK);
            }
            for (uint32_t i = 0; i < 5; ++i) step(seed + i);
            for (const float depth : Shot(scene).depths()) EXPECT_TRUE(std::isfinite(depth));
            for (hibana_handle old = 1; old + 50 < seed / 2; ++old) scene.remove(old);
            hashes.push_back(scene.hash());
        }
        EXPECT_GT(scene.stats().particles, 0u);
        return hashes;
    };
    const std::vector<uint64_t> expected = soak(nullptr, false);
    EXPECT_EQ(soak(host.get(), false), expected);
    EXPECT_GT(host.calls, 0);
    EXPECT_EQ(soak(nullptr, true), expected);
}

} // namespace
} // namespace hibana::testing
