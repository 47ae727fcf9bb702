// Stacks, patterns, transforms and shaping: all that FieldGraph adds to a lone noise.
#include "app/common/thread_pool.hpp"
#include "core/noise/flatness.hpp"
#include "core/noise/kernels/kernels.hpp"
#include "core/noise/noise_rules.hpp"
#include "tests/core/noise/fields.hpp"
#include "tests/core/noise/stacks.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace hibana::testing {
namespace {

using ::testing::HasSubstr;

Values picture_of(const Fields& fields, size_t index, uint32_t width = 48, uint32_t height = 40, double time = 0) {
    return sampled(NoiseField(fields[index], fields), whole_grid(fields[index], width, height), time);
}

Values first_picture(const std::string& json, uint32_t side = 16, double time = 0) {
    return picture_of(fields_from(json), 0, side, side, time);
}

std::string problems_in(const std::string& json) { return describe(read_preset(preset_of_fields(json)).problems, ""); }

float blend_by_hand(LayerBlend blend, float v, float s, float k) {
    const float h = std::max(k - std::abs(v - s), 0.0f) / k;
    const float results[] = {v + s,
                             v - s,
                             v * s,
                             std::min(v, s),
                             std::max(v, s),
                             s,
                             std::abs(v - s),
                             std::min(v, s) - h * h * k / 4,
                             std::max(v, s) + h * h * k / 4};
    return results[static_cast<size_t>(blend)];
}

TEST(Stacks, AreTheArithmeticOfTheirSourcesPictures) {
    Dice dice;
    const std::vector<FieldDesc> basics = basic_fields();
    for (int round = 0; round < 40; ++round) {
        Fields fields{{.name = "stack", .type = NoiseType::layers, .cells = {dice.between(1, 9), 3}}};
        for (int i = 1; i <= 4; ++i) {
            fields.push_back(dice.varied(basics[dice.below(static_cast<uint32_t>(basics.size()))]));
            fields.back().name = std::to_string(i);
        }
        Values wanted(size_t{48} * 40);
        for (int i = 0; i < 4; ++i) {
            const uint32_t source = 1 + dice.below(4);
            const uint32_t mask = dice.below(5);
            const LayerDesc layer{std::to_string(source),
                                  static_cast<LayerBlend>(dice.below(9)),
                                  dice.one_in(2) ? 1 : dice.between(-1, 1),
                                  mask ? std::to_string(mask) : "",
                                  dice.between(0.1f, 1),
                                  !dice.one_in(8)};
            fields[0].layers.push_back(layer);
            const Values s = picture_of(fields, source, 48, 40, 1.3);
            const Values m = mask ? picture_of(fields, mask, 48, 40, 1.3) : Values(s.size(), 1);
            for (size_t at = 0; layer.enabled && at < s.size(); ++at)
                wanted[at] += (blend_by_hand(layer.blend, wanted[at], s[at], layer.smoothness) - wanted[at]) *
                              layer.amount * std::clamp(m[at] * 0.5f + 0.5f, 0.0f, 1.0f);
        }
        ASSERT_LT(largest_difference(picture_of(fields, 0, 48, 40, 1.3), wanted), 2e-5) << text_of(fields);
    }
}

TEST(Stacks, GridsCropsPointsAndTargetsAgree) {
    Dice dice;
    ThreadPool pool(2);
    for (int round = 0; round < 60; ++round) {
        const Fields fields = random_stack(dice);
        SCOPED_TRACE(text_of(fields));
        const NoiseField field(fields[0], fields);
        const uint32_t width = round % 10 == 0 ? 1100 : 1 + dice.below(70);
        const Grid grid = whole_grid(fields[0], width, round % 10 == 0 ? 70 : 37, fields[0].dimensions - 1);
        const Values whole = sampled(field, grid, 0.8);
        ASSERT_TRUE(all_finite(whole));
        if (round % 10 == 0) {
            EXPECT_TRUE(same_bits(sampled(field, grid, 0.8, pool.host()), whole));
        }

        Grid crop = grid;
        crop.first = {dice.below(width), dice.below(30), grid.size.z - 1};
        crop.count = {1 + dice.below(std::min(width - crop.first.x, 40u)), 3, 1};
        Values wanted, singles, x, y, z;
        for (uint32_t row = 0; row < crop.count.y; ++row) {
            for (uint32_t column = 0; column < crop.count.x; ++column) {
                const glm::uvec3 index = glm::uvec3(crop.first) + glm::uvec3(column, row, 0);
                const glm::dvec3 at = glm::dvec3(index) * grid.extent / glm::dvec3(grid.size);
                wanted.push_back(whole[(size_t{index.z} * grid.size.y + index.y) * width + index.x]);
                singles.push_back(field.sample(at, 0.8));
                x.push_back(static_cast<float>(at.x)), y.push_back(static_cast<float>(at.y)),
                    z.push_back(static_cast<float>(at.z));
            }
        }
        ASSERT_TRUE(same_bits(singles, wanted));
        const Points points{x.data(), y.data(), z.data(), x.size()};
        const auto batch_and_curl = [&](const NoiseField& of) {
            Values all(4 * x.size());
            of.sample(points, 0.8, all.data());
            of.curl(points, 0.8, &all[x.size()], &all[2 * x.size()], &all[3 * x.size()]);
            return all;
        };
        const Values batch = batch_and_curl(field);
        EXPECT_LT(largest_difference({batch.begin(), batch.begin() + std::ssize(x)}, wanted), 2e-3);
        const NoiseField scalar(fields[0], fields, SimdTarget::scalar);
        ASSERT_TRUE(same_bits(sampled(scalar, crop, 0.8), wanted));
        ASSERT_TRUE(same_bits(batch_and_curl(scalar), batch));
    }
}

TEST(Stacks, WildPointsGiveFiniteValuesAlikeOnEveryTarget) {
    const Values wild = {NAN, INFINITY, -INFINITY, 3e38f, -3e10f, 5e8f, 1e-42f, -0.0f};
    const Values reversed(wild.rbegin(), wild.rend());
    Dice dice;
    for (int round = 0; round < 40; ++round) {
        const Fields fields = random_stack(dice);
        const auto everything = [&](SimdTarget target) {
            const NoiseField field(fields[0], fields, target, FieldUse::values);
            Values all(wild.size());
            field.sample({wild.data(), reversed.data(), wild.data(), wild.size()}, 1e300, all.data());
            all.push_back(field.sample({1e308, -1e308, 1e300}, 7));
            return all;
        };
        ASSERT_TRUE(all_finite(everything(SimdTarget::scalar))) << text_of(fields);
        ASSERT_TRUE(same_bits(everything(best_simd_target()), everything(SimdTarget::scalar))) << text_of(fields);
    }
}

TEST(Stacks, ComputeASharedSourceOnce) {
    const Fields fields = fields_from(R"(
        {"name": "top", "type": "layers", "layers": [{"field": "hidden"}, {"field": "inner", "blend": "replace"}, {"field": "a", "mask": "a"}]},
        {"name": "inner", "type": "layers", "cells": [7, 3], "layers": [{"field": "a", "amount": 0.3}, {"field": "hidden", "enabled": false}]},
        {"name": "a", "cells": [5, 5]}, {"name": "hidden"})");
    EXPECT_EQ(NoiseField(fields[0], fields).graph().noises.size(), 1u);
}

TEST(Stacks, TooManyOctavesToCacheGiveTheSameValues) {
    Fields fields{{.name = "stack", .type = NoiseType::layers}};
    Values wanted(size_t{48} * 40);
    for (uint32_t i = 1; i <= 30; ++i) {
        fields.push_back({.name = std::to_string(i), .seed = i, .octaves = 6, .warp = {i == 7 ? 0.5f : 0}});
        fields[0].layers.push_back({.field = fields.back().name});
        const Values part = picture_of(fields, i);
        for (size_t at = 0; at < part.size(); ++at) wanted[at] += part[at];
    }
    ASSERT_FALSE(choose_block_shape(NoiseField(fields[0], fields).graph(), 48, 40).keeps_caches);
    EXPECT_TRUE(same_bits(picture_of(fields, 0), wanted));
}

TEST(Stacks, MistakesAreNamed) {
    EXPECT_THAT(problems_in(R"({"name": "a", "type": "layers", "layers": [{"field": "c", "mask": "b"}]},
                               {"name": "b", "warp": {"strength": 1, "field": "a"}}, {"name": "c"})"),
                HasSubstr(R"(fields.a.layers.0.mask: the cycle "a" -> "b" -> "a")"));
    EXPECT_THAT(problems_in(R"({"name": "a", "type": "layers", "layers": [{"field": "a"}]})"),
                HasSubstr(R"("a" -> "a")"));
    EXPECT_THAT(problems_in(R"({"name": "a", "type": "layers", "layers": [{"field": "rokc"}]}, {"name": "rock"})"),
                HasSubstr(R"(did you mean "rock")"));
    EXPECT_THAT(problems_in(R"({"name": "a", "layers": [{"field": "b"}]}, {"name": "b"})"), HasSubstr("set the type"));
    EXPECT_THAT(
        problems_in(R"({"name": "a", "type": "layers", "tile": true, "layers": [{"field": "ok"}, {"field": "b"}]},
                               {"name": "b", "type": "layers", "layers": [{"field": "c"}]}, {"name": "c"}, {"name": "ok", "tile": true})"),
        HasSubstr(R"(layers.1.field: "b" does not tile, because "c" does not)"));
    for (const char* keys : {R"("type": "linear")", R"("rotation": 30)", R"("polar": true)", R"("stretch": [2, 1])"})
        EXPECT_THAT(problems_in(std::string(R"({"name": "a", "tile": true, )") + keys + "}"),
                    HasSubstr("turn tile off"));

    std::string chain = R"({"name": "0"})";
    for (int i = 1; i < 40; ++i)
        chain += R"(, {"name": ")" + std::to_string(i) + R"(", "warp": {"strength": 1, "field": ")" +
                 std::to_string(i - 1) + "\"}}";
    EXPECT_THAT(problems_in(chain), HasSubstr("limit of 512 steps"));
}

