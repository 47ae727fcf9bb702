// Wavelet planes and waves, from presets and through the C API.
#include "core/noise/noise_parts.hpp"
#include "core/noise/noise_rules.hpp"
#include "tests/core/noise/fields.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

namespace hibana::testing {
namespace {

using Json = nlohmann::json;

Json expected(const char* part) {
    std::ifstream file(HIBANA_SOURCE_DIR "/tests/core/noise/wavelet.json");
    const Json found = Json::parse(file).at(part);
    EXPECT_FALSE(found.empty());
    return found;
}

std::string preset_with(const char* list, const std::string& item) {
    return std::string(R"({"format": "hibana", "version": 1, ")") + list + "\": [" + item + "]}";
}

// A preset's first field and wave, as a game holds them.
struct Handles {
    explicit Handles(const std::string& text) {
        hibana_effect* effect = nullptr;
        char error[400] = "";
        EXPECT_EQ(hibana_effect_load_memory(text.data(), text.size(), nullptr, &effect, error, sizeof error), HIBANA_OK)
            << error;
        hibana_field_create(effect, hibana_effect_part_name(effect, HIBANA_PART_FIELD, 0), &field);
        hibana_wave_create(effect, hibana_effect_part_name(effect, HIBANA_PART_WAVE, 0), &wave);
        hibana_effect_destroy(effect);
    }
    ~Handles() {
        hibana_field_destroy(field);
        hibana_wave_destroy(wave);
    }

