// Reading, reporting and writing presets.
#include "tests/support/playing.hpp"
#include "tests/support/temp_folder.hpp"

#include "core/preset/preset.hpp"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

namespace hibana::testing {
namespace {

using ::testing::HasSubstr;
using enum ProblemCode;

const std::string clean = R"({
  "format": "hibana",
  "version": 1,
  "name": "火花 🔥 // é,]",
  "emitters": [
    { "name": "a.b", "capacity": 3, "rate": 2.5, "color": "#aabbcc", "blend": "additive" }
  ]
}
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    EXPECT_THAT(text, HasSubstr(from));
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string utf16(const std::string& text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : std::filesystem::path(std::u8string(text.begin(), text.end())).u16string())
        bytes += {static_cast<char>(big_endian ? unit >> 8 : unit), static_cast<char>(big_endian ? unit : unit >> 8)};
    return bytes;
}

TEST(Reading, FilesAsPeopleSaveThemMeanTheSame) {
    const Preset expected = read_preset(clean);
    ASSERT_TRUE(expected.ok());
    EXPECT_FALSE(expected.had_comments);
    const std::string commented = "// mine\n" + replaced(clean, "2.5,", "2.5 /* was \"3\", */, // fast\n");
    EXPECT_TRUE(read_preset(commented).had_comments);
    for (const std::string& variant :
         {"\xef\xbb\xbf" + clean, "\xff\xfe" + utf16(clean, false), "\xfe\xff" + utf16(clean, true),
          utf16(clean, false), utf16(clean, true), replaced(clean, "\n", "\r\n"), replaced(commented, "\n", "\r"),
          commented, replaced(clean, " }\n  ]", ", }, // last\n],"), replaced(clean, ": 3,", ": 3.0,"),
          replaced(clean, ": 1,", ": 1.0,"), replaced(clean, "additive", "ADDitive"),
          replaced(clean, "#aabbcc", "#AABBccFF"), replaced(clean, "#aabbcc", "#abc"),
          replaced(clean, "2.5", "25e-1")}) {
        const Preset preset = read_preset(variant);
        EXPECT_EQ(describe(preset.problems, "p"), "");
        EXPECT_TRUE(preset.desc == expected.desc) << variant;
    }
}

TEST(Reading, EachMistakeGetsItsCodeLinePathAndRemedy) {
    const struct {
        std::string from, to;
        ProblemCode code;
        std::string told;
    } cases[] = {
        {"\"rate\"", "\"raet\"", unknown_key,
         "p:6:37: emitters.a.b.raet: unknown key \"raet\" in this emitter; did you mean \"rate\"?"},
        {"\"color\"", "\"colour\"", unknown_key, "did you mean \"color\"?"},
        {"2.5,", "2.5,\n\"rate\": 3,", duplicate_key, "p:7:1: emitters.a.b.rate: duplicate key, first given on line 6"},
        {"\"version\": 1,", "\"version\": 1, \"version\": 1,", duplicate_key, "p:3:17"},
        {"2.5", "2,5", decimal_comma, "p:6:45: 2,5 has a comma in it; write a decimal point, as in 2.5"},
        {"2.5", "\"2,5\"", decimal_comma, "decimal comma"},
        {"\"rate\": 2.5", "\"gravity\": [0, -9,8, 0]", decimal_comma, "emitters.a.b.gravity"},
        {"  \"name\": \"火", "<<<<<<< HEAD\n  \"name\": \"火", merge_conflict, "p:4:1: a merge conflict"},
        {"2.5", "-1", out_of_range, "p:6:45: emitters.a.b.rate: -1 is out of range; use a value from 0 to 10000000"},
        {"2.5", "1e300", out_of_range, "emitters.a.b.rate"},
        {": 3,", ": 3.5,", wrong_type, "write a whole number"},
        {": 3,", ": 1e12,", out_of_range, "emitters.a.b.capacity"},
        {"#aabbcc", "#aabbcg", wrong_type, "#rrggbb"},
        {"additive", "addittive", unknown_choice, "did you mean \"additive\"?"},
        {"\"rate\": 2.5", "\"size\": [2, 1]", out_of_range, "write [1, 2]"},
        {"\"rate\": 2.5", "\"size_over_life\": [[1, 0], [0, 1]]", out_of_range, "rising order"},
        {"\"rate\": 2.5", "\"texture\": \"builtin:glwo\"", unknown_reference, "did you mean \"glow\"?"},
        {"\"rate\": 2.5", "\"turbulence\": {\"field\": \"air\"}", unknown_reference,
         "p:6:61: emitters.a.b.turbulence.field: there is no field"},
        {"\"rate\": 2.5", "\"sub_emitters\": [{\"emitter\": \"a.b\"}]", cycle, "emitters.a.b.sub_emitters.0.emitter"},
        {"\"rate\": 2.5", "\"flipbook\": {\"frames\": 2}", conflict, "only 1 cells"},
        {" }\n", " }, {\"name\": \"a.b\"}\n", bad_name, "emitters.1.name: another emitter"},
        {"2.5,", "2.5", syntax, "p:6:49: expected a comma"},
        {"2.5", ".5", syntax, "like 0.5"},
        {"2.5", "NaN", syntax, "expected a value"},
        {"\"rate\"", "'rate'", syntax, "double quotes"},
        {"\"rate\": 2.5", "\"texture\": \"art\\spark.png\"", syntax, "backslash"},
        {"é", "\xe9", encoding, "p:4:"},
        {"\"version\": 1", "\"version\": 2, \"new\": 0", too_new, "update Hibana"},
        {"\"version\": 1,", "", bad_version, "\"version\": 1"},
        {"\"format\": \"hibana\",", "", not_a_preset, "not a Hibana preset"},
        {clean, "<plist/>", not_a_preset, "hibana import"},
        {clean, "[1]", not_a_preset, "not a Hibana preset"},
        {clean, " // nothing\n", empty_file, "empty"},
    };
    for (const auto& c : cases) {
        const Problems problems = read_preset(replaced(clean, c.from, c.to)).problems;
        EXPECT_THAT(describe(problems, "p"), HasSubstr(c.told));
        ASSERT_EQ(problems.size(), 1u) << c.to;
        EXPECT_EQ(problems[0].code, c.code) << c.to;
    }
}

