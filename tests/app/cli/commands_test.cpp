#include "app/common/image.hpp"
#include "core/platform/simd.hpp"
#include "core/preset/preset.hpp"
#include "tests/support/program.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace hibana::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

constexpr std::string_view fountain = R"({"format": "hibana", "version": 1, "emitters": [
  {"name": "drops", "rate": 500.5, "lifetime": [0.5, 1.5], "speed": [1, 2], "spread": 30, "gravity": [0, -9.8, 0]}
]})";

std::string with_emitter(const std::string& members) {
    return R"({"format": "hibana", "version": 1, "emitters": [)" + ("\n{" + members) + "}]}";
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

class Commands : public ::testing::Test {
protected:
    Commands() { folder.write("a.json", fountain); }

    RunResult hibana(std::vector<std::string> arguments) const {
        return run_hibana(std::move(arguments), {.folder = folder.path()});
    }

    // Of a run that must succeed in silence.
    std::string output(std::vector<std::string> arguments) const {
        const RunResult result = hibana(std::move(arguments));
        EXPECT_EQ(result.status, 0) << result;
        EXPECT_EQ(result.err, "");
        return result.out;
    }

    // Of a run that must fail with this status and print no result.
    std::string complaint(int status, std::vector<std::string> arguments) const {
        const RunResult result = hibana(std::move(arguments));
        EXPECT_EQ(result.status, status) << result;
        EXPECT_EQ(result.out, "");
        return result.err;
    }

    TempFolder folder;
};

TEST_F(Commands, EachIsListedHasHelpAndIsDocumented) {
    const std::string overview = output({"--help"});
    const std::string manual = read_text(HIBANA_SOURCE_DIR "/docs/commands.md");
    for (const std::string name : {"validate", "format", "schema", "noise", "wave", "simulate", "render", "bake",
                                   "shader", "pack", "import", "info"}) {
        EXPECT_THAT(overview, HasSubstr("\n  " + name + " "));
        EXPECT_THAT(output({name, "--help"}), HasSubstr("Usage: hibana " + name));
        EXPECT_THAT(manual, HasSubstr("`hibana " + name));
    }
    EXPECT_EQ(output({"help", "format"}), output({"format", "-h"}));
    EXPECT_THAT(output({"--version"}), MatchesRegex("hibana [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Commands, BadUsageGivesStatus2AndNamesTheFault) {
    const std::pair<std::vector<std::string>, std::string> cases[] = {
        {{"valdiate", "a.json"}, "did you mean \"validate\"?"},
        {{"frobnicate"}, "neither a command nor a file"},
        {{"validate"}, "FILE is required"},
        {{"simulate", "a.json"}, "--time is required"},
        {{"simulate", "a.json", "--tmie", "1"}, "there is no option --tmie"},
        {{"simulate", "a.json", "--time", "1", "--time", "2"}, "--time"},
        {{"simulate", "a.json", "--time", "nan"}, "--time: expected a number from 0 to 3600"},
        {{"simulate", "a.json", "--time", "-1"}, "--time: expected a number"},
        {{"simulate", "a.json", "--time", "1,5"}, "not \"1,5\""},
        {{"simulate", "a.json", "--time", "1", "--fps", "0"}, "--fps"},
        {{"simulate", "a.json", "--time", "1", "--threads", "1.5"}, "whole number"},
        {{"simulate", "a.json", "--time", "1", "--simd", "mmx"}, "scalar"},
        {{"format", "a.json", "--set", "seed"}, "PATH=JSON"},
        {{"format", "a.json", "b.json"}, "b.json"},
        {{"render", "a.json", "--time", "1", "--size", "0x5", "-o", "a.png"}, "640x360"},
    };
    for (const auto& [arguments, expected] : cases)
        EXPECT_THAT(complaint(2, arguments), AllOf(HasSubstr(expected), HasSubstr("--help")));
}

TEST_F(Commands, ValidateReportsEveryProblemOfEveryFile) {
    folder.write("bad.json", with_emitter("\"name\": \"e\",\n\"rtae\": 5,\n\"drag\": -1"));
    EXPECT_EQ(output({"validate", "a.json", "a.json"}), "");
    const std::vector<std::string> lines = split(complaint(1, {"validate", "bad.json", "a.json", "gone.json"}), '\n');
    ASSERT_EQ(lines.size(), 4);
    EXPECT_THAT(lines[0], AllOf(StartsWith("bad.json:3:1: emitters.e.rtae: "), HasSubstr("did you mean \"rate\"")));
    EXPECT_THAT(lines[1], AllOf(StartsWith("bad.json:4:"), HasSubstr("emitters.e.drag")));
    EXPECT_THAT(lines[2], AllOf(StartsWith("gone.json: "), HasSubstr("no such file")));
    EXPECT_EQ(lines[3], "2 of 3 presets failed");
}

TEST_F(Commands, ValidateDecodesImages) {
    folder.write("fx/b.json", with_emitter(R"("name": "e", "texture": "dot.png")"));
    const auto blames_the_texture = AllOf(StartsWith("fx/b.json:2:"), HasSubstr("emitters.e.texture"));
    EXPECT_THAT(complaint(1, {"validate", "fx/b.json"}), blames_the_texture);

    std::string png = encode_png(Image(32, 32));
    folder.write("fx/dot.png", png);
    EXPECT_EQ(output({"validate", "fx/b.json"}), "");

    png[png.find("IDAT") + 4] = '\xff';
    folder.write("fx/dot.png", png);
    EXPECT_THAT(complaint(1, {"validate", "fx/b.json"}), blames_the_texture);
}

TEST_F(Commands, FormatIsCanonicalAndAppliesOverrides) {
    const std::string canonical = output({"format", "a.json"});
    EXPECT_EQ(canonical, write_preset(read_preset(fountain).desc));
    EXPECT_THAT(complaint(1, {"format", "--check", "a.json"}), HasSubstr("not canonical"));
    output({"format", "a.json", "-o", "a.json"});
    EXPECT_EQ(read_text(folder / "a.json"), canonical);
    output({"format", "--check", "a.json"});

    const Preset changed =
        read_preset(output({"format", "--set", "emitters.drops.gravity=[1,2,3]", "a.json", "--set", "name=\"a, b\""}));
    EXPECT_EQ(changed.desc.emitters.at(0).gravity, glm::vec3(1, 2, 3));
    EXPECT_EQ(changed.desc.name, "a, b");

    EXPECT_THAT(complaint(1, {"format", "a.json", "--set", "emitters.drop.rate=1", "-o", "a.json"}),
                HasSubstr("drops"));
    EXPECT_EQ(read_text(folder / "a.json"), canonical);
}

TEST_F(Commands, FormatWarnsOfLostComments) {
    folder.write("b.json", "// mine\n" + std::string(fountain));
    const RunResult result = hibana({"format", "b.json"});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("comments"));
}

TEST_F(Commands, SchemaPrintsTheSchema) { EXPECT_EQ(output({"schema"}), preset_schema()); }

TEST_F(Commands, SimulatePrintsParticlesAtExactlyTheTime) {
    folder.write("b.json", with_emitter(R"("name": "one", "bursts": [{"time": 0, "count": 1}], "lifetime": 5,
        "speed": 2, "direction": [1, 0, 0], "gravity": [0, -10, 0], "size": 0.5, "color": "#ff0000cc")"));
    const std::vector<std::string> lines = split(output({"simulate", "b.json", "--time", "1.234", "--fps", "7"}), '\n');
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(lines[0], "emitter,id,age,x,y,z,size,r,g,b,a");
    const std::vector<std::string> row = split(lines[1], ',');
    const double expected[] = {0, 1.234, 2.468, -5 * 1.234 * 1.234, 0, 0.5, 1, 0, 0, 0.8};
    ASSERT_EQ(row.size(), 11);
    EXPECT_EQ(row[0], "one");
    for (size_t i = 0; i < std::size(expected); ++i) EXPECT_NEAR(std::stod(row[i + 1]), expected[i], 2e-3) << i;
}

TEST_F(Commands, SimulateKeepsNamesAsText) {
    folder.write("b.json", with_emitter(R"("name": "=a,\"b\"", "bursts": [{"time": 0, "count": 1}])"));
    EXPECT_THAT(output({"simulate", "b.json", "--time", "0.1"}), HasSubstr("\n\"'=a,\"\"b\"\"\",0,"));
}

TEST_F(Commands, SimulateDependsOnSeedAndTimeAlone) {
    const auto hash = [&](const std::string& option, const std::string& value) {
        return output({"simulate", "a.json", "--time", "2.345", "--hash", option, value});
    };
    const std::string expected = hash("--fps", "60");
    EXPECT_THAT(expected, MatchesRegex("[0-9a-f]{16}\n"));
    for (const char* fps : {"0.1", "10", "59.94", "240"}) EXPECT_EQ(hash("--fps", fps), expected) << fps;
    for (const char* threads : {"1", "7"}) EXPECT_EQ(hash("--threads", threads), expected);
    for (const SimdTarget target : usable_simd_targets()) EXPECT_EQ(hash("--simd", simd_name(target)), expected);
    EXPECT_NE(hash("--seed", "1"), expected);
    EXPECT_NE(hash("--set", "seed=2"), expected);
}

TEST_F(Commands, WriteTheSameBytesInAGermanLocale) {
    const RunResult made = run_program({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder / "de_DE"});
    ASSERT_EQ(made.status, 0) << made;
    const RunOptions german{folder.path(), {{"LOCPATH", folder.path()}, {"LC_ALL", "de_DE"}}};
    ASSERT_EQ(run_program({"locale", "decimal_point"}, german).out, ",\n");

    folder.write("a.pex", R"(<particleEmitterConfig><particleLifespan value="1.5"/></particleEmitterConfig>)");
    EXPECT_EQ(run_hibana({"import", "a.pex", "-o", "german.json"}, german).status, 0);
    EXPECT_EQ(hibana({"import", "a.pex", "-o", "plain.json"}).status, 0);
    EXPECT_THAT(read_text(folder / "german.json"), AllOf(HasSubstr("1.5"), read_text(folder / "plain.json")));
    for (const std::vector<std::string>& arguments :
         {std::vector<std::string>{"format", "a.json"}, {"simulate", "a.json", "--time", "0.25"}}) {
        const RunResult result = run_hibana(arguments, german);
        EXPECT_THAT(result.out, ::testing::ContainsRegex("[0-9]\\.[0-9]"));
        EXPECT_EQ(result.out, hibana(arguments).out);
    }
}

TEST_F(Commands, WorkInAMovedFolderWithANonAsciiName) {
    folder.write("first/火花.json", with_emitter(R"("name": "e", "rate": 50, "texture": "картинки/点.png")"));
    folder.write("first/картинки/点.png", encode_png(Image(4, 4)));
    const std::string home = "тест 日本 %25";
    std::filesystem::rename(folder / "first", folder / home);

    output({"format", home + "/火花.json", "-o", home + "/копия.json"});
    output({"validate", home + "/копия.json"});
    const RunResult elsewhere = run_hibana({"simulate", folder / home / "копия.json", "--time", "1"}, {.folder = "/"});
    EXPECT_EQ(elsewhere.out, output({"simulate", home + "/火花.json", "--time", "1"}));
    EXPECT_THAT(complaint(1, {"validate", home + "/нет.json"}), StartsWith(home + "/нет.json: "));
}

} // namespace
} // namespace hibana::testing
