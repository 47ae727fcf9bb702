#include "tests/app/editor/window/fixture.hpp"

#include "app/common/output_file.hpp"
#include "app/editor/shell/file_actions.hpp"

#include <gmock/gmock.h>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

std::string preset_with_rate(float rate) {
    EffectDesc effect = sample_effect();
    effect.emitters[0].rate = rate;
    return write_preset(effect);
}

Image plain_image(uint8_t level) {
    Image image(4, 4);
    std::fill(image.rgba.begin(), image.rgba.end(), level);
    return image;
}

TEST_F(OpenEditor, FollowsItsFileOnDisk) {
    write_file(file, preset_with_rate(50));
    editor->wait_for_text("notice", "Reloaded");
    EXPECT_EQ(flame().rate, 50);

    write_file(file, "{\n\n  broken");
    editor->wait_for_text("problem", "fire.json:3");
    EXPECT_EQ(flame().rate, 50);
    EXPECT_GT(editor->number("alive"), 0);

    editor->enter("emitters.flame.rate", "60");
    write_file(file, preset_with_rate(70));
    editor->wait_for_text("prompt", "changed on disk");
    EXPECT_EQ(editor->text("problem"), "");
    EXPECT_EQ(flame().rate, 60);
    editor->click("answer.Reload");
    EXPECT_EQ(flame().rate, 70);
    editor->key("ctrl+z");
    EXPECT_EQ(flame().rate, 60);
}

TEST_F(OpenEditor, FollowsATextureOnDiskAndKeepsItThroughSaveAs) {
    write_png(home / "spark.png", plain_image(255));
    editor->choose("emitters.flame.texture", "texture.file");
    editor->double_click("entry.spark.png");
    EXPECT_EQ(flame().texture, "spark.png");

    const Image bright = editor->picture("scene.canvas");
    write_png(home / "spark.png", plain_image(60));
    editor->wait_until("the texture had changed", [&] { return editor->picture("scene.canvas") != bright; });
    write_file(home / "spark.png", "not a picture");
    editor->wait_for_text("problem", "keeps the image");
    write_png(home / "spark.png", plain_image(255));
    editor->wait_until("the problem had gone", [&] { return editor->text("problem").empty(); });

    editor->key("ctrl+shift+s");
    editor->type("../moved");
    editor->key("Return");
    EXPECT_EQ(read_preset_file(folder / "moved.json").desc.emitters.at(0).texture, "тест 日本 %25/spark.png");
    EXPECT_TRUE(editor->picture("scene.canvas") == bright);
}

bool has_recovery_copy(const fs::path& home) {
    std::error_code ignored;
    const fs::directory_iterator copies(home / ".config/hibana/recovery", ignored);
    return std::any_of(begin(copies), end(copies), [](const fs::path& copy) { return copy.extension() == ".json"; });
}

TEST_F(OpenEditor, WorkIsRecoveredAfterAKill) {
    editor->enter("emitters.flame.rate", "77");
    editor->wait_until("the edit was autosaved", [&] { return has_recovery_copy(home); });
    start();
    EXPECT_EQ(read_text(file), write_preset(sample_effect()));
    EXPECT_THAT(editor->text("prompt"), HasSubstr("Recover"));
    editor->click("answer.Recover");
    EXPECT_EQ(flame().rate, 77);
    EXPECT_EQ(editor->text("title"), "• fire.json");

    editor->key("ctrl+q");
    editor->click("answer.Cancel");
    editor->key("ctrl+q");
    editor->send_without_waiting({"key", "Return"});
    EXPECT_EQ(editor->process().wait().status, 0);
    EXPECT_EQ(read_text(file), preset_with_rate(77));
    start();
    EXPECT_EQ(editor->text("prompt"), "");
}

TEST_F(OpenEditor, RecoveredWorkAsksAboutAFileThatChangedMeanwhile) {
    editor->enter("emitters.flame.rate", "77");
    editor->wait_until("the edit was autosaved", [&] { return has_recovery_copy(home); });
    editor.reset();
    write_file(file, preset_with_rate(33));
    start();
    editor->click("answer.Recover");
    editor->wait_for_text("prompt", "changed on disk");
    EXPECT_EQ(flame().rate, 77);
    editor->click("answer.Reload");
    EXPECT_EQ(flame().rate, 33);
}

TEST_F(OpenEditor, AsksBeforeSavingOverCommentsAndSaysWhenSavingFails) {
    const std::string commented = "// the art director's notes\n" + preset_with_rate(50);
    write_file(file, commented);
    editor->wait_for_text("notice", "Reloaded");
    editor->enter("emitters.flame.rate", "60");
    editor->key("ctrl+s");
    EXPECT_THAT(editor->text("prompt"), HasSubstr("comments"));

    editor->click("answer.Save as…");
    editor->type("fire.json/inside.json");
    editor->key("Return");
    EXPECT_THAT(editor->text("prompt"), HasSubstr("Not saved"));
    editor->key("Escape");
    EXPECT_EQ(editor->text("title"), "• fire.json");
    EXPECT_EQ(read_text(file), commented);

    editor->key("ctrl+s");
    editor->click("answer.Save anyway");
    EXPECT_EQ(read_text(file), preset_with_rate(60));
}

TEST_F(OpenEditor, OpensThroughTheDesktopsDialogAndKeepsItsEffectWhenThatFails) {
    const auto desktop_answers = [&](const std::string& name) {
        fs::permissions(folder.write(home / "zenity", "#!/bin/sh\necho \"$HOME/" + name + "\"\n"),
                        fs::perms::owner_all);
        editor->key("ctrl+o");
    };
    folder.write(home / "bad.json", R"({"format": "hibana", "version": 1, "emiters": []})");
    desktop_answers("bad.json");
    editor->wait_for_text("prompt", "did you mean");
    editor->click("answer.OK");
    EXPECT_EQ(editor->effect(), sample_effect());

    folder.write(home / "good.json", preset_with_rate(5));
    desktop_answers("good.json");
    editor->wait_for_text("title", "good.json");
    editor->choose("menu.File", "command.open_recent");
    editor->click("recent." + utf8_of(file));
    EXPECT_EQ(editor->text("title"), "fire.json");
}

// xdotool cannot drag a file from another program, so this starts where the window hands the file over.
TEST(DroppedFiles, SetATextureOrOpenOrImport) {
    const TempFolder folder;
    Workspace workspace({}, {});
    FileActions files(workspace);
    files.take_dropped(folder.write("fire.json", write_preset(sample_effect())));
    EXPECT_EQ(workspace.document.desc(), sample_effect());
    files.take_dropped(folder / "art" / "Spark.PNG");
    workspace.commit();
    EXPECT_EQ(workspace.document.desc().emitters.at(0).texture, "art/Spark.PNG");

    files.take_dropped(folder.write("old.pex", R"(<particleEmitterConfig><maxParticles value="123"/>
        <particleLifeSpan value="1"/><startParticleSize value="20"/></particleEmitterConfig>)"));
    ASSERT_EQ(workspace.messages.prompts.at(0).answers.at(1).label, "Don't save");
    Prompt(workspace.messages.prompts[0]).answers[1].act();
    EXPECT_EQ(workspace.document.desc().emitters.at(0).capacity, 123);
    EXPECT_TRUE(workspace.document.file().empty()) << "saving must not replace the other tool's file";
}

} // namespace
} // namespace hibana::testing
