// One result for any frame pattern, thread count, instruction set and host.
#include "tests/support/playing.hpp"
#include "tests/support/temp_folder.hpp"

#include "core/base/hash.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <cmath>
#include <random>

namespace hibana::testing {
namespace {

// Uses every feature of the emitter model.
const std::string& everything() {
    static const std::string json = read_text(HIBANA_SOURCE_DIR "/tests/frozen/format1/everything.json");
    return json;
}

Effect load_with(std::vector<const char*> overrides, const std::string& json = everything()) {
    hibana_load_options options = default_load_options();
    options.overrides = overrides.data();
    options.override_count = static_cast<uint32_t>(overrides.size());
    return load(json, &options);
}

uint64_t picture_hash(const Instance& instance, const hibana_host* host = nullptr) {
    DrawList list(host);
    const glm::mat4 view(1);
    EXPECT_EQ(list.build(instance, &view), HIBANA_OK);
    EXPECT_GT(list.size(), 0u);
    Hasher hasher;
    for (uint32_t i = 0; i < list.size(); ++i) {
        const hibana_batch b = list[i];
        for (const void* array : std::initializer_list<const void*>{
                 b.x, b.y, b.z, b.size, b.color, b.rotation, b.brightness, b.frame, b.erosion, b.stretch_x, b.along})
            if (array) hasher.bytes(array, size_t{b.count} * 4);
    }
    return hasher.value();
}

std::pair<uint64_t, uint64_t> hashes(const Instance& instance) { return {instance.hash(), picture_hash(instance)}; }

TEST(Time, TheStateIsTheSameForAnyFramePattern) {
    for (const double end : {5.0, 1.2345}) {
        const auto expected = hashes(played(everything(), end));
        for (const double fps : {0.1, 7.0, 13.0, 59.94, 144.0, 1000.0})
            EXPECT_EQ(hashes(played(everything(), end, fps)), expected) << fps;

        std::mt19937 random(1);
        Instance jittery(load(everything()));
        for (double left = end; left > 0;) {
            const double frame =
                std::min(left, random() % 5 == 0 ? 0 : static_cast<double>(random() % 100000) * 1.1e-6);
            jittery.update(frame);
            left -= frame;
        }
        EXPECT_EQ(hashes(jittery), expected);
        EXPECT_NE(hashes(played(everything(), end + 1e-3)), expected);
    }
}

TEST(Time, AStallNeitherHangsNorCorrupts) {
    Instance instance = played(everything(), 1);
    const uint64_t before = instance.hash();
    EXPECT_EQ(instance.update(0), HIBANA_OK);
    for (const double seconds : {-1.0, double{NAN}, double{INFINITY}})
        EXPECT_EQ(instance.update(seconds), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(instance.update(1e9), HIBANA_ERROR_LIMIT);
    EXPECT_EQ(instance.seek(1e300), HIBANA_ERROR_LIMIT);
    EXPECT_EQ(instance.hash(), before);
    EXPECT_EQ(instance.update(60), HIBANA_OK);
    EXPECT_EQ(hashes(instance), hashes(played(everything(), 61)));
}

TEST(Time, PrewarmingEqualsPlaying) {
    const std::string members =
        R"("rate": 300, "lifetime": [1, 3], "speed": 2, "spread": 40, "turbulence": {"field": "f", "scroll": [0, 1, 0]}, "modulation": [{"wave": "w"}])";
    const std::string noise = R"("fields": [{"name": "f", "speed": 1}], "waves": [{"name": "w"}],)";
    const Instance warmed = played(emitter_text(members + R"(, "prewarm": 2.31)", noise), 0.5);
    EXPECT_EQ(hashes(warmed), hashes(played(emitter_text(members, noise), 2.81)));
    EXPECT_DOUBLE_EQ(warmed.stats().time, 0.5);
}

TEST(Time, OnlyThePrewarmedEmitterStartsEarly) {
    const Instance instance =
        played(preset_text(R"("emitters": [{"name": "a", "rate": 10, "prewarm": 2}, {"name": "b", "rate": 10}])"), 1);
    EXPECT_EQ(instance.stats("a").born, 30u);
    EXPECT_EQ(instance.stats("b").born, 10u);
}

TEST(Time, SeekingBackAndForthEqualsPlaying) {
    Instance instance(load(everything()));
    for (const double time : {3.0, 0.7, 0.7, 4.91, 2.0}) {
        ASSERT_EQ(instance.seek(time), HIBANA_OK);
        EXPECT_EQ(hashes(instance), hashes(played(everything(), time))) << time;
    }
}

TEST(Time, ARestoredStatePlaysOnIdentically) {
    Instance original = played(everything(), 1.234);
    original.set_number("heat", 2);
    const std::vector<std::byte> state = original.save();
    Instance other = played(everything(), 0.3);
    other.set_seed(9);
    ASSERT_EQ(other.restore(state), HIBANA_OK);
    EXPECT_EQ(other.save(), state);
    play(original, 4);
    play(other, 4);
    EXPECT_EQ(hashes(other), hashes(original));
}

TEST(Time, ADamagedOrForeignStateIsRefused) {
    Instance instance = played(everything(), 1);
    const uint64_t before = instance.hash();
    const std::vector<std::byte> state = played(everything(), 2).save();
    for (size_t at = 0; at < state.size(); at += 1 + at / 8) {
        std::vector<std::byte> damaged = state;
        damaged[at] ^= std::byte{0x40};
        EXPECT_EQ(instance.restore(damaged), HIBANA_ERROR_STATE);
        EXPECT_EQ(hibana_instance_restore(instance.get(), state.data(), at), HIBANA_ERROR_STATE);
    }
    EXPECT_EQ(instance.restore(played(emitter_text(R"("rate": 5)"), 1).save()), HIBANA_ERROR_STATE);
    EXPECT_EQ(instance.hash(), before);
}

TEST(Time, ARepeatingEffectLoopsExactly) {
    Instance instance(load_with({"repeat=2"}));
    instance.seek(10.41);
    const uint64_t first = picture_hash(instance);
    instance.seek(11.41);
    EXPECT_NE(picture_hash(instance), first);
    for (const double time : {12.41, 16.41}) {
        instance.seek(time);
        EXPECT_EQ(picture_hash(instance), first);
    }
}

TEST(Time, ADayOfPlayNeitherGrowsNorLosesPrecision) {
    Instance instance = played(emitter_text(R"("rate": 7, "lifetime": 2, "velocity": [1, 0, 0])"), 10);
    const uint64_t bytes = instance.stats().bytes;
    const auto early = instance.particles();
    play(instance, 86400, 1.0 / 600);
    EXPECT_EQ(instance.stats().bytes, bytes);
    EXPECT_EQ(instance.stats().born, 7u * 86410);
    const auto late = instance.particles();
    ASSERT_EQ(late.size(), early.size());
    for (size_t i = 0; i < late.size(); ++i) {
        EXPECT_NEAR(late[i].age, early[i].age, 1e-5);
        EXPECT_NEAR(late[i].position[0], early[i].position[0], 1e-5);
    }
}

TEST(Sameness, EveryInstructionSetGivesTheSameBits) {
    const auto moving = [](const char* simd) {
        hibana_load_options options = default_load_options();
        options.simd = simd;
        Instance instance(load(everything(), &options));
        for (int frame = 0; frame < 300; ++frame) {
            instance.set_transform(
                {{0.8f, 0.6f, 0, 0}, {-0.6f, 0.8f, 0, 0}, {0, 0, 1.5f, 0}, {frame * 0.01f, 0, 0, 1}});
            instance.update(1.0 / 55);
        }
        return hashes(instance);
    };
    const auto expected = moving("scalar");
    for (uint32_t i = 0; const char* simd = hibana_simd_name(i); ++i) EXPECT_EQ(moving(simd), expected) << simd;
}

TEST(Threads, AnyNumberGivesTheSameBits) {
    const std::string json = emitter_text(
        R"("capacity": 90000, "rate": 400000, "lifetime": [0.05, 0.4], "speed": 2, "spread": 180, "turbulence": {"field": "f"})",
        R"("fields": [{"name": "f"}],)");
    for (const char* look : {"emitters.e.spin=0", "emitters.e.spin=[1, 90]"}) {
        Instance alone(load_with({look}, json));
        play(alone, 0.42);
        for (const unsigned threads : {1u, 2u, 7u}) {
            ThreadedHost host(threads);
            hibana_load_options options = default_load_options();
            options.host = host.get();
            options.overrides = &look;
            options.override_count = 1;
            Instance shared(load(json, &options));
            play(shared, 0.42);
            const int stepping_calls = host.calls;
            EXPECT_EQ(std::pair(shared.hash(), picture_hash(shared, host.get())), hashes(alone));
            EXPECT_GT(stepping_calls, 0);
            EXPECT_GT(host.calls, stepping_calls);
        }
    }
}

TEST(Threads, InstancesOfOneEffectPlaySideBySide) {
    const Effect effect = load(everything());
    std::pair<uint64_t, uint64_t> results[4];
    std::vector<std::thread> threads;
    for (auto& result : results)
        threads.emplace_back([&] {
            Instance instance(effect);
            play(instance, 2);
            result = hashes(instance);
        });
    for (std::thread& thread : threads) thread.join();
    for (const auto& result : results) EXPECT_EQ(result, hashes(played(everything(), 2)));
}

TEST(Sameness, TheHostsFloatingPointModeChangesNothingAndIsKept) {
    const auto expected = hashes(played(everything(), 3, 0.1));
    for (const int rounding : {FE_UPWARD, FE_TOWARDZERO}) {
        std::fesetround(rounding);
        feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
        Instance instance(load(everything()));
        instance.update(3);
        const auto result = hashes(instance);
        const int kept = std::fegetround();
        std::fesetenv(FE_DFL_ENV);
        EXPECT_EQ(result, expected);
        EXPECT_EQ(kept, rounding);
    }
}

TEST(Sameness, SeedsDifferAndOtherEmittersDoNotMatter) {
    const std::string spray = R"({"name": "e", "rate": 50, "speed": 1, "spread": 90})";
    Instance instance = played(preset_text(R"("emitters": [)" + spray + "]"), 1);
    const auto crowded =
        played(preset_text(R"("emitters": [{"name": "other", "rate": 9}, )" + spray + "]"), 1).particles();
    EXPECT_EQ(vec(instance.particles().back().position), vec(crowded.back().position));
    instance.set_seed(1);
    play(instance, 1);
    EXPECT_NE(vec(instance.particles().back().position), vec(crowded.back().position));
}

TEST(Reload, TheSamePresetChangesNoBit) {
    Effect effect = load(everything());
    Instance instance(effect);
    play(instance, 1.234);
    ASSERT_EQ(effect.load_memory(everything()), HIBANA_OK);
    play(instance, 2);
    EXPECT_EQ(hashes(instance), hashes(played(everything(), 3.234)));
}

TEST(Reload, EditsKeepTheLivingParticles) {
    const std::string json =
        emitter_text(R"("rate": 100, "lifetime": 2, "speed": 1, "spread": 90)", R"("fields": [{"name": "f"}],)");
    for (const char* edit : {"emitters.e.rate=0", "emitters.e.capacity=5000", "emitters.e.color=#ff0000",
                             "emitters.e.name=renamed", "emitters.e.trail.duration=1", "emitters.e.turbulence.field=f",
                             "emitters.e.radial_acceleration=1", "emitters.e.draw=ribbon"}) {
        Instance instance = played(json, 1.004);
        const auto before = instance.particles();
        ASSERT_EQ(instance.set_effect(load_with({edit}, json)), HIBANA_OK);
        const auto after = instance.particles();
        ASSERT_EQ(after.size(), 100u) << edit;
        EXPECT_EQ(vec(after[7].position), vec(before[7].position)) << edit;
        play(instance, 0.5);
        EXPECT_EQ(instance.stats().alive, edit == std::string("emitters.e.rate=0") ? 100u : 150u) << edit;
    }
    Instance instance = played(json, 1);
    instance.set_effect(load_with({"emitters.e.capacity=10", "emitters.e.color=#ff0000"}, json));
    ASSERT_EQ(instance.stats().alive, 10u);
    EXPECT_EQ(instance.particles()[0].id, 90u);
    EXPECT_EQ(instance.particles()[0].color[1], 0);
}

TEST(Reload, AFailedOneKeepsTheOldEffect) {
    Effect effect = load(emitter_text(R"("rate": 10, "lifetime": 9)"));
    Instance instance(effect);
    EXPECT_EQ(effect.load_memory(emitter_text(R"("rate": -1)")), HIBANA_ERROR_PRESET);
    play(instance, 1);
    EXPECT_EQ(effect.load_memory(emitter_text(R"("rate": 100, "lifetime": 9)")), HIBANA_OK);
    effect = {};
    play(instance, 1);
    EXPECT_EQ(instance.stats().alive, 110u);
}

} // namespace
} // namespace hibana::testing
