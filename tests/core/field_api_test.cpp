// Sampling fields through the C API.
#include "tests/support/playing.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <cmath>

namespace hibana::testing {
namespace {

constexpr uint32_t side = 8;

Field field_with(const std::string& settings) {
    return {load(preset_text(R"("fields": [{"name": "f", "cells": [4, 4], )" + settings + "}]")), "f"};
}

std::vector<Field> some_fields() {
    std::vector<Field> fields;
    for (const char* settings :
         {R"("type": "perlin")", R"("type": "perlin", "dimensions": 3, "octaves": 3, "slice": 0.3)",
          R"("type": "perlin", "speed": 0.7)", R"("type": "perlin", "tile": true)", R"("type": "cellular")"})
        fields.push_back(field_with(settings));
    return fields;
}

std::vector<float> grid_of(const Field& field, double origin) {
    hibana_grid grid = field.grid(side, side);
    grid.origin[0] = grid.origin[1] = origin;
    grid.time = 2.5;
    std::vector<float> values(size_t{side} * side);
    if (field.sample(grid, values.data(), values.size()) != HIBANA_OK) throw std::runtime_error("the grid was refused");
    return values;
}

std::vector<glm::dvec3> places_of_grid(double origin) {
    std::vector<glm::dvec3> places;
    for (uint32_t y = 0; y < side; ++y)
        for (uint32_t x = 0; x < side; ++x) places.emplace_back(origin + x * 0.5, origin + y * 0.5, 0);
    return places;
}

std::vector<float> one_by_one(const Field& field, const std::vector<glm::dvec3>& places) {
    std::vector<float> values;
    for (const glm::dvec3& place : places) values.push_back(field.sample(place, 2.5));
    return values;
}

TEST(FieldSampling, SinglePointsEqualTheGridNearAndFar) {
    for (const Field& field : some_fields()) {
        for (const double origin : {0.0, -2.1, 0x1p31 - 2.1, -3e10, 0x1p51 - 2, -0x1p51 - 2, 1e300})
            EXPECT_EQ(one_by_one(field, places_of_grid(origin)), grid_of(field, origin)) << origin;
        EXPECT_NE(grid_of(field, 0), grid_of(field, -2.1));
    }
}

TEST(FieldSampling, TheHostsFloatingPointModeChangesNothingAndIsKept) {
    const std::vector<glm::dvec3> places = places_of_grid(-2.1);
    for (const Field& field : some_fields()) {
        const std::vector<float> expected = grid_of(field, -2.1);
        std::fesetround(FE_UPWARD);
        feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
        const std::vector<float> singles = one_by_one(field, places);
        const std::vector<float> grid = grid_of(field, -2.1);
        float value = 0;
        const hibana_status infinite = hibana_field_sample(field.get(), INFINITY, 0, 0, 0, &value);
        const int kept = std::fegetround();
        std::fesetenv(FE_DFL_ENV);
        EXPECT_EQ(singles, expected);
        EXPECT_EQ(grid, expected);
        EXPECT_EQ(infinite, HIBANA_ERROR_ARGUMENT);
        EXPECT_EQ(kept, FE_UPWARD);
    }
}

TEST(FieldSampling, BadArgumentsAreRefusedAndWriteNothing) {
    const Field field = field_with(R"("type": "perlin")");
    float value = 7;
    for (int wrong = 0; wrong < 4; ++wrong) {
        for (const double bad : {NAN, INFINITY}) {
            double at[4] = {};
            at[wrong] = bad;
            EXPECT_EQ(hibana_field_sample(field.get(), at[0], at[1], at[2], at[3], &value), HIBANA_ERROR_ARGUMENT);
        }
    }
    EXPECT_EQ(hibana_field_sample(nullptr, 0, 0, 0, 0, &value), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(hibana_field_sample(field.get(), 0, 0, 0, 0, nullptr), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(field.sample(&value, nullptr, nullptr, 1, 0, &value), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(field.sample(field.grid(2, 1), &value, 1), HIBANA_ERROR_BUFFER);
    EXPECT_EQ(value, 7);
}

} // namespace
} // namespace hibana::testing