TEST(Stacks, TileWhenTheirSourcesDo) {
    Dice dice;
    int tried = 0;
    while (tried < 40) {
        Fields fields = random_stack(dice);
        for (FieldDesc& field : fields) {
            field.tile = true;
            field.polar = false;
            field.rotation = field.rotation == 0 ? 0 : field.cells.x == field.cells.y ? 90 : 180;
            field.stretch = field.stretch.x == 1 ? glm::vec2(1) : glm::vec2(-1, 1 / 3.0f);
        }
        if (!validate({.fields = fields}).empty()) continue;
        ++tried;
        const NoiseField field(fields[0], fields);
        const Grid grid = whole_grid(fields[0], 23, 19);
        Grid next = grid;
        next.first = {23, -38, 0};
        ASSERT_LT(largest_difference(sampled(field, grid, 0.4), sampled(field, next, 0.4)), 1e-3) << text_of(fields);
    }
}

TEST(Stacks, LoopWithAllThatMovesInThem) {
    Dice dice;
    int moving = 0;
    for (int round = 0; round < 40; ++round) {
        Fields fields = random_stack(dice);
        fields[0] = repeating(fields[0], 2.5);
        const NoiseField field(fields[0], fields);
        moving += field.moves();
        EXPECT_TRUE(field.repeats_after(2.5));
        EXPECT_LT(largest_difference(picture_of(fields, 0, 23, 19, 0.3), picture_of(fields, 0, 23, 19, 7.8)), 1e-3)
            << text_of(fields);
        EXPECT_LT(largest_difference(picture_of(fields, 0, 23, 19, 2.5 - 1e-8), picture_of(fields, 0, 23, 19, 0)), 1e-2)
            << text_of(fields);
    }
    EXPECT_GT(moving, 20);
    const Fields fields = fields_from(R"({"name": "s", "type": "layers", "layers": [{"field": "a"}, {"field": "b"}]},
        {"name": "a", "speed": 1, "loop": true, "period": 2}, {"name": "b", "scroll": [0, 1], "loop": true, "period": 3})");
    EXPECT_EQ(NoiseField(fields[0], fields).period(), 6);
}

