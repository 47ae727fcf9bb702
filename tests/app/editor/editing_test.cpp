#include "app/document/numbers.hpp"
#include "app/document/parts.hpp"
#include "app/document/starters.hpp"
#include "app/document/variations.hpp"
#include "app/preview/player.hpp"
#include "tests/app/editor/sample_effect.hpp"

#include <gtest/gtest.h>

namespace hibana::testing {
namespace {

constexpr Part flame_part{PartKind::emitter, 0};
constexpr Part swirl{PartKind::field, 0};

std::string problems_of(const EffectDesc& effect) { return describe(validate(effect), ""); }

TEST(Parts, ARenameFollowsEveryReference) {
    EffectDesc effect = sample_effect();
    for (const PartKind kind : listed_kinds) rename_part(effect, {kind, parts_of(effect, kind).size() - 1}, "火");
    EXPECT_EQ(problems_of(effect), "");
    EXPECT_EQ(effect.emitters[0].turbulence.field, "火");
    EXPECT_EQ(effect.emitters[0].sub_emitters[0].emitter, "火");
    EXPECT_EQ(effect.emitters[0].modulation[0].wave, "火");
    EXPECT_EQ(effect.emitters[0].bindings[0].parameter, "火");
    EXPECT_EQ(effect.emitters[1].texture, "field:火");
}

TEST(Parts, ADeleteSwitchesOffWhatItLists) {
    EffectDesc effect = sample_effect();
    EXPECT_EQ(references_to(effect, {&swirl, 1}),
              (std::vector<std::string>{"emitters.flame.turbulence.field", "emitters.puff.texture"}));
    for (const PartKind kind : {PartKind::field, PartKind::wave, PartKind::parameter, PartKind::emitter}) {
        remove_parts(effect, std::array{Part{kind, parts_of(effect, kind).size() - 1}});
        EXPECT_EQ(problems_of(effect), "");
    }
    const EmitterDesc& left = effect.emitters.at(0);
    EXPECT_TRUE(left.turbulence.field.empty() && left.modulation.empty() && left.bindings.empty() &&
                left.sub_emitters.empty());
}

TEST(Parts, DuplicatesAreNumberedAndCanBeMoved) {
    EffectDesc effect = sample_effect();
    move_part(effect, duplicate_parts(effect, duplicate_parts(effect, {&flame_part, 1})).at(0), 0);
    std::string names;
    for (const EmitterDesc& emitter : effect.emitters) names += emitter.name + " ";
    EXPECT_EQ(names, "flame_3 flame flame_2 puff ");
}

TEST(Parts, APastedEmitterBringsWhatItUses) {
    EffectDesc source = sample_effect();
    source.emitters[0].texture = "art/spark.png";
    EffectDesc target;
    target.fields = {{.name = "swirl", .seed = 99}};
    target.waves = source.waves;

    EXPECT_EQ(paste_parts(target, copy_parts(source, {&flame_part, 1}, "/game/one"), "/game/two"), flame_part);
    EXPECT_EQ(problems_of(target), "");
    EXPECT_EQ(target.emitters.at(0).texture, "../one/art/spark.png");
    EXPECT_EQ(target.emitters.at(0).turbulence.field, "swirl_2") << "the name was taken by another field";
    EXPECT_EQ(target.emitters.at(1).texture, "field:swirl_2");
    EXPECT_EQ(target.waves.size(), 1u) << "an equal wave is shared";
}

TEST(Parts, PastingAtHomeAddsOnlyTheEmitter) {
    EffectDesc effect = sample_effect();
    paste_parts(effect, copy_parts(effect, {&flame_part, 1}, "/game"), "/game");
    EXPECT_EQ(effect.emitters.at(2).name, "flame_2");
    effect.emitters.pop_back();
    EXPECT_EQ(effect, sample_effect());
    EXPECT_THROW(paste_parts(effect, "a shopping list", "/game"), std::runtime_error);
}

TEST(Starters, EachShowsSomethingAtAnyScale) {
    for (const float height : {4.0f, 480.0f}) {
        for (const EmitterStarter& starter : emitter_starters()) {
            EffectDesc effect = new_effect();
            effect.preview.camera = {.projection = Projection::orthographic, .height = height};
            add_emitter(effect, starter);
            const BuiltEffect built = build_effect(effect);
            Instance instance(built.effect);
            instance.seek(0.6);
            EXPECT_GT(instance.stats().alive, 3u) << starter.name;
            EXPECT_GT(instance.bounds().max.y - instance.bounds().min.y, height / 20) << starter.name;
        }
    }
}

TEST(Starters, EveryListOfAnEmitterTakesANewItem) {
    EffectDesc effect = new_effect();
    add_part(effect, PartKind::emitter);
    for (const Param& param : table_of<EmitterDesc>().params) {
        if (!std::holds_alternative<List>(param.in(effect.emitters.data()))) continue;
        add_item(effect, std::get<List>(param.in(effect.emitters.data())));
        EXPECT_EQ(std::get<List>(param.in(effect.emitters.data())).size(), 1u) << param.key;
        EXPECT_EQ(problems_of(effect), "");
    }
}

TEST(Starters, PlainConflictsAreFixed) {
    EffectDesc effect;
    effect.fields = {
        {.name = "tiles", .type = NoiseType::wavelet, .dimensions = 3, .cells = {2.6f, 0.2f}, .tile = true}};
    effect.waves = {{.name = "longer", .segments = 4, .slopes = {1, -1}}};
    fix_conflicts(effect);
    EXPECT_EQ(problems_of(effect), "");
    EXPECT_EQ(effect.fields[0].cells, glm::vec2(3, 1));
    EXPECT_EQ(effect.waves[0].slopes.at(1), -1);
}

TEST(Variations, AreValidDifferentAndKeepTheParts) {
    const EffectDesc effect = sample_effect();
    for (uint32_t seed = 0; seed < 30; ++seed) {
        const EffectDesc varied = vary(effect, seed, 1);
        EXPECT_EQ(problems_of(varied), "");
        EXPECT_NE(varied.emitters[0], effect.emitters[0]);
        EXPECT_NE(varied, vary(effect, seed + 1, 1));
        EXPECT_EQ(references_to(varied, {&swirl, 1}), references_to(effect, {&swirl, 1}));
        EXPECT_EQ(varied.preview, effect.preview);
    }
    EXPECT_EQ(vary(effect, 1, 0).emitters[0].rate, effect.emitters[0].rate);
}

TEST(Numbers, SumsAreEvaluated) {
    const std::pair<const char*, double> sums[] = {{"1.6*3", 4.8},  {" 1,5 + 2 * (3 - 1) ", 5.5}, {"-2^2", -4},
                                                   {"360/8/3", 15}, {"1e-2*-2", -0.02},           {"2^-1", 0.5}};
    for (const auto& [text, value] : sums) EXPECT_EQ(evaluate_number(text), value) << text;
    for (const char* text : {"", "1/0", "2*", "(1", "1)", "1 2", "x^0", "1e", "3 m"})
        EXPECT_FALSE(evaluate_number(text)) << text;
}

TEST(Numbers, AreShortAndReadAsTyped) {
    EXPECT_EQ(format_number(round_to_resolution(0.1 + 0.2, 0.04), 17), format_number(0.3, 17));
    EXPECT_EQ(round_to_resolution(1234.5, 20), 1230);
    EXPECT_EQ(format_number(0.1f), "0.1");
    EXPECT_EQ(parse_number(" 1,5 "), 1.5);
    for (const char* text : {"", "1.5x", "nan", "1e999"}) EXPECT_FALSE(parse_number(text)) << text;
}

} // namespace
} // namespace hibana::testing
