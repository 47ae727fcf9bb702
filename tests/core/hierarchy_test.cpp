// Groups, parents and children, and presets inside presets.
#include "tests/support/playing.hpp"
#include "tests/support/temp_folder.hpp"

#include <gmock/gmock.h>

#include <cstring>

namespace hibana::testing {
namespace {

using ::testing::HasSubstr;

std::string parent_and_child(const std::string& parent, const std::string& child, const std::string& more = "") {
    return preset_text(R"("emitters": [{"name": "p", )" + parent + R"(}, {"name": "c", "parent": "p", )" + child + '}' +
                       more + ']');
}

std::vector<hibana_particle> of_emitter(const Instance& instance, uint32_t emitter) {
    std::vector<hibana_particle> particles = instance.particles();
    std::erase_if(particles, [&](const hibana_particle& particle) { return particle.emitter != emitter; });
    return particles;
}

const std::string once = R"("bursts": [{"count": 1}], )";

TEST(Hierarchy, AGroupSharesItsTransformAndStartTime) {
    const std::string json = parent_and_child(
        R"("group": true, "delay": 1, "position": [0, 5, 0], "transform": {"rotation": [0, 0, 90], "scale": [2, 2, 2]})",
        once + R"("delay": 0.5, "position": [1, 0, 0], "velocity": [1, 0, 0], "size": 1, "lifetime": 9)");
    EXPECT_EQ(played(json, 1.49).stats().born, 0u);
    Instance instance = played(json, 2.5);
    EXPECT_TRUE(is_near(instance.particles().at(0).position, {0, 9, 0}));
    EXPECT_FLOAT_EQ(instance.particles().at(0).size, 2);
    EXPECT_EQ(instance.stats("p").alive, 1u);
    instance.set_visible("p", false);
    DrawList list;
    list.build(instance);
    EXPECT_EQ(list.size(), 0u);
}

TEST(Hierarchy, EachParentRunsItsOwnScheduleOnTime) {
    const std::string json =
        parent_and_child(R"("bursts": [{"time": 0.005, "count": 1}, {"time": 1.005, "count": 2}], "lifetime": 3)",
                         R"("delay": 0.5, "duration": 2, "lifetime": 9, "bursts": [{"count": 5}],
                                       "animation": [{"target": "rate", "keys": [[0, 0], [2, 100]]}])");
    EXPECT_EQ(played(json, 0.504).stats("c").born, 0u);
    EXPECT_EQ(played(json, 0.506).stats("c").alive, 5u);
    EXPECT_EQ(played(json, 2.506).stats("c").born, 105u + 2 * 30);
    EXPECT_EQ(played(json, 5).stats("c").born, 3 * 105u);
}

// The parent moves along x, and at 1 s and 2 s has turned by 90 and 180 degrees and grown to 2 and 3.
TEST(Hierarchy, PositionRotationAndScaleAreEachTakenNeverAtBirthOrAlways) {
    const std::string parent =
        once + R"("lifetime": 9, "velocity": [10, 0, 0], "spin": 90, "scale": {"all": {"speed": 1}})";
    const char* whens[] = {"never", "birth", "always"};
    const glm::vec3 arms[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}};
    for (const char* space : {"world", "local"})
        for (int choice = 0; choice < 27; ++choice) {
            const int position = choice % 3, rotation = choice / 3 % 3, scale = choice / 9;
            const std::string child =
                once + R"("delay": 1, "lifetime": 9, "velocity": [1, 0, 0], "size": 1, "space": ")" + space +
                R"(", "inherit": {"position": ")" + whens[position] + R"(", "rotation": ")" + whens[rotation] +
                R"(", "scale": ")" + whens[scale] + R"("})";
            Instance instance(load(parent_and_child(parent, child)));
            instance.set_position({0, 0, 7});
            play(instance, 2, 23);
            const hibana_particle particle = of_emitter(instance, 1).at(0);
            EXPECT_TRUE(is_near(particle.position, glm::vec3(10 * position, 0, 7) + arms[rotation] * (scale + 1.0f)))
                << child;
            EXPECT_NEAR(particle.size, scale + 1, 1e-4) << child;
        }
}

