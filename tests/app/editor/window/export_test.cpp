#include "tests/app/editor/window/fixture.hpp"

#include <gmock/gmock.h>

namespace hibana::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(OpenEditor, ExportsTheSheetThatTheCommandWrites) {
    editor->key("ctrl+e");
    editor->click("export.frames.set");
    editor->enter("export.frames", "4");
    editor->wait_for_text("export.preview.note", "4 frames");
    const Image first = editor->picture("export.preview");
    editor->wait_until("the preview had played on", [&] { return editor->picture("export.preview") != first; });

    editor->click("export.run");
    editor->click("file.accept");
    editor->wait_for_text("export.outcome", "Exported fire_sheet.png");
    ASSERT_EQ(run_hibana({"bake", file, "--loop", "--frames", "4", "-o", folder / "fire_sheet.png"}).status, 0);
    EXPECT_TRUE(read_text(home / "fire_sheet.png") == read_text(folder / "fire_sheet.png"));
    EXPECT_EQ(read_text(home / "fire_sheet.json"), read_text(folder / "fire_sheet.json"));
}

TEST_F(OpenEditor, AnExportStartsFromTheScreenAndIsSavedWithThePreset) {
    const Control scene = editor->control("scene.canvas");
    editor->drag_at(scene.at(0.1f, 0.1f), scene.at(0.3f, 0.3f));
    editor->key("l");
    editor->drag_at(editor->control("timeline.loop_end").centre(), editor->control("timeline.scale").at(0.1f, 0.5f));
    editor->key("ctrl+e");
    editor->enter("export.frame_rate", "6");
    editor->choose("export.run", "file.accept");
    editor->wait_for_text("export.outcome", "Exported fire_sheet.png");
    editor->key("ctrl+s");

    const FramesExportDesc saved = read_preset_file(file).desc.exports.frames;
    EXPECT_NEAR(saved.duration, 0.5, 0.02);
    EXPECT_GT(saved.camera.position.y, 2);
    ASSERT_EQ(run_hibana({"export", file, "-o", folder / "fire_sheet.png"}).status, 0);
    EXPECT_TRUE(read_text(home / "fire_sheet.png") == read_text(folder / "fire_sheet.png"));

    editor->key("ctrl+n");
    editor->key("Return");
    EXPECT_EQ(editor->text("export.outcome"), "") << "that was another document's";
}

TEST_F(OpenEditor, RefusesAnImpossibleExportAndCancelsALongOne) {
    editor->key("ctrl+e");
    editor->click("export.kind.noise");
    editor->click("export.run");
    editor->click("file.accept");
    editor->wait_for_text("export.outcome", "Exported fire_swirl.png");
    const std::string before = read_text(home / "fire_swirl.png");
    EXPECT_EQ(decode_image(before).width, 512u);

    editor->enter("export.size.x", "65536");
    editor->enter("export.size.y", "65536");
    editor->wait_for_text("export.preview.state", "refused");
    EXPECT_THAT(editor->text("export.preview.note"), HasSubstr("limit"));

    editor->enter("export.size.y", "16384");
    editor->wait_for_text("export.preview.state", "ready");
    editor->click("export.again");
    editor->click("export.cancel");
    editor->wait_for_text("export.outcome", "Cancelled");
    EXPECT_TRUE(read_text(home / "fire_swirl.png") == before);
}

} // namespace
} // namespace hibana::testing