TEST(Reading, AllProblemsAreReportedInOrder) {
    const Problems problems =
        read_preset(
            emitter_text("\n\"drag\": -1,\n\"raet\": 1,\n\"delay\": 0,5,\n\"blend\": 3,\n\"mask\": {\"field\": \"x\"}"))
            .problems;
    ASSERT_EQ(problems.size(), 5u);
    for (uint32_t i = 0; i < 5; ++i) EXPECT_EQ(problems[i].line, i + 2);
}

TEST(Reading, EveryTruncationFailsCleanly) {
    for (const std::string& whole :
         {read_text(HIBANA_SOURCE_DIR "/tests/frozen/format1/everything.json"), "\xff\xfe" + utf16(clean, false)})
        for (size_t size = 0; size < whole.rfind('}'); ++size) {
            const Preset preset = read_preset(whole.substr(0, size));
            ASSERT_FALSE(preset.ok()) << size;
            ASSERT_GT(preset.problems[0].line, 0u) << size;
        }
}

TEST(Reading, UnnamedItemsGetFreeNames) {
    const EffectDesc desc = read_preset(preset_text(R"("emitters": [{}, {"name": "emitter1"}], "waves": [{}])")).desc;
    EXPECT_EQ(desc.emitters.at(0).name, "emitter2");
    EXPECT_EQ(desc.waves.at(0).name, "wave1");
}

TEST(Overrides, ReachByNameOrIndexAndExplainMistakes) {
    const Preset preset = read_preset(
        clean, {{"emitters.a.b.rate=9", "emitters.0.shape.type=ring", "preview.camera.fov=30", "name=a=b"}});
    ASSERT_EQ(describe(preset.problems, ""), "");
    EXPECT_EQ(preset.desc.emitters[0].rate, 9);
    EXPECT_EQ(preset.desc.emitters[0].shape.type, ShapeType::ring);
    EXPECT_EQ(preset.desc.preview.camera.fov, 30);
    EXPECT_EQ(preset.desc.name, "a=b");

    const std::pair<const char*, const char*> mistakes[] = {{"emitters.0.raet=1", "did you mean \"rate\"?"},
                                                            {"emitters.nobody.rate=1", "no \"nobody\""},
                                                            {"emitters.0.rate=-1", "p: emitters.a.b.rate: -1 is out"},
                                                            {"seed", "PATH=JSON"},
                                                            {"seed=[1", "not JSON"},
                                                            {"name.x=1", "set it whole"},
                                                            {"fields.f.seed=1", "fields"}};
    for (const auto& [assignment, told] : mistakes)
        EXPECT_THAT(describe(read_preset(clean, {{assignment}}).problems, "p"), HasSubstr(told));
}

std::string repeated(const std::string& item, int count) {
    std::string text = item;
    for (int i = 1; i < count; ++i) text += ',' + item;
    return text;
}

