// The layer list and the plane's views, in the real window.
#include "core/preset/preset.hpp"
#include "tests/app/editor/window/driver.hpp"

#include <gtest/gtest.h>

namespace hibana::testing {
namespace {

TEST(Layers, AreAddedReorderedMutedAndShownAlone) {
    const TempFolder folder;
    const Display display;
    const EffectDesc effect{
        .fields = {{.name = "stack",
                    .type = NoiseType::layers,
                    .layers = {{.field = "rock"}, {.field = "bands", .blend = LayerBlend::multiply}}},
                   {.name = "rock", .octaves = 3},
                   {.name = "bands", .type = NoiseType::stripes}}};
    Driver editor(display, folder / "", {folder.write("stack.json", write_preset(effect))});
    const auto layers = [&] { return editor.effect().fields.at(0).layers; };
    const std::string list = "fields.stack.layers";
    const Image both = editor.picture("plane.canvas");

    editor.click(list + ".1.solo");
    EXPECT_NE(editor.picture("plane.canvas"), both);
    EXPECT_EQ(editor.effect().fields, effect.fields) << "solo changes only the view";
    editor.click(list + ".1.solo");
    editor.click(list + ".1.mute");
    EXPECT_FALSE(layers().at(1).enabled);

    editor.drag(list + ".0.row", {0, 70});
    EXPECT_EQ(layers().at(0).field, "bands");
    editor.choose(list + ".add", "new.cracks");
    EXPECT_EQ(layers().at(2).field, "cracks");
    editor.enter(list + ".2.amount", "0.25");
    EXPECT_EQ(layers().at(2).amount, 0.25f);

    const Image colored = editor.picture("plane.canvas");
    editor.choose("plane.view", "view.normal");
    EXPECT_NE(editor.picture("plane.canvas"), colored);

    editor.click("plane.pin");
    editor.move({5, 400}); // away from the plane's tooltips and readout
    const Image normals = editor.picture("plane.canvas");
    editor.double_click(list + ".1.row");
    EXPECT_TRUE(editor.has("fields.rock.octaves"));
    EXPECT_EQ(editor.picture("plane.canvas"), normals) << "the pinned stack stays in view";
}

} // namespace
} // namespace hibana::testing
