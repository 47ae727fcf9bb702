#include "app/common/thread_pool.hpp"
#include "core/noise/noise_colors.hpp"
#include "core/noise/noise_parts.hpp"
#include "core/noise/noise_rules.hpp"
#include "tests/core/noise/fields.hpp"
#include "tests/core/noise/reference.hpp"

#include <gmock/gmock.h>

namespace hibana::testing {
namespace {

using ::testing::HasSubstr;

// Calls `check` with so many random forms of each basic field.
void for_varied_fields(int forms, const std::function<void(FieldDesc, Dice&)>& check) {
    Dice dice;
    for (const FieldDesc& basic : basic_fields()) {
        for (int form = 0; form < forms && !::testing::Test::HasFailure(); ++form) {
            const FieldDesc desc = form == 0 ? basic : dice.varied(basic);
            SCOPED_TRACE(text_of(desc));
            check(desc, dice);
        }
    }
}

double correlation(const Values& a, const Values& b) {
    const auto count = static_cast<double>(a.size());
    double sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (size_t i = 0; i < a.size(); ++i) {
        sum_a += a[i], sum_b += b[i];
        aa += a[i] * a[i], bb += b[i] * b[i], ab += a[i] * b[i];
    }
    return (ab - sum_a * sum_b / count) / std::sqrt((aa - sum_a * sum_a / count) * (bb - sum_b * sum_b / count));
}

TEST(Kernels, GridsHaveTheReferencesBitsOnEveryTarget) {
    for_varied_fields(24, [](const FieldDesc& desc, Dice& dice) {
        Grid grid = whole_grid(desc, 1 + dice.below(90), 1 + dice.below(30), 3);
        if (dice.one_in(5)) grid.extent *= dice.between(-40, 40);
        grid.first = glm::ivec3(dice.below(60), dice.below(60), dice.below(60)) - 30;
        grid.count = {1 + dice.below(70), 1 + dice.below(20), 2};
        const double time = dice.between(-9, 9);
        const Values expected = reference_grid(desc, grid, time);
        for (const SimdTarget target : usable_simd_targets())
            EXPECT_TRUE(same_bits(sampled(NoiseField(desc, target), grid, time), expected)) << simd_name(target);
    });
}

TEST(Kernels, WideGridsOfManyOctavesHaveTheReferencesBits) {
    for (FieldDesc desc : basic_fields()) {
        for (const int octaves : {1, 5, max_octaves}) {
            desc.octaves = octaves;
            desc.cells = {octaves == 1 ? 1100 : 9, 2};
            const Grid grid = whole_grid(desc, 1100, 2);
            const Values expected = reference_grid(desc, grid, 0);
            for (const SimdTarget target : usable_simd_targets())
                ASSERT_TRUE(same_bits(sampled(NoiseField(desc, target), grid), expected)) << text_of(desc);
        }
    }
}

TEST(Kernels, FineWarpedGridsHaveTheReferencesBits) {
    for_varied_fields(8, [](FieldDesc desc, Dice& dice) {
        desc.warp = {dice.one_in(3) ? 8 : 1.0f, dice.one_in(3) ? 16 : 1.0f, 2};
        Grid grid = whole_grid(desc, 500, 300);
        if (dice.one_in(3)) grid.extent *= -1;
        grid.first = {-70, -20, 0};
        grid.count = {150, 70, 1};
        const Values expected = reference_grid(desc, grid, 0.6);
        for (const SimdTarget target : usable_simd_targets())
            EXPECT_TRUE(same_bits(sampled(NoiseField(desc, target), grid, 0.6), expected)) << simd_name(target);
    });
}

TEST(Kernels, PointsHaveTheReferencesBitsOnEveryTarget) {
    for_varied_fields(24, [](const FieldDesc& desc, Dice& dice) {
        const size_t count = 1 + dice.below(dice.one_in(2) ? 4 : 300);
        const Values x = dice.values(count, 40), y = dice.values(count, 40), z = dice.values(count, 40);
        const Points points{x.data(), y.data(), dice.one_in(3) ? nullptr : z.data(), count, 0.7f, {0.3, -5, 2}};
        const NoisePlan plan = make_plan(desc);
        Values batch, singles;
        for (size_t i = 0; i < count; ++i) {
            batch.push_back(reference_value(plan, points.shift, 1.5, {x[i], y[i], points.z ? z[i] : 0}, 0.7f));
            singles.push_back(reference_value(plan, {x[i], y[i], z[i]}, 1.5));
        }
        batch.push_back(123); // must be left alone
        for (const SimdTarget target : usable_simd_targets()) {
            const NoiseField field(desc, target);
            Values values(count + 1, 123);
            field.sample(points, 1.5, values.data());
            EXPECT_TRUE(same_bits(values, batch)) << simd_name(target);
            values.pop_back();
            for (size_t i = 0; i < count; ++i) values[i] = field.sample({x[i], y[i], z[i]}, 1.5);
            EXPECT_TRUE(same_bits(values, singles)) << simd_name(target);
        }
    });
}

TEST(Kernels, AWildPointLeavesItsNeighboursAlone) {
    Dice dice;
    for (const FieldDesc& desc : basic_fields()) {
        for (const SimdTarget target : usable_simd_targets()) {
            for (const float wild : {5e6f, -5e6f, INFINITY, NAN}) {
                Values x = dice.values(40, 9);
                const Values y = dice.values(40, 9);
                const NoiseField field(desc, target);
                Values wanted(40), values(40);
                field.sample({x.data(), y.data(), y.data(), 40}, 0, wanted.data());
                x[17] = wild;
                wanted[17] =
                    reference_value(make_plan(desc), {0, 0, 0}, 0, {std::isfinite(wild) ? wild : 0, y[17], y[17]});
                field.sample({x.data(), y.data(), y.data(), 40}, 0, values.data());
                ASSERT_TRUE(same_bits(values, wanted)) << wild << text_of(desc);
            }
        }
    }
}

TEST(Grids, FourCropsEqualTheWhole) {
    for_varied_fields(8, [](const FieldDesc& desc, Dice& dice) {
        const NoiseField field(desc);
        const Grid whole = whole_grid(desc, 333, 50);
        const glm::uvec2 cut(1 + dice.below(332), 1 + dice.below(49));
        Values joined(size_t{333} * 50);
        for (int quarter = 0; quarter < 4; ++quarter) {
            Grid crop = whole;
            crop.first = {quarter & 1 ? cut.x : 0, quarter & 2 ? cut.y : 0, 0};
            crop.count = {quarter & 1 ? 333 - cut.x : cut.x, quarter & 2 ? 50 - cut.y : cut.y, 1};
            const Values values = sampled(field, crop, 2);
            for (size_t y = 0; y < crop.count.y; ++y)
                std::copy_n(&values[y * crop.count.x], crop.count.x, &joined[(crop.first.y + y) * 333 + crop.first.x]);
        }
        EXPECT_TRUE(same_bits(joined, sampled(field, whole, 2)));
    });
}

TEST(Grids, ThreadsChangeNothing) {
    ThreadPool pool(3);
    for_varied_fields(2, [&](const FieldDesc& desc, Dice&) {
        const NoiseField field(desc);
        const Grid grid = desc.dimensions == 3 ? whole_grid(desc, 100, 701, 3) : whole_grid(desc, 401, 603);
        EXPECT_TRUE(same_bits(sampled(field, grid, 1, pool.host()), sampled(field, grid, 1)));
    });
}

TEST(Tiling, TheNextTileIsTheSameOnEveryAxis) {
    for_varied_fields(12, [](FieldDesc desc, Dice& dice) {
        desc.tile = true;
        ASSERT_TRUE(conflicts(desc).empty());
        const NoiseField field(desc);
        const Grid grid = whole_grid(desc, 32, 16, 2);
        Grid next = grid;
        next.first = {32, -16, 6};
        const double time = dice.between(0, 9);
        EXPECT_LT(largest_difference(sampled(field, grid, time), sampled(field, next, time)), 1e-5);
    });
}

// The largest difference of this order along rows: 1 is the step in height, and 2 in a normal map.
float largest_step(const Values& rows, size_t width, int order, bool across_wrap) {
    float largest = 0;
    for (size_t i = 0; i < rows.size(); ++i) {
        const auto at = [&](size_t step) { return rows[i - i % width + (i + step) % width]; };
        if ((i % width + order >= width) == across_wrap)
            largest = std::max(largest, std::abs(order == 1 ? at(1) - at(0) : at(2) - 2 * at(1) + at(0)));
    }
    return largest;
}

TEST(Tiling, TheStepAcrossTheWrapIsNoLargerThanInside) {
    for (FieldDesc desc : basic_fields()) {
        desc.tile = true;
        desc.cells = {7, 3};
        desc.octaves = 2;
        desc.lacunarity = 1.7f;
        desc.warp = {0.3f, 0.6f, 1};
        for (const uint32_t size : {16, 100, 1024}) {
            const Values values = picture(desc, size, 24);
            for (const int order : {1, 2})
                EXPECT_LE(largest_step(values, size, order, true), 1.25 * largest_step(values, size, order, false))
                    << size << " px, order " << order << text_of(desc);
        }
        desc.tile = false;
        const Values seamed = picture(desc, 1024, 24);
        EXPECT_GT(largest_step(seamed, 1024, 1, true), 2 * largest_step(seamed, 1024, 1, false));
    }
}

TEST(Looping, RepeatsExactlyAndRunsSmoothlyThroughItsEnd) {
    for_varied_fields(8, [](FieldDesc desc, Dice& dice) {
        desc.loop = true;
        desc.speed = dice.between(0.2f, 1) * (dice.one_in(2) ? -1.0f : 1.0f);
        desc.period = 2.5f;
        desc.depth += 1;
        EXPECT_TRUE(same_bits(picture(desc, 24, 24, 0.625), picture(desc, 24, 24, 10.625)));
        EXPECT_TRUE(same_bits(picture(desc, 24, 24, 0.625), picture(desc, 24, 24, -1.875)));
        EXPECT_LT(largest_difference(picture(desc, 24, 24, 2.5 - 1e-6), picture(desc, 24, 24, 0)), 1e-3);
        EXPECT_GT(largest_difference(picture(desc, 24, 24, 0.9), picture(desc, 24, 24, 0)), 0.02);
    });
}

TEST(Looping, AnyFieldCanBeMadeToRepeat) {
    for_varied_fields(6, [](const FieldDesc& desc, Dice&) {
        const FieldDesc looped = repeating(desc, 12);
        EXPECT_TRUE(conflicts(looped).empty());
        EXPECT_LT(largest_difference(picture(looped, 16, 16, 0.4), picture(looped, 16, 16, 12.4)), 1e-4);
    });
}

TEST(Coordinates, ValueAndSlopeAreContinuousAcrossZeroAndMinusOne) {
    for (const FieldDesc& desc : basic_fields()) {
        const NoiseField field(desc);
        for (int axis = 0; axis < desc.dimensions; ++axis) {
            for (const double border : {0.0, -1.0}) {
                const auto at = [&](double step) {
                    // The wavelet formula's linear blend leaves a crease along every lattice line, of
                    // either sign, which vanishes only at lattice points.
                    glm::dvec3 point = desc.type == NoiseType::wavelet ? glm::dvec3(-2) : glm::dvec3(0.31, -0.62, 0.17);
                    point[axis] = border + step;
                    return field.sample(point, 0);
                };
                EXPECT_NEAR(at(-1e-7), at(1e-7), 1e-5) << text_of(desc);
                EXPECT_NEAR((at(0) - at(-1e-3)) / 1e-3, (at(1e-3) - at(0)) / 1e-3, 0.03) << text_of(desc);
            }
        }
    }
}

TEST(Coordinates, AMillionCellsOutIsAsSmoothAsTheOrigin) {
    for (FieldDesc desc : basic_fields()) {
        desc.cells.y = 47; // so that both pictures hold some steep cells
        const float near = largest_step(picture(desc, 1024, 24), 1024, 1, false);
        desc.offset = {1e6, -1e6};
        desc.slice = 1e6;
        // In floats, 16 samples in a row would share a coordinate and then jump together.
        EXPECT_NEAR(largest_step(picture(desc, 1024, 24), 1024, 1, false) / near, 1, 0.5) << text_of(desc);
    }
}

TEST(Coordinates, AllIsFiniteAndTheSameOnEveryTargetAtTheLimits) {
    const Values wild = {NAN, INFINITY, -INFINITY, 3e38f, -3e10f, 3e10f, 5e8f, 1e-42f, -0.0f, -1e-9f};
    for_varied_fields(16, [&](FieldDesc desc, Dice& dice) {
        const auto either = [&](float low, float high) { return dice.one_in(2) ? low : high; };
        desc.offset = {either(-3e10f, 3e10f), either(-9e10f, 9e10f)};
        desc.cells = {desc.tile ? 1 : 0.01f, 4096};
        desc.octaves = max_octaves;
        desc.lacunarity = either(1, 4);
        desc.gain = either(0, 2);
        desc.scale = either(0.25f, 8);
        desc.warp = {either(0, 8), either(0.01f, 16), max_warp_octaves};
        desc.speed = either(0, -100);
        desc.period = either(0.01f, 3600);
        const double time = dice.one_in(2) ? 1e300 : 7;
        const auto everything = [&](SimdTarget target) {
            const NoiseField field(desc, target);
            const size_t count = wild.size();
            const Values reversed(wild.rbegin(), wild.rend());
            const Points points{wild.data(), reversed.data(), wild.data(), count};
            Values all = sampled(field, whole_grid(desc, 19, 3), time);
            all.push_back(field.sample({1e308, -1e308, 1e300}, time));
            all.resize(all.size() + 4 * count);
            float* const out = &all[all.size() - 4 * count];
            field.sample(points, time, out);
            field.curl(points, time, out + count, out + 2 * count, out + 3 * count);
            return all;
        };
        const Values expected = everything(SimdTarget::scalar);
        EXPECT_TRUE(all_finite(expected));
        for (const SimdTarget target : usable_simd_targets()) EXPECT_TRUE(same_bits(everything(target), expected));
    });
}

TEST(Statistics, ValuesSpanMinusOneToOne) {
    for (FieldDesc desc : basic_fields()) {
        if (desc.type == NoiseType::wavelet) continue;
        desc.cells = {97, 97};
        const Values values = sampled(NoiseField(desc), whole_grid(desc, 256, 256, 3));
        const auto [low, high] = std::minmax_element(values.begin(), values.end());
        EXPECT_NEAR(*low, -0.9, 0.11) << text_of(desc);
        EXPECT_NEAR(*high, 0.9, 0.11) << text_of(desc);
    }
}

TEST(Statistics, NeighbouringSeedsAndCellsAreUnrelated) {
    for (FieldDesc desc : basic_fields()) {
        if (desc.type == NoiseType::wavelet) continue;
        desc.cells = {211, 211};
        const Values first = picture(desc, 200, 200);
        for (int i = 0; i < 50; ++i) {
            FieldDesc other = desc;
            other.seed += i / 25;
            other.offset = {i % 5 + (i < 25 ? 3 : -2), i / 5 % 5 - 2};
            // Cellular noise keeps the faint imprint of its grid whatever the seed.
            EXPECT_LT(std::abs(correlation(first, picture(other, 200, 200))),
                      desc.type == NoiseType::cellular ? 0.15 : 0.03)
                << text_of(other);
        }
    }
}

TEST(Parts, WeightedOctavesAddUpToTheField) {
    for_varied_fields(10, [](FieldDesc desc, Dice&) {
        desc.warp = {};
        desc.remap = {};
        desc.offset.y = 0.25;
        Values sum(size_t{20} * 20);
        for (int octave = 0; octave < desc.octaves; ++octave) {
            const Values part = picture(single_octave(desc, octave), 20, 20, 0.7);
            for (size_t i = 0; i < sum.size(); ++i) sum[i] += part[i] * octave_weight(desc, octave);
        }
        EXPECT_LT(largest_difference(sum, picture(desc, 20, 20, 0.7)), 1e-3);
    });
}

TEST(Parts, ArrowsAreTheFieldsSlopeAtLatticePoints) {
    for_varied_fields(8, [](FieldDesc desc, Dice&) {
        if (!has_slopes(desc)) return;
        desc = single_octave(desc, 0);
        desc.fractal = Fractal::fbm;
        desc.scale = 1;
        const NoiseField field(desc);
        const glm::dvec3 at(-2 - desc.offset.x, 5 - desc.offset.y, 0);
        for (int axis = 0; axis < 2; ++axis) {
            glm::dvec3 step(0);
            step[axis] = 1e-3;
            EXPECT_NEAR(lattice_slope(desc, -2, 5, 1.3)[axis],
                        (field.sample(at + step, 1.3) - field.sample(at - step, 1.3)) / 2e-3, 0.01);
        }
    });
}

TEST(Rules, SayWhatToChange) {
    const auto found = conflicts(
        FieldDesc{.type = NoiseType::wavelet, .dimensions = 3, .cells = {2.6f, 4}, .depth = 0.2f, .tile = true});
    ASSERT_EQ(found.size(), 3u);
    EXPECT_THAT(found[0].message, HasSubstr("set dimensions to 2"));
    EXPECT_THAT(found[1].message, HasSubstr("set cells to [3, 4]"));
    EXPECT_THAT(found[2].message, HasSubstr("set depth to 1"));
    EXPECT_TRUE(conflicts(FieldDesc{.cells = {2.6f, 4}}).empty());
}

TEST(Colors, GreyLevels) {
    EXPECT_EQ(fixed_level(-1), 0u);
    EXPECT_EQ(fixed_level(0), 128u);
    EXPECT_EQ(fixed_level(7, 65535), 65535u);
    EXPECT_EQ(peak_of(Values{0.1f, -0.4f, 0.3f}), 0.4f);
    EXPECT_EQ(peak_level(0.4f, 0.4f), 244u);
    EXPECT_EQ(peak_level(-0.4f, 0.4f), 2u);
    EXPECT_EQ(peak_level(-0.001f, 0.4f), 122u);
    EXPECT_EQ(peak_level(0, 0), 123u);
}

TEST(Colors, TheGradientCoversMinusOneToOne) {
    std::vector<uint8_t> bytes(12);
    FieldColors({{{0, {1, 0, 0, 1}}, {1, {0, 0, 1, 0}}}}).to_rgba8(Values{-2, 0, 1}, bytes.data());
    EXPECT_EQ(bytes, (std::vector<uint8_t>{255, 0, 0, 255, 128, 0, 128, 128, 0, 0, 255, 0}));
    FieldColors({}).to_rgba8(Values{-1, 0, 1}, bytes.data());
    EXPECT_EQ(bytes, (std::vector<uint8_t>{0, 0, 0, 255, 128, 128, 128, 255, 255, 255, 255, 255}));
}

} // namespace
} // namespace hibana::testing
