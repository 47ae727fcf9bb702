// What the C API tells an engine's own inspector about parameters and fields.
#include "tests/support/playing.hpp"

#include <gmock/gmock.h>

namespace hibana::testing {
namespace {

TEST(ToolApi, ParametersTellTheirTypesAndValues) {
    const Effect effect = load(preset_text(R"("parameters": [{"name": "power", "value": 2.5},
        {"name": "tint", "type": "color", "color": "#ff0000"}, {"name": "goal", "type": "point", "position": [1, -2, 3]}])"));
    using ::testing::ElementsAre;
    hibana_parameter_info info[4];
    for (uint32_t i = 0; i < 4; ++i)
        ASSERT_EQ(hibana_effect_parameter(effect.get(), i, &info[i], sizeof info[i]),
                  i < 3 ? HIBANA_OK : HIBANA_ERROR_NOT_FOUND);
    EXPECT_STREQ(info[0].name, "power");
    EXPECT_EQ(info[0].type, HIBANA_PARAMETER_NUMBER);
    EXPECT_EQ(info[0].value[0], 2.5f);
    EXPECT_EQ(info[1].type, HIBANA_PARAMETER_COLOR);
    EXPECT_THAT(info[1].value, ElementsAre(1, 0, 0, 1));
    EXPECT_EQ(info[2].type, HIBANA_PARAMETER_POINT);
    EXPECT_THAT(info[2].value, ElementsAre(1, -2, 3, 0));
    EXPECT_EQ(hibana_effect_parameter(nullptr, 0, info, sizeof *info), HIBANA_ERROR_ARGUMENT);
}

TEST(ToolApi, ValuesTakeTheirFieldsColors) {
    const Effect effect = load(preset_text(
        R"("fields": [{"name": "grey"}, {"name": "hot", "gradient": [[0, "#0000ff00"], [1, "#ff0000"]]}])"));
    using ::testing::ElementsAre;
    const float values[] = {-1, 7};
    uint8_t rgba[8];
    ASSERT_EQ(hibana_field_colors(Field(effect, "grey").get(), values, 2, rgba), HIBANA_OK);
    EXPECT_THAT(rgba, ElementsAre(0, 0, 0, 255, 255, 255, 255, 255));
    ASSERT_EQ(hibana_field_colors(Field(effect, "hot").get(), values, 2, rgba), HIBANA_OK);
    EXPECT_THAT(rgba, ElementsAre(0, 0, 255, 0, 255, 0, 0, 255));
    EXPECT_EQ(hibana_field_colors(Field(effect, "hot").get(), values, 2, nullptr), HIBANA_ERROR_ARGUMENT);
}

} // namespace
} // namespace hibana::testing
