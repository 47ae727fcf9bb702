// Stacks as a game meets them: sampled, and as the texture, erosion, turbulence and mask of an emitter.
#include "core/api/effect_builder.hpp"
#include "tests/core/noise/stacks.hpp"

#include <hibana/hibana.h>

namespace hibana::testing {
namespace {

using EffectHandle = std::unique_ptr<hibana_effect, decltype(&hibana_effect_destroy)>;

// `source` is the keys of the field that the stack "s" adds to itself twice, at half strength.
EffectHandle effect_with_stack(const std::string& source, const std::string& emitter) {
    const std::string json = R"({"format": "hibana", "version": 1, "fields": [
        {"name": "s", "type": "layers", "layers": [{"field": "a", "amount": 0.5}, {"field": "a", "amount": 0.5}]},
        {"name": "a", )" + source +
                             R"(}], "emitters": [{"name": "e", )" + emitter + "}]}";
    hibana_effect* effect = nullptr;
    char error[300] = "";
    EXPECT_EQ(hibana_effect_load_memory(json.data(), json.size(), nullptr, &effect, error, sizeof error), HIBANA_OK)
        << error;
    return {effect, hibana_effect_destroy};
}

TEST(StackApi, AFieldOutlivesItsEffectWithItsSourcesAndImages) {
    hibana_field* field = nullptr;
    ASSERT_EQ(hibana_field_create(
                  effect_with_stack(R"("type": "image", "image": "builtin:glow")", R"("rate": 1)").get(), "s", &field),
              HIBANA_OK);
    float centre = 0, corner = 0;
    hibana_field_sample(field, 2, 2, 0, 0, &centre);
    hibana_field_sample(field, 0, 0, 0, 0, &corner);
    hibana_field_destroy(field);
    EXPECT_GT(centre, 0.8f);
    EXPECT_NEAR(corner, -1, 1e-6);
}

TEST(StackApi, ATexturesKeyAndPixelsFollowItsSources) {
    for (const char* use : {R"("texture": "field:s")", R"("erosion": {"field": "s"})"}) {
        const auto texture_with = [&](const std::string& source) {
            const EffectHandle effect = effect_with_stack(source, use);
            const hibana_texture* texture = nullptr;
            hibana_texture_info info{.name = ""};
            for (uint32_t i = 0; i < 2 && info.name != std::string_view("field:s"); ++i) {
                texture = hibana_effect_texture(effect.get(), i);
                EXPECT_EQ(hibana_texture_describe(texture, &info, sizeof info), HIBANA_OK);
            }
            std::vector<uint8_t> rgba(size_t{4} * info.width * info.height);
            EXPECT_EQ(hibana_texture_pixels(texture, rgba.data(), rgba.size()), HIBANA_OK);
            return std::pair(info.key, rgba);
        };
        const auto first = texture_with(R"("seed": 1)");
        const auto second = texture_with(R"("seed": 2)");
        EXPECT_NE(first.first, second.first);
        EXPECT_TRUE(first.second != second.second);
        EXPECT_TRUE(first == texture_with(R"("seed": 1)"));
    }
}

TEST(StackApi, ATextureThatComesOutFlatIsAWarning) {
    EffectDesc effect{.fields = {{.name = "fine", .cells = {256, 256}}}, .emitters = {{.name = "e"}}};
    effect.emitters[0].texture = "field:fine";
    const BuiltEffect built = build_effect(effect);
    EXPECT_TRUE(built.effect);
    EXPECT_NE(describe(built.problems, "").find("is flat at 256x256 pixels"), std::string::npos);
}

TEST(StackApi, MasksBirthsAndMovesParticles) {
    struct Outcome {
        uint64_t alive;
        float reach;
    };
    const auto play = [](const std::string& source, const std::string& use) {
        const EffectHandle effect =
            effect_with_stack(source, R"("rate": 100, "lifetime": 9, "speed": 0, "size": 0.01, )" + use);
        hibana_instance* instance = nullptr;
        EXPECT_EQ(hibana_instance_create(effect.get(), nullptr, &instance), HIBANA_OK);
        for (int frame = 0; frame < 10; ++frame) hibana_instance_update(instance, 0.1);
        hibana_stats stats{};
        hibana_instance_stats(instance, nullptr, &stats, sizeof stats);
        float low[3] = {}, high[3] = {};
        hibana_instance_bounds(instance, low, high);
        hibana_instance_destroy(instance);
        return Outcome{stats.alive, high[0] - low[0] + high[1] - low[1] + high[2] - low[2]};
    };
    EXPECT_EQ(play(R"("type": "constant", "value": -1)", R"("mask": {"field": "s"})").alive, 0u);
    EXPECT_GT(play(R"("type": "constant", "value": 1)", R"("mask": {"field": "s"})").alive, 90u);
    const std::string turbulence = R"("turbulence": {"field": "s", "strength": 3})";
    EXPECT_GT(play(R"("octaves": 2)", turbulence).reach, 0.3f + play(R"("type": "constant")", turbulence).reach);
}

} // namespace
} // namespace hibana::testing