TEST(Hierarchy, ChildrenTakeSizeAndPresentColour) {
    const std::string parent =
        once + R"("lifetime": 4, "size": 0, "size_end": 4, "color": "#ff0000", "color_end": "#0000ff")";
    const auto child = [&](const std::string& when) {
        return of_emitter(played(parent_and_child(
                                     parent, once + R"("delay": 1, "lifetime": 9, "size": 2, "inherit": {"size": ")" +
                                                 when + R"(", "color": ")" + when + R"("})"),
                                 3),
                          1)
            .at(0);
    };
    EXPECT_NEAR(child("birth").size, 2, 1e-4);
    EXPECT_NEAR(child("birth").color[2], 0.25, 0.005);
    EXPECT_NEAR(child("always").size, 6, 1e-4);
    EXPECT_NEAR(child("always").color[2], 0.75, 0.005);
}

TEST(Hierarchy, ChildrenStayWhereTheirParentDiedOrEndWithIt) {
    const std::string parent = R"("rate": 50, "duration": 2, "lifetime": 1.004, "velocity": [10, 0, 0])";
    const Instance staying = played(parent_and_child(parent, once + R"("lifetime": 9)"), 2.5);
    ASSERT_EQ(staying.stats("c").alive, 100u);
    for (const hibana_particle& child : of_emitter(staying, 1))
        EXPECT_NEAR(child.position[0], std::min(child.age * 10, 10.04f), 1e-3);

    const std::string ending = once + R"("lifetime": 10, "size": 0, "size_end": 10, "inherit": {"end": true})";
    const Instance ended = played(parent_and_child(parent, ending), 2.5);
    EXPECT_EQ(ended.stats("c").alive, ended.stats("p").alive);
    for (const hibana_particle& child : of_emitter(ended, 1)) EXPECT_NEAR(child.size, child.age, 1e-4);
    const std::string wall = R"(, "colliders": [{"position": [5, 0, 0], "normal": [-1, 0, 0], "die": true}])";
    EXPECT_TRUE(played(parent_and_child(parent + wall, ending), 2.55).finished());
}

TEST(Hierarchy, AGroupHasNoParticleForItsChildrenToEndWith) {
    const std::string child = once + R"("lifetime": 10, "inherit": {"end": true})";
    EXPECT_EQ(played(parent_and_child(R"("group": true, "stop_fade": 1)", child), 2).stats("c").alive, 1u);
}

TEST(Hierarchy, KeysOnLivingChildrenFollowEachParentsOwnTime) {
    const Instance instance =
        played(parent_and_child(R"("rate": 7, "lifetime": 9)", once + R"("lifetime": 9, "animation": [
        {"target": "size", "keys": [[0, 0], [9, 9]]}, {"target": "gravity.y", "keys": [[0, 0], [9, 54]]}])"),
               3);
    ASSERT_EQ(instance.stats("c").alive, 21u);
    for (const hibana_particle& child : of_emitter(instance, 1)) {
        EXPECT_NEAR(child.size, child.age, 1e-4);
        EXPECT_NEAR(child.position[1], child.age * child.age * child.age, 0.01);
    }
}

