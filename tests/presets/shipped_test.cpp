// The shipped presets, and the files that are generated from the parameter tables.
#include "tests/support/playing.hpp"
#include "tests/support/program.hpp"

#include "core/preset/preset.hpp"

#include <gmock/gmock.h>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;

const fs::path root = HIBANA_SOURCE_DIR;

std::vector<fs::path> presets_in(std::initializer_list<const char*> folders) {
    std::vector<fs::path> files;
    for (const char* folder : folders)
        for (const fs::directory_entry& entry : fs::directory_iterator(root / folder)) files.push_back(entry.path());
    return files;
}

std::vector<fs::path> shipped() {
    return presets_in({"presets/effects", "presets/learn", "presets/new", "presets/noise"});
}

TEST(Shipped, PresetsAreCanonicalAndDescribed) {
    EXPECT_GE(presets_in({"presets/effects"}).size(), 20u);
    for (const fs::path& file : shipped()) {
        const Preset preset = read_preset_file(file);
        EXPECT_EQ(describe(preset.problems, file.string()), "");
        EXPECT_EQ(write_preset(preset.desc), read_text(file)) << file;
        EXPECT_FALSE(preset.desc.name.empty() || preset.desc.description.empty()) << file;
    }
}

TEST(Shipped, EffectsHaveParticlesAtTheirPosterTime) {
    for (const fs::path& file : presets_in({"presets/effects", "presets/learn"}))
        EXPECT_GT(played(read_text(file), read_preset_file(file).desc.preview.poster_time).stats().alive, 0u) << file;
}

TEST(Generated, FilesAreUpToDate) {
    EXPECT_EQ(read_text(root / "presets/preset.schema.json"), preset_schema()) << "run ./dev generate";
    EXPECT_EQ(read_text(root / "docs/presets.md"), run_hibana({"reference"}).out) << "run ./dev generate";
}

RunResult check_against_schema(const std::vector<fs::path>& files) {
    // Debian's own Python, which has the validator; this also checks the schema against its own.
    std::vector<std::string> command{"/usr/bin/python3", "-m", "jsonschema",
                                     (root / "presets/preset.schema.json").string()};
    for (const fs::path& file : files) command.insert(command.end(), {"-i", file.string()});
    return run_program(command);
}

TEST(Schema, ARealValidatorAcceptsEveryPresetAndRefusesMistakes) {
    for (const std::vector<fs::path>& files : {shipped(), presets_in({"tests/frozen/format1"})}) {
        const RunResult result = check_against_schema(files);
        EXPECT_EQ(result.status, 0) << result;
    }
    const TempFolder folder;
    const RunResult result = check_against_schema({folder.write(
        "bad.json",
        emitter_text(
            R"("raet": 1, "rate": -7, "blend": "add", "color": "#12", "shape": {"radius": "wide"}, "size_over_life": [[3, 0]])"))});
    EXPECT_EQ(result.status, 1);
    for (const char* blamed : {"raet", "-7", "'add'", "#12", "wide", "[3, 0]"})
        EXPECT_NE(result.err.find(blamed), std::string::npos) << blamed;
}

TEST(Scenery, AndAllUnderItIsLeftOutOfAGameButKeepsItsName) {
    const TempFolder folder;
    const std::string json = preset_text(R"("emitters": [
        {"name": "fire", "rate": 10, "sub_emitters": [{"emitter": "stones", "on": "birth"}]},
        {"name": "stones", "scenery": true, "rate": 10, "texture": "missing.png"},
        {"name": "moss", "parent": "stones", "rate": 10}])");
    folder.write("camp.json", json);
    Effect placing;
    ASSERT_EQ(placing.load_file(folder.write("top.json", emitter_text(R"("preset": "camp.json")")).c_str()), HIBANA_OK);
    for (const Effect& effect : {load(json), std::move(placing)}) {
        Instance instance(effect);
        play(instance, 1);
        EXPECT_EQ(instance.stats().born, 10u);
    }
    EXPECT_EQ(played(json, 1).set_visible("moss", false), HIBANA_OK);
    EXPECT_THAT(run_hibana({"validate", folder / "camp.json"}).err, ::testing::HasSubstr("missing.png"));
}

} // namespace
} // namespace hibana::testing