TEST(Limits, AreNamedWhenPassed) {
    const std::string chain =
        R"({"name": "a", "sub_emitters": [{"emitter": "b", "count": 1000}]}, {"name": "b", "sub_emitters": [{"emitter": "c", "count": 1000}]}, {"name": "c"})";
    const std::pair<std::string, const char*> cases[] = {
        {std::string(100000, '['), "16 deep"},
        {'[' + repeated("0", 600000) + ']', "500000 values"},
        {preset_text("\"emitters\": [" + repeated("{}", 1025) + ']'), "limit is 1024"},
        {preset_text("\"emitters\": [" + repeated(R"({"capacity": 7000000})", 2) + ']'), "limit is 12000000"},
        {preset_text("\"emitters\": [" + chain + ']'), "limit is 100000"},
        {emitter_text(R"("capacity": 1000000, "trail": {"duration": 2, "points": 64})"), "one tick could take"},
        {emitter_text(R"("capacity": 12000000, "radial_acceleration": 1)"), "an instance would need"},
        {emitter_text("\"size_over_life\": [" + repeated("[0, 0]", 33) + ']'), "limit is 32"}};
    for (const auto& [json, told] : cases) {
        Effect effect;
        EXPECT_EQ(effect.load_memory(json), HIBANA_ERROR_LIMIT) << told;
        EXPECT_THAT(effect.error(), HasSubstr(told));
    }
}

TEST(Limits, AGameCanLowerThem) {
    const std::string json = emitter_text(R"("capacity": 1000, "prewarm": 1)");
    for (const auto limit : {&hibana_load_options::max_preset_bytes, &hibana_load_options::max_instance_bytes,
                             &hibana_load_options::max_prewarm_steps}) {
        hibana_load_options options = default_load_options();
        EXPECT_EQ(Effect().load_memory(json, &options), HIBANA_OK);
        options.*limit = 50;
        EXPECT_EQ(Effect().load_memory(json, &options), HIBANA_ERROR_LIMIT);
    }
    hibana_load_options options = default_load_options();
    options.max_particles = 999;
    EXPECT_EQ(Effect().load_memory(json, &options), HIBANA_ERROR_LIMIT);
}

std::multiset<std::string> lines_of(const std::string& text) {
    std::multiset<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.insert(line);
    return lines;
}

TEST(Writing, WhatTheFirstReleaseWroteIsWrittenTheSame) {
    int files = 0;
    for (const auto& file : std::filesystem::directory_iterator(HIBANA_SOURCE_DIR "/tests/frozen/released-1.0")) {
        const std::string text = read_text(file.path());
        EXPECT_EQ(write_preset(read_preset(text).desc), text) << file.path();
        ++files;
    }
    EXPECT_GE(files, 26);
}

TEST(Writing, OneEditChangesOneLine) {
    EffectDesc desc = read_preset(read_text(HIBANA_SOURCE_DIR "/tests/frozen/format1/everything.json")).desc;
    const auto before = lines_of(write_preset(desc));
    int edits = 0;
    for_each_param(group_of(desc), [&](const Param& param, const Group& owner, const std::string& path) {
        const Value value = param.in(owner.object);
        const auto edit = [&](auto* member, auto changed) {
            const auto kept = std::exchange(*member, changed);
            const auto after = lines_of(write_preset(desc));
            *member = kept;
            std::vector<std::string> added, removed;
            std::set_difference(after.begin(), after.end(), before.begin(), before.end(), std::back_inserter(added));
            std::set_difference(before.begin(), before.end(), after.begin(), after.end(), std::back_inserter(removed));
            EXPECT_EQ(std::max(added.size(), removed.size()), 1u) << path;
            ++edits;
        };
        if (const auto* number = std::get_if<float*>(&value)) edit(*number, 0.123f);
        if (const auto* flag = std::get_if<bool*>(&value)) edit(*flag, !**flag);
        if (const auto* choice = std::get_if<Choice>(&value))
            edit(choice->index, static_cast<uint8_t>(!*choice->index));
    });
    EXPECT_GT(edits, 300);
}

TEST(Writing, NumbersAreShortAndColoursAreHexWhereExact) {
    const std::string text = write_preset(
        read_preset(
            emitter_text(R"("rate": 0.10000000149, "capacity": 1e6, "color": [1, 0, 0], "color_end": [0.5, 0, 0, 1])"))
            .desc);
    for (const char* line :
         {"\"rate\": 0.1,", "\"capacity\": 1000000,", "\"color\": \"#ff0000\",", "\"color_end\": [0.5, 0, 0, 1],"})
        EXPECT_THAT(text, HasSubstr(line));
}

TEST(Tables, EveryRowIsExplainedAndItsSliderLiesWithinItsLimits) {
    for (const Table* table : all_tables())
        for (const Param& param : table->params) {
            EXPECT_EQ(table->find(param.key), &param);
            EXPECT_TRUE(!param.label.empty() && param.help.ends_with('.')) << param.key;
            EXPECT_TRUE(param.limits.min <= param.slider.min && param.slider.max <= param.limits.max) << param.key;
        }
}

} // namespace
} // namespace hibana::testing