TEST(Hierarchy, GoesThirtyTwoLevelsDeep) {
    const auto chain = [](int levels) {
        std::string emitters;
        for (int i = 0; i < levels; ++i)
            emitters += std::string(i ? ", " : "") + R"({"name": "n)" + std::to_string(i) + "\", " + once +
                        R"("lifetime": 2, "velocity": [1, 0, 0])" +
                        (i ? R"(, "parent": "n)" + std::to_string(i - 1) + "\"}" : "}");
        return preset_text(R"("emitters": [)" + emitters + ']');
    };
    EXPECT_TRUE(is_near(played(chain(32), 1.005).particles().at(31).position, {32.16, 0, 0}));
    EXPECT_THAT(load_error(chain(33)), HasSubstr("more than 32 levels"));
    EXPECT_THAT(load_error(parent_and_child(R"("parent": "c")", R"("rate": 1)")), HasSubstr(R"("p" → "c" → "p")"));
    EXPECT_THAT(load_error(parent_and_child(R"("rate": 1)", R"("sub_emitters": [{"emitter": "p"}])")),
                HasSubstr("cycle"));
}

TEST(Hierarchy, EventsAndSubEmittersAreWhereTheChildIs) {
    const Instance instance = played(
        parent_and_child(once + R"("lifetime": 9, "velocity": [6, 0, 0])",
                         once + R"("offset": {"y": 2}, "sub_emitters": [{"emitter": "s"}])", R"(, {"name": "s"})"),
        1.5);
    EXPECT_TRUE(is_near(of_emitter(instance, 2).at(0).position, {6, 2, 0}));
}

TEST(Hierarchy, ParticlesFlyOnAfterAReloadThatLaunchesNoMore) {
    const auto launched_at = [](const char* speed) {
        return lone_text(R"("orientation": {"z": 30}, "offset": {"x": 1}, "speed": )" + std::string(speed));
    };
    Instance instance = played(launched_at("5"), 1);
    for (const float height : {7.525f, 10.05f}) {
        instance.set_effect(load(launched_at("0")));
        play(instance, 0.505);
        EXPECT_TRUE(is_near(instance.particles().at(0).position, {1, height, 0}));
    }
}

TEST(Hierarchy, ASavedStateHoldsNothingThatWasInMemoryBefore) {
    const auto saved_over = [](char filling) {
        hibana_host host = default_host();
        host.user = &filling;
        host.allocate = [](void* user, size_t size, size_t /*alignment*/) {
            return std::memset(::operator new (size, std::align_val_t{64}), *static_cast<char*>(user), size);
        };
        host.release = [](void* /*user*/, void* memory, size_t /*size*/) {
            ::operator delete (memory, std::align_val_t{64});
        };
        hibana_load_options options = default_load_options();
        options.host = &host;
        Instance instance(load(
            preset_text(R"("emitters": [{"name": "above", "rate": 40}, {"parent": "above", "rate": 9}])"), &options));
        play(instance, 0.505);
        return instance.save();
    };
    EXPECT_EQ(saved_over(1), saved_over(2));
}

TEST(Hierarchy, AnyFramesThreadsSeeksRestoresAndReloadsGiveTheSameBits) {
    const std::string json = read_text(HIBANA_SOURCE_DIR "/tests/frozen/format1/directed.json");
    const auto picture = [](const Instance& instance) {
        const std::vector<hibana_particle> particles = instance.particles();
        return std::string(reinterpret_cast<const char*>(particles.data()), particles.size() * sizeof particles[0]);
    };
    const Instance expected = played(json, 4.51);
    ASSERT_GT(expected.stats("sparks").alive, 50u);

    Instance sought(load(json)), restored(load(json));
    sought.seek(6);
    sought.seek(4.51);
    Instance reloaded = played(json, 2.003, 31);
    ASSERT_EQ(restored.restore(reloaded.save()), HIBANA_OK);
    reloaded.set_effect(load(json));
    for (Instance* instance : {&restored, &reloaded}) play(*instance, 4.51 - 2.003, 200);
    for (const Instance* instance : {&sought, &restored, &reloaded}) {
        EXPECT_EQ(instance->hash(), expected.hash());
        EXPECT_TRUE(picture(*instance) == picture(expected));
    }

    const std::string many = parent_and_child(
        R"("rate": 400, "spin": 90)", R"("rate": 400, "capacity": 90000, "speed": 1, "spread": 90, "lifetime": 0.7)");
    const ThreadedHost host(3);
    hibana_load_options options = default_load_options();
    options.host = host.get();
    Instance threaded(load(many, &options));
    threaded.update(1.2);
    EXPECT_GT(host.calls, 0);
    EXPECT_EQ(threaded.hash(), played(many, 1.2, 5).hash());
}

