#include "app/preview/player.hpp"

#include "app/preview/motion.hpp"
#include "app/preview/plane_sampler.hpp"
#include "tests/app/editor/sample_effect.hpp"

#include <gtest/gtest.h>

namespace hibana::testing {
namespace {

constexpr Deadline no_time_left{};

uint64_t hash_of_playing(const EffectDesc& effect, double time) {
    const BuiltEffect built = build_effect(effect);
    Instance instance(built.effect);
    play_to(instance, effect, time);
    return instance.hash();
}

// Returns how many frames that took, with one step allowed in each.
int settle(Player& player) {
    int frames = 0;
    for (; !player.settled(); ++frames) player.work(no_time_left);
    return frames;
}

void play(Player& player, double seconds) {
    for (int frame = 0; frame < seconds * 50; ++frame) {
        player.advance(0.02);
        player.work(Deadline::max());
    }
}

class PlayingEffect : public ::testing::Test {
protected:
    void SetUp() override {
        player.set_effect(effect, {});
        settle(player);
    }

    EffectDesc effect = sample_effect();
    Player player;
};

TEST_F(PlayingEffect, DistanceThinsAPausedEffectAndLeavesNoTrace) {
    effect.lod = {.start = 10, .end = 20, .share = 0.25f};
    effect.emitters[0].sub_emitters.clear(); // an emitter that feeds others is never thinned
    player.playing = false;
    player.set_effect(effect, {});
    player.seek(2);
    settle(player);
    const uint32_t whole = player.stats().alive;
    player.set_distance(30);
    settle(player);
    EXPECT_NEAR(player.stats().alive, whole / 4.0, whole / 10.0);
    player.set_distance(0);
    settle(player);
    EXPECT_EQ(player.instance()->hash(), hash_of_playing(effect, 2));
}

TEST_F(PlayingEffect, ScrubbingEqualsPlaying) {
    for (const MotionPath path : {MotionPath::still, MotionPath::figure_eight}) {
        effect.preview.motion.path = path;
        effect.emitters[0].prewarm = path == MotionPath::still ? 0.7f : 0;
        player.set_effect(effect, {});
        for (const double time : {3.21, 0.4, 2.5, 2.49, 0.0, 4.0, 1.003}) {
            player.seek(time);
            settle(player);
            EXPECT_EQ(player.instance()->hash(), hash_of_playing(effect, time)) << time;
        }
    }
}

TEST_F(PlayingEffect, TheStatsFollowPlayingSeekingAndEditing) {
    const auto expect_current = [&] {
        const hibana_stats stats = player.instance()->stats();
        EXPECT_EQ(player.stats().alive, stats.alive);
        EXPECT_EQ(player.stats().clock, stats.clock);
        EXPECT_EQ(player.stats().emitters.size(), effect.emitters.size());
    };
    play(player, 1);
    EXPECT_GT(player.stats().alive, 0);
    expect_current();
    player.seek(0.3);
    settle(player);
    expect_current();
    effect.emitters.clear();
    player.set_effect(effect, {});
    settle(player);
    expect_current();
    EXPECT_GT(player.stats().clock, 0);
}

TEST_F(PlayingEffect, ASeekIsSpreadOverFramesAndThenServedFromCheckpoints) {
    player.seek(20);
    EXPECT_GT(settle(player), 100);
    for (const double time : {7.3, 19.9}) {
        player.seek(time);
        EXPECT_LE(settle(player), 4);
    }
}

TEST_F(PlayingEffect, CheckpointsStayFewOverALongRun) {
    effect.emitters[0].rate = 2;
    player.set_effect(effect, {});
    player.seek(400);
    player.work(Deadline::max());
    EXPECT_LE(player.checkpoint_count(), 256u);
    player.seek(123.4);
    EXPECT_LE(settle(player), 16);
    EXPECT_EQ(player.instance()->hash(), hash_of_playing(effect, 123.4));
}

TEST_F(PlayingEffect, DraggingRateCapacityOrColourNeverBlanksTheView) {
    play(player, 2);
    for (const bool playing : {true, false}) {
        player.playing = playing;
        for (int step = 0; step < 30; ++step) {
            EmitterDesc& flame = effect.emitters[0];
            if (step % 3 == 0) flame.rate += 10;
            if (step % 3 == 1) flame.capacity -= 20;
            if (step % 3 == 2) flame.color.from.b = flame.color.to.b = static_cast<float>(step) / 30;
            player.set_effect(effect, {});
            player.advance(0.02);
            player.work(no_time_left);
            ASSERT_GT(player.instance()->stats("flame").alive, 150u) << step;
        }
    }
}

TEST_F(PlayingEffect, WhilePausedAnEditShowsTheSameMomentAnew) {
    play(player, 2);
    player.playing = false;
    const double moment = player.time();
    effect.emitters[0].speed = {3, 4};
    player.set_effect(effect, {});
    settle(player);
    EXPECT_EQ(player.time(), moment);
    EXPECT_EQ(player.instance()->hash(), hash_of_playing(effect, moment));
}

TEST_F(PlayingEffect, ASeekAfterALiveEditForgetsTheOldParticles) {
    play(player, 1);
    effect.emitters[0].speed = {3, 4};
    player.set_effect(effect, {});
    play(player, 0.2);
    ASSERT_NE(player.instance()->hash(), hash_of_playing(effect, player.time()));
    player.seek(1.5);
    settle(player);
    EXPECT_EQ(player.instance()->hash(), hash_of_playing(effect, 1.5));
}

TEST_F(PlayingEffect, AnEditToABurstThatHasPassedShowsWhilePlaying) {
    play(player, 1.2);
    effect.emitters[1].bursts[0].count = 500;
    player.set_effect(effect, {});
    play(player, 0.02);
    EXPECT_GE(player.instance()->stats("puff").alive, 500u);
}

TEST_F(PlayingEffect, ALoopKeepsToItsRangeAtItsSpeed) {
    player.looping = true;
    player.loop = {1, 1.5};
    player.speed = 2;
    play(player, 0.1);
    EXPECT_NEAR(player.time(), 1.16, 1e-9);
    play(player, 2);
    EXPECT_TRUE(player.time() >= 1 && player.time() <= 1.5) << player.time();
}

TEST_F(PlayingEffect, OneThatHasEndedStartsAgain) {
    effect.emitters = {{.name = "pop", .bursts = {{}}, .lifetime = 0.5f}};
    player.set_effect(effect, {});
    settle(player);
    play(player, 1.2);
    EXPECT_LT(player.time(), 0.5);
    EXPECT_EQ(player.instance()->stats().alive, 10u);
}

TEST(PlayerWithWorkers, NeverWaitsForThemAndEndsOnTheLastEditAndSeek) {
    Worker worker;
    std::promise<void> gate;
    worker.run([opened = gate.get_future().share()] { opened.wait(); });

    Player player(&worker, &worker);
    player.playing = false;
    EffectDesc effect = sample_effect();
    for (const float prewarm : {3.0f, 2.0f, 1.0f}) {
        effect.emitters[0].prewarm = prewarm;
        player.set_effect(effect, {});
        player.seek(prewarm);
        player.work(no_time_left);
        EXPECT_EQ(player.activity().name, "Loading");
    }
    gate.set_value();
    settle(player);
    EXPECT_EQ(player.activity().name, "");
    EXPECT_EQ(player.instance()->hash(), hash_of_playing(effect, 1));
}

TEST(PlaneSampler, StartsCoarseAndEndsExact) {
    PlaneRequest request{{.name = "heavy", .octaves = 6}, {0, 0}, {4, 4}, {300, 200}};
    PlaneSampler sampler;
    EXPECT_TRUE(sampler.refine(request, no_time_left));
    EXPECT_LE(sampler.samples().size.x, 48u);
    int frames = 0;
    for (; !sampler.complete(); ++frames) sampler.refine(request, no_time_left);
    EXPECT_GT(frames, 5);

    std::vector<float> whole(size_t{300} * 200);
    NoiseField(request.field).sample(whole_grid(request.field, 300, 200), 0, whole.data());
    EXPECT_TRUE(sampler.samples().values == whole);
    EXPECT_FALSE(sampler.refine(request, no_time_left));
    request.field.seed = 2;
    EXPECT_TRUE(sampler.refine(request, no_time_left)) << "an edit shows at once";
}

} // namespace
} // namespace hibana::testing