TEST(Stacks, CurlFollowsTheContoursAtUnitSpeed) {
    const Fields fields = fields_from(
        R"({"name": "s", "type": "layers", "rotation": 20, "layers": [{"field": "a"}, {"field": "b", "blend": "multiply", "amount": 0.5}]},
        {"name": "a", "octaves": 2}, {"name": "b", "type": "even_simplex", "cells": [3, 3], "warp": {"strength": 0.3, "field": "a"}})");
    const NoiseField field(fields[0], fields);
    Dice dice;
    const Values x = dice.values(500, 9), y = dice.values(500, 9), z = dice.values(500, 9);
    Values vx(500), vy(500), vz(500);
    field.curl({x.data(), y.data(), nullptr, 500}, 0, vx.data(), vy.data(), nullptr);
    double squares = 0;
    for (size_t i = 0; i < 500; ++i) {
        const glm::dvec3 at(x[i], y[i], 0), along = glm::dvec3(vx[i], vy[i], 0) * 1e-3;
        EXPECT_NEAR((field.sample(at + along, 0) - field.sample(at - along, 0)) / 2e-3, 0, 0.05);
        squares += vx[i] * vx[i] + vy[i] * vy[i];
    }
    EXPECT_NEAR(std::sqrt(squares / 500), 1, 0.2);

    Values divergence(500);
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0f, 1.0f}) {
            Points points{x.data(), y.data(), z.data(), 500};
            points.shift[axis] = side / 64;
            field.curl(points, 0, vx.data(), vy.data(), vz.data());
            for (size_t i = 0; i < 500; ++i) divergence[i] += (axis == 0 ? vx : axis == 1 ? vy : vz)[i] * side * 32;
        }
    }
    EXPECT_LT(largest_difference(divergence, Values(500)), 0.1);
    EXPECT_GT(largest_difference(vz, Values(500)), 1);
}

