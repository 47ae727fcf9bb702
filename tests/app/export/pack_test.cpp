#include "app/common/image.hpp"
#include "app/export/pack.hpp"
#include "tests/app/export/fixture.hpp"

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;

class Pack : public ExportTest {
protected:
    Pack() {
        Image image(2, 2);
        image.rgba = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 128};
        temp.write(folder / "art/spark.png", encode_png(image));
        desc.emitters = {with_drawing({.name = "a", .rate = 20, .speed = 1, .size = 1}, {.texture = "art/spark.png"}),
                         {.name = "b"}};
        desc.emitters[0].trail = {.duration = 0.5f, .texture = "art\\spark.png"};
    }

    std::string rebased(const std::string& texture, const fs::path& from, const fs::path& to) {
        desc.emitters[0].texture = texture;
        return rebase_assets(desc, from, to).emitters[0].texture;
    }
};

TEST_F(Pack, APackedPresetLooksTheSameWithItsImagesGone) {
    ASSERT_EQ(run("render", {"--time", "1", "--size", "48x48", "-o", "../before.png"}).status, 0);
    const RunResult result = run("pack", {"-o", "../packed.json"});
    ASSERT_EQ(result.status, 0) << result;
    fs::remove_all(folder);

    Effect effect;
    EXPECT_EQ(effect.load_memory(read_text(temp / "packed.json")), HIBANA_OK) << effect.error();
    ASSERT_EQ(
        run_hibana({"render", temp / "packed.json", "--time", "1", "--size", "48x48", "-o", temp / "after.png"}).status,
        0);
    EXPECT_TRUE(read_text(temp / "after.png") == read_text(temp / "before.png"));

    const EffectDesc packed = read_preset_file(temp / "packed.json").desc;
    EXPECT_THAT(packed.emitters[0].trail.texture, ::testing::StartsWith("data:image/png;base64,"));
    EXPECT_EQ(packed.emitters[1], desc.emitters[1]);
    EXPECT_EQ(embed_assets(packed, "nowhere"), packed);
}

TEST_F(Pack, PlacedPresetsComeAlongWithTheirFilesAndAreNeverOverwritten) {
    temp.write(folder / "inner.json", write_preset(desc));
    desc.emitters = {{.name = "middle", .group = true, .preset = "../inner.json"}};
    temp.write(folder / "parts/middle.json", write_preset(desc));
    desc.emitters[0].preset = "parts/middle.json";
    EXPECT_EQ(rebase_assets(desc, folder, folder / "art").emitters[0].preset, "../parts/middle.json");
    for (const char* input : {"parts/middle.json", "inner.json", "art/spark.png"})
        EXPECT_EQ(run("pack", {"-o", input}).status, 1) << input;

    const RunResult before = run("simulate", {"--time", "1"});
    ASSERT_THAT(before.out, HasSubstr("middle/middle/a")) << before;
    ASSERT_EQ(run("pack", {"-o", "../packed.json"}).status, 0);
    fs::remove_all(folder);
    EXPECT_EQ(run_hibana({"simulate", temp / "packed.json", "--time", "1"}).out, before.out);
}

TEST_F(Pack, ABadImageIsNamedAndTheOldFileStays) {
    temp.write(folder / "out.json", "old");
    temp.write(folder / "art/spark.png", "not a picture");
    EXPECT_THAT([&] { export_pack(desc, folder / "out.json", {.folder = folder}); },
                ThrowsMessage<InputError>(HasSubstr("not a PNG or JPEG")));
    fs::remove(folder / "art/spark.png");
    const RunResult result = run("pack", {"-o", "out.json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, ::testing::ContainsRegex("preset.json:[0-9]+:[0-9]+: emitters.a.texture: .*spark.png"));
    EXPECT_EQ(read_text(folder / "out.json"), "old");
}

TEST_F(Pack, APresetTooLargeToLoadIsNotWritten) {
    BuildOptions options{.folder = folder};
    options.limits.preset_bytes = 300;
    EXPECT_THAT([&] { export_pack(desc, folder / "out.json", options); },
                ThrowsMessage<InputError>(HasSubstr("the limit is 300")));
    EXPECT_FALSE(fs::exists(folder / "out.json"));
}

TEST_F(Pack, RebasedPathsNameTheSameFiles) {
    EXPECT_EQ(rebased("art/spark.png", folder, folder / "deep/er"), "../../art/spark.png");
    EXPECT_EQ(rebased("art\\spark.png", folder, folder / "art/"), "spark.png");
    EXPECT_EQ(rebased("./art/spark.png", folder, folder / "."), "./art/spark.png");
    EXPECT_EQ(rebased(folder / "art/spark.png", "", temp.path()), "тест 日本 %25/art/spark.png");
    EXPECT_EQ(rebased("gone.png", "", "sub"), "../gone.png");
    EXPECT_EQ(rebased("art/field:a.png", folder, folder / "art"), "./field:a.png");
    for (const char* other : {"builtin:glow", "field:smoke", "data:image/png;base64,AAAA"})
        EXPECT_EQ(rebased(other, folder, temp.path()), other);
    EXPECT_EQ(rebase_assets(desc, folder, folder / "art").emitters[0].trail.texture, "spark.png");
}

TEST_F(Pack, RebasingCopesWithLinkedFolders) {
    fs::create_directories(temp / "far/away");
    fs::create_directory_symlink(temp / "far/away", folder / "linked");
    EXPECT_TRUE(fs::exists(folder / "linked" / rebased("art/spark.png", folder, folder / "linked")));
    EXPECT_EQ(rebased("linked/a.png", folder, folder / "art"), "../linked/a.png");
}

} // namespace
} // namespace hibana::testing
