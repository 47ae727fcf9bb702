#include "app/common/error.hpp"
#include "core/base/hash.hpp"
#include "core/noise/noise_colors.hpp"
#include "core/noise/noise_field.hpp"
#include "core/preset/preset.hpp"
#include "tests/app/export/shader/gpu.hpp"
#include "tests/core/noise/stacks.hpp"
#include "tests/support/program.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

namespace hibana::testing {
namespace {

using ::testing::HasSubstr;

constexpr float tolerance = 1e-4f;
constexpr ShaderDialect dialects[] = {ShaderDialect::glsl330, ShaderDialect::es300};
const std::filesystem::path noise_presets = HIBANA_SOURCE_DIR "/presets/noise";

FieldDesc field_with(const std::string& keys) { return fields_from(R"({"name": "f", )" + keys + "}").front(); }

// x, y, z and time: on and beside the lattice's lines, then either side of zero at ever larger scales.
std::vector<glm::vec4> probes() {
    std::vector<glm::vec4> points;
    const float edges[] = {-4, -1, -0.5f, -1e-9f, 0, 0.25f, 0.5f, 0.99999994f, 1, 3};
    for (const float x : edges)
        for (const float y : edges) points.insert(points.end(), {{x, y, 0, 0}, {x, y, x, y}, {x, y, 0.5f, 1}});
    uint32_t count = 0;
    const auto draw = [&count] { return static_cast<float>(static_cast<int32_t>(mix32(++count))) * 0x1p-31f; };
    for (const float reach : {1.0f, 8.0f, 100.0f, 10'000.0f})
        for (int i = 0; i < 400; ++i) points.push_back(glm::vec4{draw(), draw(), draw(), draw()} * reach);
    return points;
}

std::string call(const FieldDesc& field, const std::string& function) {
    return function + (field.dimensions == 3 ? "(at.xyz, at.w)" : "(at.xy, at.w)");
}

// Compares one channel of the results for probes() with the CPU, and keeps the worst in the test's report.
void expect_values(const FieldDesc& field, const std::vector<glm::vec4>& results, int channel = 0) {
    const NoiseField noise(field);
    const std::vector<glm::vec4> points = probes();
    float worst = 0;
    for (size_t i = 0; i < points.size(); ++i) {
        const glm::vec4& p = points[i];
        const float expected = noise.sample({p.x, p.y, p.z}, p.w);
        ASSERT_NEAR(results[i][channel], expected, tolerance) << fmt::format("at {} {} {}, {} s", p.x, p.y, p.z, p.w);
        worst = std::max(worst, std::abs(results[i][channel] - expected));
    }
    static int comparisons = 0;
    ::testing::Test::RecordProperty(fmt::format("error_{}", ++comparisons), fmt::format("{:.1e}", worst));
}

void expect_match(const FieldDesc& field) {
    for (const ShaderDialect dialect : dialects) {
        SCOPED_TRACE(dialect == ShaderDialect::es300 ? "ES 3.00" : "GLSL 3.30");
        const std::string expression = "vec4(" + call(field, shader_function_name(field.name)) + ")";
        expect_values(field, run_on_gpu(dialect, field_shader(field, {}, dialect), expression, probes()));
    }
}

// The first field, in and round its picture. A transform, a scroll or a pattern works in floats, so not far beyond.
void expect_match_in_picture(const Fields& fields, ShaderDialect dialect, const Pixels* image = nullptr) {
    const FieldDesc& field = fields.front();
    Dice dice;
    std::vector<glm::vec4> points(600);
    for (glm::vec4& point : points)
        point =
            glm::vec4{dice.between(-0.2f, 1.2f), dice.between(-0.2f, 1.2f), dice.between(0, 1), dice.between(0, 1)} *
            glm::vec4(field.cells, field.depth, 9);
    const auto results =
        run_on_gpu(dialect, field_shader(field, fields, dialect, "f"), "vec4(" + call(field, "f") + ")", points, image);
    const NoiseField noise(field, fields);
    float worst = 0;
    for (size_t i = 0; i < points.size(); ++i) {
        const float expected = noise.sample(glm::vec3(points[i]), points[i].w);
        ASSERT_NEAR(results[i].x, expected, tolerance) << text_of(fields);
        worst = std::max(worst, std::abs(results[i].x - expected));
    }
    static int comparisons = 0;
    ::testing::Test::RecordProperty(fmt::format("stack_error_{}", ++comparisons), fmt::format("{:.1e}", worst));
}

TEST(Shader, MatchesRandomStacks) {
    Dice dice;
    for (int round = 0; round < 40 && !HasFailure(); ++round)
        expect_match_in_picture(random_stack(dice), dialects[round % 2]);
}

TEST(Shader, MatchesEveryPattern) {
    const auto image = std::make_shared<Pixels>(
        Pixels{3, 2, {0, 9, 0, 255, 255, 80, 255, 255, 0, 255, 0, 200, 9, 9, 99, 51, 7, 7, 7, 7, 200, 100, 50, 255}});
    for (size_t index = 0; index < std::size(noise_type_names); ++index) {
        FieldDesc field{
            .name = "p", .type = static_cast<NoiseType>(index), .cells = {3, 5}, .value = 0.4f, .pixels = image};
        if (basis_of(field.type).uses("octaves")) continue;
        expect_match_in_picture({field}, ShaderDialect::glsl330, image.get());
        field.tile = field.loop = true;
        field.scroll = {0.3f, -2};
        field.speed = 0.7f;
        field.profile = WaveProfile::square;
        field.sides = 5;
        expect_match_in_picture({field}, ShaderDialect::es300, image.get());
    }
}

TEST(Shader, AStackOfNoisesIsExactFarOut) {
    const Fields fields = fields_from(
        R"({"name": "f", "type": "layers", "offset": [1e6, 0], "layers": [{"field": "a"}, {"field": "b", "blend": "max"}]},
        {"name": "a", "cells": [7, 3], "octaves": 6}, {"name": "b", "type": "cellular", "speed": 1, "warp": {"strength": 0.3, "field": "a"}})");
    const auto results =
        run_on_gpu(dialects[0], field_shader(fields[0], fields, dialects[0], "f"), "vec4(f(at.xy, at.w))", probes());
    const NoiseField noise(fields[0], fields);
    size_t index = 0;
    for (const glm::vec4& p : probes()) ASSERT_NEAR(results[index++].x, noise.sample(glm::vec3(p), p.w), tolerance);
}

struct Basis {
    const char* type;
    int dimensions;

    friend std::ostream& operator<<(std::ostream& stream, const Basis& basis) {
        return stream << basis.type << basis.dimensions << 'd';
    }
};

class ShaderMatchesCpu : public ::testing::TestWithParam<Basis> {
protected:
    static void check(const std::string& keys) {
        expect_match(field_with(
            fmt::format(R"("type": "{}", "dimensions": {}, )", GetParam().type, GetParam().dimensions) + keys));
    }
};

TEST_P(ShaderMatchesCpu, OneOctave) { check(R"("seed": 4000000000)"); }

// Equal weights leave the finest octave's rounding nowhere to hide.
TEST_P(ShaderMatchesCpu, TwelveEqualOctaves) {
    check(R"("octaves": 12, "lacunarity": 2.37, "gain": 1, "fractal": "ridged", "feature": "f2", "jitter": 0.7,
             "offset": [100000.37, -0.6], "slice": -123456.7)");
}

// With finer octaves than these, the CPU's doubles would run out of digits here.
TEST_P(ShaderMatchesCpu, AtAFarOffset) {
    check(R"("octaves": 2, "offset": [1000000.37, -30000000000.6], "slice": 5000000000.2)");
}

TEST_P(ShaderMatchesCpu, TiledAndWarped) {
    check(R"("tile": true, "cells": [3, 5], "depth": 1, "offset": [-7.3, 0.4], "octaves": 4, "lacunarity": 1.9,
             "fractal": "billow", "feature": "edges", "scale": 1.7, "warp": {"strength": 1.5, "frequency": 0.7, "octaves": 3})");
}

TEST_P(ShaderMatchesCpu, MovingBackwards) {
    check(R"("speed": -0.73, "slice": 0.3, "octaves": 5, "falloff": "harmonic", "normalize": false)");
}

TEST_P(ShaderMatchesCpu, LoopedWarpedAndRemapped) {
    check(R"("speed": 0.9, "loop": true, "period": 3.3, "octaves": 3, "warp": {"strength": 0.6},
             "remap": {"keys": [[-0.6, 1], [-0.1, -0.4], [0.2, 0], [0.7, 2]], "smooth": true})");
}

TEST_P(ShaderMatchesCpu, TiledLoopedAndRemapped) {
    check(R"("tile": true, "cells": [1, 7], "depth": 3, "speed": 2, "loop": true, "period": 5, "octaves": 8,
             "lacunarity": 3.1, "remap": [[-1, 0], [-0.2, 0], [0.1, 1], [0.5, -1]])");
}

INSTANTIATE_TEST_SUITE_P(Types, ShaderMatchesCpu,
                         ::testing::Values(Basis{"wavelet", 2}, Basis{"perlin", 2}, Basis{"perlin", 3},
                                           Basis{"simplex", 2}, Basis{"simplex", 3}, Basis{"value", 2},
                                           Basis{"value", 3}, Basis{"cellular", 2}, Basis{"cellular", 3},
                                           Basis{"even_simplex", 2}, Basis{"even_simplex", 3}));

TEST(Shader, MatchesTheShippedPresets) {
    int fields = 0;
    for (const auto& entry : std::filesystem::directory_iterator(noise_presets)) {
        SCOPED_TRACE(entry.path());
        const Preset preset = read_preset_file(entry.path());
        ASSERT_TRUE(preset.ok());
        if (preset.desc.fields.empty()) continue;
        if (preset.desc.fields.size() == 1) expect_match(preset.desc.fields.front());
        else expect_match_in_picture(preset.desc.fields, ShaderDialect::glsl330);
        ++fields;
    }
    EXPECT_GE(fields, 10);
}

TEST(Shader, MatchesAtTheLimitsOfTheSettings) {
    for (const char* keys : {
             R"("octaves": 12, "lacunarity": 4, "tile": true, "cells": [4096, 4095])",
             R"("octaves": 12, "lacunarity": 3.9, "gain": 0.8)",
             R"("offset": [1e11, -1e11])",
             R"("octaves": 8, "speed": 100, "loop": true, "period": 0.01)",
             R"("octaves": 6, "warp": {"strength": 8, "frequency": 16, "octaves": 4})",
             R"("type": "wavelet", "scale": 8, "speed": 1)",
             R"("type": "wavelet", "scale": 0.25)",
             R"("remap": [[0, 0.5]])",
         }) {
        SCOPED_TRACE(keys);
        expect_match(field_with(keys));
    }
}

TEST(Shader, CellsSpanThePicture) {
    const FieldDesc field = field_with(R"("cells": [3, 1.5], "offset": [0.2, 9], "octaves": 3)");
    constexpr uint32_t side = 16;
    std::vector<float> picture(size_t{side} * side);
    NoiseField(field).sample(whole_grid(field, side, side), 0, picture.data());
    std::vector<glm::vec4> uvs;
    for (uint32_t y = 0; y < side; ++y)
        for (uint32_t x = 0; x < side; ++x) uvs.push_back(glm::vec4(x, y, 0, 0) / float{side});
    const auto results =
        run_on_gpu(dialects[0], field_shader(field, {}, dialects[0], "f"), "vec4(f(at.xy * f_cells, 0.0))", uvs);
    for (size_t i = 0; i < picture.size(); ++i) ASSERT_NEAR(results[i].x, picture[i], tolerance) << i;
}

TEST(Shader, ColorsFollowTheGradient) {
    std::vector<glm::vec4> values;
    for (int i = -150; i <= 150; ++i) values.emplace_back(static_cast<float>(i) / 101);
    for (const char* gradient : {"[]", R"([[0.4, "#102030"]])",
                                 R"([[0.1, "#ff000000"], [0.3, "#00ff0080"], [0.3, "#0000ff"], [0.9, "#fedcba"]])"}) {
        const FieldDesc field = field_with(std::string(R"("gradient": )") + gradient);
        for (const ShaderDialect dialect : dialects) {
            const auto results = run_on_gpu(dialect, field_shader(field, {}, dialect, "f"), "f_color(at.x)", values);
            for (size_t i = 0; i < values.size(); ++i) {
                const Color color = FieldColors(field.gradient).at(values[i].x);
                const glm::vec4 expected(color.r, color.g, color.b, color.a);
                for (int c = 0; c < 4; ++c) ASSERT_NEAR(results[i][c], expected[c], tolerance) << gradient << i;
            }
        }
    }
}

TEST(Shader, FieldsWithAnyNamesShareOneShader) {
    FieldDesc fields[] = {
        field_with(R"("type": "cellular", "warp": {"strength": 1}, "tile": true)"),
        field_with(R"("type": "cellular", "dimensions": 3, "remap": [[-1, 1], [1, -1]])"),
        field_with(R"("type": "wavelet", "speed": 1, "remap": [[-1, 1], [1, -1]])"),
        field_with(R"("type": "simplex", "warp": {"strength": 1})"),
    };
    fields[0].name = "雲";
    fields[1].name = "炎";
    fields[2].name = "a*/ $ <vec> [x]\n#error \"b\"\r\\";
    fields[3].name = "-- 2 float __";
    for (const ShaderDialect dialect : dialects) {
        std::string source;
        std::string calls;
        for (const FieldDesc& field : fields) {
            source += field_shader(field, {}, dialect);
            calls += (calls.empty() ? "" : ", ") + call(field, shader_function_name(field.name));
        }
        for (const char c : source) ASSERT_TRUE(c == '\n' || (c >= ' ' && c <= '~' && c != '\\')) << source;
        const auto results = run_on_gpu(dialect, source, "vec4(" + calls + ")", probes());
        for (int i = 0; i < 4; ++i) expect_values(fields[i], results, i);
    }
}

TEST(Shader, FunctionMayBeNamedAfterItsOwnVariables) {
    const FieldDesc field = field_with(R"("warp": {"strength": 1})");
    for (const char* name : {"p", "value", "octave", "site", "noise", "matte", "texture_a", "_x"})
        expect_values(field, run_on_gpu(dialects[1], field_shader(field, {}, dialects[1], name),
                                        "vec4(" + call(field, name) + ")", probes()));
}

TEST(Shader, NamesComeFromTheField) {
    EXPECT_EQ(shader_function_name("big waves"), "hibana_big_waves");
    EXPECT_EQ(shader_function_name("_Lava--2_"), "hibana_Lava_2");
    EXPECT_NE(shader_function_name(std::string(100, 'a')), shader_function_name(std::string(101, 'a')));
}

TEST(Shader, RefusesNamesThatGlslWould) {
    for (const char* name :
         {"2d", "a b", "f(){}", "é", "a__b", "a_", "gl_x", "gl", "main", "smooth", "mix", "vec3", "textureLod"})
        EXPECT_THROW(field_shader({}, {}, ShaderDialect::glsl330, name), InputError) << name;
    EXPECT_THAT(shader_name_problem(std::string(300, 'a')), HasSubstr("longer than 200"));
    EXPECT_THAT(shader_name_problem("flat"), HasSubstr("hibana_flat"));
}

TEST(ShaderCommand, PrintsOrWritesTheChosenField) {
    const TempFolder folder;
    const std::string preset =
        folder.write("p.json", preset_of_fields(R"({"name": "a"}, {"name": "b", "type": "value"})"));
    std::vector<FieldDesc> fields = read_preset_file(preset).desc.fields;
    EXPECT_EQ(run_hibana({"shader", preset}).out, field_shader(fields[0], {}, ShaderDialect::glsl330));

    const RunResult result = run_hibana({"shader", preset, "--field", "b", "--dialect", "es300", "--function", "swirl",
                                         "--set", "fields.b.seed=9", "-o", folder / "b.glsl"});
    EXPECT_EQ(result.status, 0) << result;
    EXPECT_EQ(result.out, "");
    fields[1].seed = 9;
    EXPECT_EQ(read_text(folder / "b.glsl"), field_shader(fields[1], {}, ShaderDialect::es300, "swirl"));
}

TEST(ShaderCommand, ExplainsMistakesAndKeepsTheOldFile) {
    const TempFolder folder;
    const std::string lava = noise_presets / "lava.json";
    const std::string output = folder.write("old.glsl", "old");
    const auto expect_refusal = [&output](std::vector<std::string> arguments, int status, const char* message) {
        arguments.insert(arguments.begin(), {"shader", "-o", output});
        const RunResult result = run_hibana(arguments);
        EXPECT_EQ(result.status, status) << result;
        EXPECT_THAT(result.err, HasSubstr(message));
        EXPECT_EQ(read_text(output), "old");
    };
    expect_refusal({lava, "--field", "lavq"}, 1, "did you mean \"lava\"");
    expect_refusal({noise_presets / "classic-wave.json"}, 1, "no field");
    expect_refusal({lava, "--function", "mix"}, 2, "reserved in GLSL");
    expect_refusal({lava, "--function", ""}, 2, "not a GLSL name");
    expect_refusal({lava, "--dialect", "hlsl"}, 2, "es300");
}

} // namespace
} // namespace hibana::testing