TEST(Patterns, HaveTheirStatedValues) {
    const auto at = [](const std::string& keys, double x, double y, double time = 0) {
        return NoiseField(fields_from(R"({"name": "p", )" + keys + "}")[0]).sample({x, y, 0}, time);
    };
    EXPECT_EQ(at(R"("type": "constant", "value": 0.3)", 7, -2), 0.3f);
    EXPECT_EQ(at(R"("type": "linear")", 1, 3), -0.5f);
    EXPECT_EQ(at(R"("type": "linear")", 9, 3), 1);
    EXPECT_EQ(at(R"("type": "linear", "rotation": 90)", 3, 1), 0.5f);
    EXPECT_EQ(at(R"("type": "radial")", 2, 2), 1);
    EXPECT_EQ(at(R"("type": "radial")", 2, 3), 0);
    EXPECT_NEAR(at(R"("type": "angular")", 3, 2), -0.5, 1e-6);
    EXPECT_NEAR(at(R"("type": "angular")", 1, 1), 0.75, 1e-6);
    EXPECT_NEAR(at(R"("type": "stripes")", 2.1, 1), std::sin(0.2 * std::numbers::pi), 1e-6);
    EXPECT_NEAR(at(R"("type": "stripes", "profile": "saw", "speed": 0.25)", 2.5, 1, 1), -0.5, 1e-6);
    EXPECT_NEAR(at(R"("type": "stripes", "profile": "triangle", "diagonal": true)", 0.05, 0.05), 0.4, 1e-6);
    EXPECT_NEAR(at(R"("type": "rings")", 2.75, 3), 1, 1e-6);
    EXPECT_EQ(first_picture(R"({"name": "p", "type": "checks", "cells": [2, 2]})", 2), (Values{1, -1, -1, 1}));
    EXPECT_NEAR(at(R"("type": "shape", "radius": 1, "feather": 0.5)", 3.5, 2), 0, 1e-6);
    EXPECT_EQ(at(R"("type": "shape", "radius": 1, "feather": 0, "sides": 4)", 2.9, 2.9), 1);
    EXPECT_EQ(at(R"("type": "shape", "radius": 1, "feather": 0, "sides": 4)", 3.1, 3.1), -1);
    EXPECT_NEAR(at(R"("type": "linear", "scroll": [1, 0])", 3, 0, 1), 0, 1e-6);
}

