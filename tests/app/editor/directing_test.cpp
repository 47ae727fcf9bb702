#include "app/document/emitter_tree.hpp"
#include "app/document/keyframes.hpp"
#include "app/document/schedules.hpp"
#include "app/document/starters.hpp"
#include "core/api/effect_builder.hpp"

#include <gtest/gtest.h>

namespace hibana::testing {
namespace {

EffectDesc spell() {
    const Preset preset = read_preset(R"({"format": "hibana", "version": 1, "emitters": [
        {"name": "cast", "group": true, "delay": 0.5},
        {"name": "boom"},
        {"name": "bolt", "parent": "cast", "delay": 1, "bursts": [{"time": 0.25, "count": 1}], "lifetime": 2,
         "sub_emitters": [{"emitter": "boom"}]},
        {"name": "trail", "parent": "bolt", "delay": 0.5, "rate": 7, "forces": [{}, {}],
         "animation": [{"target": "rate", "keys": [[0, 100], [1, 200], [2, 0]]},
                       {"target": "position.y", "keys": [[0, 0], [1, 4]]},
                       {"target": "forces.0.strength", "keys": [[0, 1]]},
                       {"target": "forces.1.strength", "keys": [[0, 2]]}]}]})");
    if (!preset.ok()) throw std::logic_error(describe(preset.problems, "spell"));
    return preset.desc;
}

constexpr size_t cast = 0, boom = 1, bolt = 2, trail = 3;

// Such as "cast .bolt ..trail boom ", or what is wrong with the effect.
std::string tree_of(const EffectDesc& effect) {
    std::string text = describe(validate(effect), "");
    for (const TreeRow& row : tree_rows(effect))
        text += std::string(row.depth, '.') + effect.emitters[row.emitter].name + " ";
    return text;
}

std::vector<float> times_of(const AnimationDesc& animation) {
    std::vector<float> times;
    for (const Keyframe& key : animation.keys) times.push_back(key.time);
    return times;
}

TEST(EmitterTree, BranchesMoveWholeAndNeverIntoThemselves) {
    EffectDesc effect = spell();
    EXPECT_EQ(tree_of(effect), "cast .bolt ..trail boom ");
    EXPECT_FALSE(move_emitters(effect, {&cast, 1}, trail, Placement::inside));
    EXPECT_EQ(effect, spell());
    ASSERT_TRUE(move_emitters(effect, {&bolt, 1}, cast, Placement::before));
    EXPECT_EQ(tree_of(effect), "bolt .trail cast boom ");
    const size_t last_two[] = {3, 2};
    EXPECT_EQ(group_emitters(effect, last_two), 2u);
    EXPECT_EQ(tree_of(effect), "bolt .trail group .cast .boom ");
}

TEST(EmitterTree, DuplicatesCopiesAndDeletesTakeTheDescendants) {
    const Part branch[] = {{PartKind::emitter, bolt}};
    EffectDesc effect = spell();
    duplicate_parts(effect, branch);
    EXPECT_EQ(tree_of(effect), "cast .bolt ..trail .bolt_2 ..trail_2 boom ");
    remove_parts(effect, whole_branches(effect, branch));
    EXPECT_EQ(tree_of(effect), "cast .bolt_2 ..trail_2 boom ");

    effect = spell();
    paste_parts(effect, copy_parts(effect, branch, "/game"), "/game");
    EXPECT_EQ(tree_of(effect), "cast .bolt ..trail boom bolt_2 .trail_2 ") << "the sub-emitter is shared";

    effect = spell();
    effect.emitters.push_back({.name = "dust"});
    const Part two[] = {{PartKind::emitter, cast}, {PartKind::emitter, 4}};
    paste_parts(effect, copy_parts(effect, two, "/game"), "/game");
    EXPECT_EQ(tree_of(effect), "cast .bolt ..trail boom dust cast_2 .bolt_2 ..trail_2 dust_2 ");
}

TEST(Schedules, TracksBeginWhereTheSimulationGivesBirth) {
    const EffectDesc effect = spell();
    const std::vector<EmitterSchedule> schedules = emitter_schedules(effect);
    EXPECT_EQ(schedules[trail].start, 2.25);
    const BuiltEffect built = build_effect(effect);
    Instance instance(built.effect);
    for (const size_t index : {bolt, trail, boom}) {
        const char* name = effect.emitters[index].name.c_str();
        instance.seek(schedules[index].births.min - 0.04);
        EXPECT_EQ(instance.stats(name).born, 0u) << name;
        instance.seek(schedules[index].births.min + 0.04);
        EXPECT_GT(instance.stats(name).born, 0u) << name;
    }
}