    hibana_field* field = nullptr;
    hibana_wave* wave = nullptr;
};

TEST(Wavelet, SlopesMatchTheOriginalProgram) {
    for (const Json& point : expected("slopes")) {
        const glm::vec2 slope =
            lattice_slope({.type = NoiseType::wavelet, .seed = point["seed"]}, point["x"], point["y"]);
        EXPECT_LT(largest_difference({slope.x, slope.y}, point["slope"]), 1e-6) << point.dump();
    }
}

TEST(Wavelet, PlanesMatchTheOriginalProgram) {
    for (const Json& plane : expected("planes")) {
        const Handles handles(preset_with("fields", plane["field"].dump()));
        Values wanted;
        for (const Json& row : plane["rows"]) wanted.insert(wanted.end(), row.begin(), row.end());
        hibana_grid grid;
        ASSERT_EQ(hibana_grid_init(&grid, sizeof grid, handles.field, plane["size"][0], plane["size"][1], 1),
                  HIBANA_OK);
        Values values(wanted.size());
        ASSERT_EQ(hibana_field_sample_grid(handles.field, &grid, values.data(), values.size()), HIBANA_OK);
        EXPECT_LT(largest_difference(values, wanted), 1e-5) << plane["field"].dump();
    }
}

// The original's figures are all for k = 1, so this is its formula written out for another.
TEST(Wavelet, PlanesFollowTheFormulaAtAnyScale) {
    FieldDesc desc{.type = NoiseType::wavelet};
    const FieldDesc unit = desc;
    const double k = desc.scale = 1.75f;
    const auto c = [k](double t) { return 2 * std::abs(t * t * t) / (k * k) - 3 * t * t / k + k; };
    double wanted = 0;
    for (const int x : {-3, -2}) {
        for (const int y : {0, 1}) {
            const double dx = -2.3 - x;
            const double dy = 0.4 - y;
            const glm::vec2 slope = lattice_slope(unit, x, y);
            wanted += (1 - std::abs(dx)) * (1 - std::abs(dy)) * c(dx) * c(dy) * (slope.x * dx + slope.y * dy);
        }
    }
    EXPECT_NEAR(NoiseField(desc).sample({-2.3, 0.4, 0}, 0), wanted, 1e-6);
}

TEST(Waves, MatchTheOriginalProgram) {
    for (const Json& wave : expected("waves")) {
        const Handles handles(preset_with("waves", wave["wave"].dump()));
        Values values(wave["values"].size());
        for (size_t i = 0; i < values.size(); ++i)
            hibana_wave_sample(handles.wave, static_cast<double>(i) / wave["wave"]["samples"].get<double>(),
                               &values[i]);
        EXPECT_LT(largest_difference(values, wave["values"]), 1e-5) << wave["wave"].dump();
    }
}

TEST(Waves, DrawSlopesWithinHalfTheDegree) {
    const NoiseWave wave({.degree = 6});
    Values slopes;
    for (int knot = -500; knot < 500; ++knot) slopes.push_back(wave.slope(knot));
    EXPECT_NEAR(*std::min_element(slopes.begin(), slopes.end()), -2.95, 0.05);
    EXPECT_NEAR(*std::max_element(slopes.begin(), slopes.end()), 2.95, 0.05);
}

TEST(Waves, AreTheBlendOfTheirKnotsWavelets) {
    const NoiseWave wave({.seed = 4});
    EXPECT_NEAR(wave.at(1.25), 0.75 * knot_wavelet(wave, 1, 1.25) + 0.25 * knot_wavelet(wave, 2, 1.25), 1e-7);
    EXPECT_EQ(knot_wavelet(wave, 3, 1.25), 0);
}

TEST(Waves, LoopSmoothlyWithOctavesAndSpeed) {
    WaveDesc desc{.slopes = {0.5f, -1, 2, 9}, .octaves = 3, .loop = true, .speed = 1.5f};
    const NoiseWave wave(desc);
    EXPECT_EQ(wave.at_time(0.375), wave.at_time(4.375));
    EXPECT_EQ(wave.at_time(0.375), wave.at_time(-1.625));
    EXPECT_NEAR(wave.at(3 - 1e-4) / -1e-4, wave.at(1e-4) / 1e-4, 0.01);
    desc.octaves = 1;
    EXPECT_NE(wave.at(0.3), NoiseWave(desc).at(0.3));
    desc.loop = false;
    EXPECT_NE(NoiseWave(desc).at(0.3), NoiseWave(desc).at(3.3));
    EXPECT_EQ(wave.at(1e300), 0);
}

TEST(Waves, CanBeMadeToRepeat) {
    for (const WaveDesc& desc : {WaveDesc{.speed = 3.3f}, WaveDesc{.slopes = {1, 2, 3, 4}, .speed = 0.3f},
                                 WaveDesc{.segments = 7, .loop = true, .speed = 1000}}) {
        const NoiseWave wave(repeating(desc, 2));
        EXPECT_TRUE(conflicts(wave.desc()).empty());
        EXPECT_LE(wave.desc().speed, 1000);
        EXPECT_NE(wave.at_time(0.3001), 0);
        EXPECT_NEAR(wave.at_time(0.3001), wave.at_time(2.3001), 1e-4);
    }
}

TEST(Waves, NeedASlopeForEachKnot) {
    EXPECT_EQ(conflicts(WaveDesc{.slopes = {1, 2, 3}}).at(0).key, "slopes");
    EXPECT_TRUE(conflicts(WaveDesc{.slopes = {1, 2, 3}, .loop = true}).empty());
}

TEST(Api, RefusesBadArgumentsAndWritesNothing) {
    const Handles handles(R"({"format": "hibana", "version": 1, "fields": [{"name": "f"}], "waves": [{"name": "w"}]})");
    Values values(16, 123);
    float* const out = values.data();
    EXPECT_EQ(hibana_field_sample(nullptr, 0, 0, 0, 0, out), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(hibana_field_sample(handles.field, 0, 0, NAN, 0, out), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(hibana_field_sample(handles.field, 0, 0, 0, INFINITY, out), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(hibana_field_sample_points(handles.field, out, nullptr, nullptr, 1, 0, out), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(hibana_field_sample_points(handles.field, nullptr, nullptr, nullptr, 0, 0, nullptr), HIBANA_OK);
    EXPECT_EQ(hibana_wave_sample(handles.wave, NAN, out), HIBANA_ERROR_ARGUMENT);

    hibana_grid grid{};
    EXPECT_EQ(hibana_field_sample_grid(handles.field, &grid, out, 16), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(hibana_grid_init(&grid, sizeof grid, handles.field, 4, 0, 1), HIBANA_ERROR_ARGUMENT);
    ASSERT_EQ(hibana_grid_init(&grid, sizeof grid, handles.field, 4, 4, 1), HIBANA_OK);
    EXPECT_EQ(hibana_field_sample_grid(handles.field, &grid, out, 15), HIBANA_ERROR_BUFFER);
    std::fill_n(grid.count, 3, 1u << 31); // their product wraps to zero
    EXPECT_EQ(hibana_field_sample_grid(handles.field, &grid, out, 16), HIBANA_ERROR_BUFFER);
    grid.extent[1] = NAN;
    EXPECT_EQ(hibana_field_sample_grid(handles.field, &grid, out, 16), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(values, Values(16, 123));
}

TEST(Api, ALargeBatchAgreesWithSinglePointsEvenInPlace) {
    const Handles handles(preset_with("fields", R"({"name": "f", "dimensions": 3, "octaves": 3})"));
    Dice dice;
    Values x = dice.values(70'001, 8);
    const Values y = dice.values(x.size(), 8);
    Values singles(x.size());
    for (size_t i = 0; i < x.size(); ++i) hibana_field_sample(handles.field, x[i], y[i], 0, 0, &singles[i]);
    ASSERT_EQ(hibana_field_sample_points(handles.field, x.data(), y.data(), nullptr, x.size(), 0, x.data()), HIBANA_OK);
    EXPECT_LT(largest_difference(x, singles), 1e-5);
}

} // namespace
} // namespace hibana::testing