TEST(Patterns, AnImageAtItsOwnSizeGivesItsPixels) {
    FieldDesc desc{.type = NoiseType::image};
    desc.pixels =
        std::make_shared<Pixels>(Pixels{2, 2, {0, 0, 0, 255, 255, 255, 255, 255, 0, 255, 0, 255, 255, 255, 255, 51}});
    EXPECT_LT(largest_difference(picture(desc, 2, 2), {-1, 1, 0.4304f, -0.6f}), 1e-6);
    EXPECT_NEAR(NoiseField(desc).sample({1, 0, 0}, 0), 0, 1e-6);
    EXPECT_NEAR(NoiseField(desc).sample({3, -9, 0}, 0), 1, 1e-6);
    desc.tile = true;
    EXPECT_NEAR(NoiseField(desc).sample({3, -4, 0}, 0), 0, 1e-6);
}

TEST(Transforms, MoveThePictureAsTheySay) {
    const auto field = [](const std::string& keys) {
        return NoiseField(fields_from(R"({"name": "p", "octaves": 3, "offset": [1000000.5, 2])" + keys + "}")[0]);
    };
    const float wanted = field("").sample({1.5, 0.75, 0}, 0);
    EXPECT_NEAR(field(R"(, "rotation": 90)").sample({0.75, 2.5, 0}, 0), wanted, 1e-6);
    EXPECT_NEAR(field(R"(, "stretch": [2, -1])").sample({1, 3.25, 0}, 0), wanted, 1e-6);
    EXPECT_NEAR(field(R"(, "mirror": "both")").sample({2.5, 3.25, 0}, 0), wanted, 1e-6);
    const NoiseField polar = field(R"(, "polar": true, "cells": [3.3, 4], "stretch": [0.7, 1])");
    EXPECT_NEAR(polar.sample({1.65 - 1e-6, 0.6, 0}, 0), polar.sample({1.65 + 1e-6, 0.6, 0}, 0), 1e-4) << "no seam";
    EXPECT_LT(largest_difference(first_picture(R"({"name": "p", "type": "linear", "polar": true})"),
                                 first_picture(R"({"name": "p", "type": "angular"})")),
              1e-5);
}

TEST(Transforms, AFieldWarpsByItsValuesInCells) {
    const Fields fields =
        fields_from(R"({"name": "w", "cells": [6, 2], "warp": {"strength": 0.5, "field": "by", "direction": [1, -2]}},
                                         {"name": "by", "cells": [3, 5], "type": "value"}, {"name": "plain", "cells": [6, 2]})");
    const double push = NoiseField(fields[1]).sample({0.6, 3.5, 0}, 0) * 0.5;
    EXPECT_NEAR(NoiseField(fields[0], fields).sample({1.2, 1.4, 0}, 0),
                NoiseField(fields[2]).sample({1.2 + push, 1.4 - 2 * push, 0}, 0), 1e-6);
}