TEST(Schedules, ABurstPullsTheDelayBackOrSaysWhyNot) {
    EmitterDesc emitter{.bursts = {{.time = 0}, {.time = 1}}, .delay = 2};
    EXPECT_EQ(move_burst(emitter, 0, -0.5), "");
    EXPECT_EQ(emitter, (EmitterDesc{.bursts = {{.time = 0}, {.time = 1.5f}}, .delay = 1.5f}));
    emitter.rate = 10;
    EXPECT_NE(move_burst(emitter, 1, -0.5).find("delay"), std::string_view::npos);
    EXPECT_EQ(emitter.delay, 1.5f);
}

TEST(Keyframes, APoseShowsTheKeyedValueAndTurnsAnEditIntoAKey) {
    EmitterDesc emitter = spell().emitters[trail];
    { const KeyedPose untouched(emitter, 0.5); }
    EXPECT_EQ(emitter, spell().emitters[trail]);
    {
        const KeyedPose pose(emitter, 0.5);
        EXPECT_EQ(emitter.rate, 150);
        EXPECT_EQ(emitter.position.y, 2);
        emitter.rate = 30;
        emitter.position.x = 9;
    }
    EXPECT_EQ(emitter.rate, 7);
    EXPECT_EQ(emitter.position, glm::vec3(9, 0, 0));
    EXPECT_EQ(emitter.animation[0].at(0.5)[0], 30);
    EXPECT_EQ(emitter.animation[1].keys.size(), 2u);
}

TEST(Keyframes, EverySettingCanBeKeyedWithoutChangingIt) {
    const EffectDesc plain{.emitters = {{.name = "plain", .forces = {{}}, .colliders = {{}}}}};
    for (const std::string& target : setting_paths(plain.emitters[0])) {
        EffectDesc effect = plain;
        add_key(effect.emitters[0], target, 1);
        add_key(effect.emitters[0], target, 2);
        EXPECT_EQ(tree_of(effect), "plain ") << target;
        remove_keys(effect, {{0, 0, 0}, {0, 0, 1}});
        EXPECT_EQ(effect, plain) << target;
    }
}

TEST(Keyframes, ShiftedKeysPassAndReplaceOthers) {
    EffectDesc effect = spell();
    EXPECT_EQ(shift_keys(effect, {{trail, 0, 0}, {trail, 1, 0}}, 1.5),
              (std::vector<KeyRef>{{trail, 0, 1}, {trail, 1, 1}}));
    EXPECT_EQ(times_of(effect.emitters[trail].animation[0]), (std::vector<float>{1, 1.5f, 2}));
    shift_keys(effect, {{trail, 0, 0}, {trail, 0, 1}}, 1, true);
    EXPECT_EQ(times_of(effect.emitters[trail].animation[0]), (std::vector<float>{1, 1.5f, 2, 2.5f}));
    EXPECT_EQ(effect.emitters[trail].animation[0].at(2)[0], 200);
}

TEST(Keyframes, FollowTheirListItem) {
    EmitterDesc emitter = spell().emitters[trail];
    retarget_after_removal(emitter, "forces", 0);
    ASSERT_EQ(emitter.animation.size(), 3u);
    EXPECT_EQ(emitter.animation[2].target, "forces.0.strength");
    EXPECT_EQ(emitter.animation[2].at(0)[0], 2);
}

TEST(Starters, TheCameraFollowsTheMode) {
    EffectDesc effect = new_effect();
    const CameraDesc& camera = effect.preview.camera;
    effect.mode = EffectMode::flat;
    match_camera_to_mode(effect);
    EXPECT_EQ(camera.projection, Projection::orthographic);
    EXPECT_EQ(glm::vec2(camera.position), glm::vec2(camera.target));
    EXPECT_NEAR(camera.height, 3.79, 0.01) << "as much as 45 degrees showed from 4.57 away";
    effect.mode = EffectMode::spatial;
    match_camera_to_mode(effect);
    EXPECT_EQ(camera.projection, Projection::perspective);
}

} // namespace
} // namespace hibana::testing
