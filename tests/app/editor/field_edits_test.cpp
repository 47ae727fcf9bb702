#include "app/document/field_edits.hpp"

#include "app/document/starters.hpp"
#include "app/preview/plane_image.hpp"
#include "core/preset/preset.hpp"

#include <gtest/gtest.h>

namespace hibana::testing {
namespace {

EffectDesc layered_effect() {
    return {.fields = {
                {.name = "stack", .type = NoiseType::layers, .layers = {{.field = "a"}, {.field = "b", .mask = "a"}}},
                {.name = "a"},
                {.name = "b", .warp = {.strength = 1, .field = "a"}}}};
}

TEST(FieldEdits, RenamingAndDeletingFollowIntoLayersMasksAndWarps) {
    EffectDesc effect = layered_effect();
    rename_part(effect, {PartKind::field, 1}, "rock");
    EXPECT_EQ(effect.fields[0].layers, (std::vector<LayerDesc>{{.field = "rock"}, {.field = "b", .mask = "rock"}}));
    EXPECT_EQ(effect.fields[2].warp.field, "rock");
    remove_parts(effect, std::vector<Part>{{PartKind::field, 1}});
    EXPECT_EQ(effect.fields[0].layers, (std::vector<LayerDesc>{{.field = "b"}}));
    EXPECT_EQ(effect.fields[1].warp, WarpDesc{});
    EXPECT_TRUE(validate(effect).empty());
}

TEST(FieldEdits, EveryStarterAndEveryChangeOfTypeLeavesAValidEffect) {
    for (const FieldStarter& starter : field_starters()) {
        EffectDesc effect = layered_effect();
        tile_with_sources(effect, 0);
        add_layer(effect, 0, starter);
        EXPECT_EQ(describe(validate(effect), ""), "") << starter.name;
        EXPECT_EQ(effect.fields[0].tile, starter.name != "ramp");
    }
    for (size_t type = 0; type < std::size(noise_type_names); ++type) {
        EffectDesc effect = layered_effect();
        effect.fields[1].dimensions = 3;
        effect.fields[1].speed = 1;
        effect.fields[0].type = effect.fields[1].type = static_cast<NoiseType>(type);
        fix_conflicts(effect);
        EXPECT_EQ(describe(validate(effect), ""), "") << noise_type_names[type];
    }
}

TEST(PlaneImage, NormalsPointDownhillAndCatchTheLight) {
    const PlaneSamples falling_to_the_right{{3, 3}, {1, 0, -1, 1, 0, -1, 1, 0, -1}};
    const auto middle = [&](const PlaneLook& look) {
        const Image image = plane_image(falling_to_the_right, {}, Levels::fixed, look, {3, 3});
        return std::vector<int>(image.pixel(1, 1), image.pixel(1, 1) + 3);
    };
    EXPECT_EQ(middle({PlaneView::normal, 1}), (std::vector<int>{218, 128, 218}));
    EXPECT_GT(middle({PlaneView::lit, 1, {0.7f, 0}})[0], 2 * middle({PlaneView::lit, 1, {-0.7f, 0}})[0]);
}

} // namespace
} // namespace hibana::testing