TEST(NestedPresets, PlayAsGroupsWithTheirOwnNoiseScaleAndTime) {
    const TempFolder folder;
    folder.write(
        "parts/spark.json",
        lone_text(
            R"("velocity": [1, 0, 0], "size": 1, "texture": "field:f", "bindings": [{"parameter": "n", "target": "size"}])",
            R"("scale": 2, "time_scale": 3, "fields": [{"name": "f"}], "parameters": [{"name": "n"}], )"));
    folder.write("parts/pair.json", preset_text(R"("emitters": [{"name": "a", "preset": "spark.json"},
        {"name": "b", "preset": "spark.json", "position": [0, 1, 0], "delay": 0.5}])"));
    const auto file =
        folder.write("spell.json", emitter_text(R"("preset": "parts\\pair.json", "position": [0, 0, 5])"));
    Effect effect;
    ASSERT_EQ(effect.load_file(file.c_str()), HIBANA_OK) << effect.error();
    Instance instance(effect);
    ASSERT_EQ(instance.set_number("n", 4), HIBANA_OK);
    play(instance, 1);
    EXPECT_EQ(instance.stats("e/b/e").alive, 1u);
    EXPECT_TRUE(is_near(instance.particles().at(0).position, {6, 0, 5}));
    EXPECT_TRUE(is_near(instance.particles().at(1).position, {3, 1, 5}));
    EXPECT_FLOAT_EQ(instance.particles().at(0).size, 8);
    EXPECT_EQ(hibana_effect_part_name(effect.get(), HIBANA_PART_FIELD, 1), nullptr);
}

TEST(NestedPresets, CyclesMissingFilesAndFloodsAreNamed) {
    const TempFolder folder;
    const auto error = [&](const std::string& placed) {
        Effect effect;
        effect.load_file(folder.write("top.json", emitter_text(R"("preset": ")" + placed + '"')).c_str());
        return effect.error();
    };
    folder.write("loop.json", emitter_text(R"("preset": "./top.json")"));
    folder.write("bad.json", emitter_text(R"("rate": "many")"));
    for (int level = 0; level < 7; ++level) {
        std::string placements = "{}";
        for (int i = 0; i < 30 && level > 0; ++i)
            placements += R"(, {"preset": ")" + std::to_string(level - 1) + R"(.json"})";
        folder.write(std::to_string(level) + ".json", preset_text(R"("emitters": [)" + placements + ']'));
    }
    EXPECT_THAT(error("loop.json"), HasSubstr("would be inside itself"));
    EXPECT_THAT(error("gone.json"), ::testing::AllOf(HasSubstr("emitters.e.preset"), HasSubstr("gone.json")));
    EXPECT_THAT(error("bad.json"), HasSubstr("bad.json:1:"));
    EXPECT_THAT(error("6.json"), HasSubstr("1024"));
}

TEST(Overrides, AStarStandsForEveryItem) {
    const char* overrides[] = {"emitters.*.size=2", "emitters.*.bursts.*.count=3"};
    hibana_load_options options = default_load_options();
    options.overrides = overrides;
    options.override_count = 2;
    Instance instance(load(parent_and_child(once + R"("size": 1)", R"("rate": 10)"), &options));
    play(instance, 0.5);
    EXPECT_EQ(instance.stats().alive, 3u + 15);
    for (const hibana_particle& particle : instance.particles()) EXPECT_EQ(particle.size, 2);
}

} // namespace
} // namespace hibana::testing