TEST(Shaping, FullRangeIsOneFactorWhereverTheTileLies) {
    for (const char* keys : {R"("octaves": 5)", R"("octaves": 5, "fractal": "ridged")", R"("type": "wavelet")",
                             R"("type": "cellular", "octaves": 3)"}) {
        FieldDesc desc =
            fields_from(std::string(R"({"name": "p", "cells": [8, 8], "full_range": true, )") + keys + "}")[0];
        const Values values = picture(desc, 128, 128);
        const auto [low, high] = std::minmax_element(values.begin(), values.end());
        EXPECT_TRUE(*low >= -1 && *low < -0.9 && *high <= 1 && *high > 0.9) << keys << *low << ' ' << *high;
        EXPECT_LT(std::ranges::count_if(values, [](float v) { return std::abs(v) == 1; }), 128 * 128 / 50) << keys;
        const float beyond = NoiseField(desc).sample({8.25, 1.5, 0}, 0);
        desc.offset.x = 8;
        EXPECT_EQ(NoiseField(desc).sample({0.25, 1.5, 0}, 0), beyond) << keys;
    }
}

TEST(Shaping, TerracesAreEvenLevels) {
    const Values row = picture(
        fields_from(R"({"name": "p", "type": "linear", "offset": [0.1, 0], "terraces": 3, "terrace_softness": 0})")[0],
        6, 1);
    EXPECT_EQ(row, (Values{-1, -1, 0, 0, 1, 1}));
}

// The spread of the values at one place in a cell, over many cells, is the same at all places only without a grid of
// dots.
TEST(EvenSimplex, HasNoDotsAndNoSpecialDepth) {
    const auto contrast_ratio = [](NoiseType type) {
        const NoiseField field({.type = type, .dimensions = 3, .cells = {60, 60}, .depth = 60, .tile = true});
        const double row_height = 1 / field.graph().noises[0].noise.octaves[0].axes[1].frequency;
        double least = 1e9, most = 0;
        for (int place = 0; place < 64; ++place) {
            const glm::ivec3 quarter(place % 4, place / 4 % 4, place / 16);
            const Grid grid{{60, 34, 1},
                            glm::dvec3(quarter) * glm::dvec3(0.25, row_height / 6, 0.125),
                            {60, 34 * row_height, 1},
                            {0, 0, 0},
                            {60, 34, 1}};
            double squares = 0;
            for (const float value : sampled(field, grid)) squares += value * value;
            least = std::min(least, squares), most = std::max(most, squares);
        }
        return std::sqrt(least / most);
    };
    EXPECT_LT(contrast_ratio(NoiseType::simplex), 0.01);
    EXPECT_GT(contrast_ratio(NoiseType::even_simplex), 0.75);
}

TEST(Flatness, IsExplainedWhenPixelsFallOnTheLattice) {
    const auto reason = [](const std::string& json, uint32_t side) {
        const Fields fields = fields_from(json);
        return why_flat(NoiseField(fields[0], fields), {side, side});
    };
    EXPECT_THAT(reason(R"({"name": "p", "cells": [256, 256]})", 256), HasSubstr(R"(the field "p" is flat at 256x256)"));
    EXPECT_THAT(reason(R"({"name": "p", "cells": [300, 600], "octaves": 3})", 100), HasSubstr("first octave"));
    EXPECT_THAT(reason(R"({"name": "p", "cells": [64, 64], "type": "wavelet", "octaves": 3})", 64),
                ::testing::StartsWith("the field"));
    EXPECT_NE(reason(R"({"name": "p", "cells": [32, 1], "type": "stripes"})", 64), "");
    EXPECT_THAT(
        reason(R"({"name": "s", "type": "layers", "layers": [{"field": "p"}]}, {"name": "p", "cells": [100, 100]})",
               100),
        HasSubstr("\"p\""));
    EXPECT_EQ(reason(R"({"name": "p", "cells": [256, 256]})", 512), "");
    EXPECT_EQ(reason(R"({"name": "p", "cells": [256, 256], "offset": [0.5, 0.5]})", 256), "");
    EXPECT_EQ(reason(R"({"name": "p", "cells": [256, 256], "type": "value"})", 256), "");
}

} // namespace
} // namespace hibana::testing
