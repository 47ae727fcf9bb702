// Choosing images and meshes in the inspector.
#include "tests/app/editor/window/fixture.hpp"

#include "app/common/output_file.hpp"

namespace hibana::testing {
namespace {

TEST_F(OpenEditor, ConvertsAChosenTgaAndFitsTheAspectToItsFrame) {
    const std::string header("\0\0\2\0\0\0\0\0\0\0\0\0\x0c\0\2\0\x20\x28", 18); // 12 by 2 pixels
    write_file(home / "strip.tga", header + std::string(96, '\xff'));
    editor->choose("emitters.flame.texture", "texture.file");
    editor->double_click("entry.strip.tga");
    EXPECT_EQ(flame().texture, "strip.png");
    EXPECT_EQ(flame().aspect, 6);

    if (!editor->has("emitters.flame.flipbook.heading")) editor->click("emitters.flame.Material");
    editor->click("emitters.flame.flipbook.heading");
    editor->enter("emitters.flame.flipbook.columns", "4");
    EXPECT_EQ(flame().aspect, 1.5f);
    editor->key("ctrl+z");
    EXPECT_EQ(flame().aspect, 6);
}

TEST_F(OpenEditor, ChoosesAMeshFollowsItOnDiskAndBakesIt) {
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv -1 0 0\n";
    write_file(home / "plate.obj", corners + "f 1 2 3\n");
    editor->choose("emitters.flame.draw", "choice.mesh");
    editor->choose("emitters.flame.mesh", "mesh.builtin:shard");
    EXPECT_EQ(flame().mesh, "builtin:shard");
    editor->choose("emitters.flame.mesh", "mesh.file");
    editor->double_click("entry.plate.obj");
    EXPECT_EQ(flame().mesh, "plate.obj");

    const Image before = editor->picture("scene.canvas");
    write_file(home / "plate.obj", corners + "f 1 2 3\nf 1 3 4\n");
    editor->wait_until("the mesh had changed", [&] { return editor->picture("scene.canvas") != before; });
    write_file(home / "plate.obj", corners);
    editor->wait_for_text("problem", "keeps the mesh");

    write_file(home / "plate.obj", corners + "f 1 2 3\n");
    editor->key("ctrl+e");
    editor->click("export.frames.set");
    editor->enter("export.frames", "2");
    editor->wait_for_text("export.preview.note", "2 frames");
}

} // namespace
} // namespace hibana::testing
