// Every shipped effect is ready for a game. A loop is one whose preview stops it.
#include "tests/support/playing.hpp"
#include "tests/support/program.hpp"

#include "core/preset/preset.hpp"

#include <gtest/gtest.h>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;

const fs::path library_folder = HIBANA_SOURCE_DIR "/presets/effects";
const fs::path released_folder = HIBANA_SOURCE_DIR "/tests/frozen/released-1.0";

std::vector<std::string> effect_names() {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(library_folder))
        names.push_back(entry.path().stem().string());
    return names;
}

class LibraryEffect : public ::testing::TestWithParam<std::string> {
protected:
    bool loops() const { return desc.preview.stop_time > 0; }

    // An effect that is made to be moved flies at the speed of its preview.
    void step(Instance& instance) const {
        const MotionDesc& motion = desc.preview.motion;
        const float speed = motion.path == MotionPath::still ? 0 : 6.283f * motion.radius / motion.period;
        instance.set_position({speed * static_cast<float>(instance.stats().time), 0, 0});
        ASSERT_EQ(instance.update(1.0 / 60), HIBANA_OK);
    }

    void play_for(Instance& instance, double seconds) const {
        for (int frame = 0; frame < seconds * 60; ++frame) step(instance);
    }

    const std::string text = read_text(library_folder / (GetParam() + ".json"));
    const EffectDesc desc = read_preset(text).desc;
    const Effect effect = load(text);
};

TEST_P(LibraryEffect, EndsByItselfOrWithinThreeSecondsOfStop) {
    Instance instance(effect);
    play_for(instance, loops() ? 12 : desc.preview.duration);
    EXPECT_EQ(instance.finished(), !loops());
    if (!loops()) return;
    EXPECT_GT(instance.stats().alive, 0u);
    for (const double played : {0.1, 1.0, 7.3}) {
        instance.restart();
        play_for(instance, played);
        instance.stop();
        play_for(instance, 3);
        EXPECT_TRUE(instance.finished()) << "stopped at " << played;
    }
}

TEST_P(LibraryEffect, HasNoSceneryInAGameAndIsHiddenByWalls) {
    Instance instance(effect);
    play_for(instance, 3);
    for (const EmitterDesc& emitter : desc.emitters) {
        EXPECT_TRUE(emitter.depth_test) << emitter.name;
        if (!emitter.scenery) continue;
        EXPECT_EQ(instance.stats(emitter.name.c_str()).born, 0u) << emitter.name;
        EXPECT_EQ(instance.stats(emitter.name.c_str()).bytes, 0u) << emitter.name;
    }
}

// Parameters may double a rate, and capacities leave room for that.
TEST_P(LibraryEffect, HoldsAllThatIsBornAndLittleMore) {
    std::vector<uint32_t> most(desc.emitters.size());
    Instance instance(effect);
    for (const uint32_t seed : {0, 101, 102}) {
        instance.set_seed(seed);
        instance.restart();
        for (int frame = 0; frame < 12 * 60 && !instance.finished(); ++frame) {
            if (frame == 10 * 60) instance.stop();
            step(instance);
            for (size_t i = 0; i < most.size(); ++i)
                most[i] = std::max(most[i], instance.stats(desc.emitters[i].name.c_str()).alive);
        }
        EXPECT_EQ(instance.stats().dropped, 0u) << "seed " << seed;
    }
    for (size_t i = 0; i < most.size(); ++i) {
        const EmitterDesc& emitter = desc.emitters[i];
        if (emitter.is_group() || emitter.scenery) continue;
        EXPECT_LE(emitter.capacity, 3 * most[i] + 4) << emitter.name;
    }
    EXPECT_LE(instance.stats().bytes, 256u << 10);
}

TEST_P(LibraryEffect, HasACategoryAndTheNamesThatItWasReleasedWith) {
    EXPECT_NE(desc.category, "");
    const fs::path file = released_folder / (GetParam() + ".json");
    if (!fs::exists(file)) return;
    const EffectDesc released = read_preset_file(file).desc;
    const auto expect_kept = [](const auto& before, const auto& now) {
        for (const auto& part : before) EXPECT_GE(index_of(now, part.name), 0) << part.name;
    };
    expect_kept(released.emitters, desc.emitters);
    expect_kept(released.parameters, desc.parameters);
}

INSTANTIATE_TEST_SUITE_P(Shipped, LibraryEffect, ::testing::ValuesIn(effect_names()), [](const auto& test) {
    std::string name = test.param;
    std::ranges::replace(name, '-', '_');
    return name;
});

TEST(Library, KeepsEveryReleasedFile) {
    for (const fs::directory_entry& entry : fs::directory_iterator(released_folder))
        EXPECT_TRUE(fs::exists(library_folder / entry.path().filename())) << entry;
}

} // namespace
} // namespace hibana::testing
