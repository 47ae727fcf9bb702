#include "tests/app/editor/window/fixture.hpp"

#include "core/api/effect_builder.hpp"
#include "core/noise/noise_wave.hpp"

#include <gmock/gmock.h>

namespace hibana::testing {
namespace {

using ::testing::HasSubstr;

std::string hash_of_playing(const EffectDesc& effect, double time) {
    const BuiltEffect built = build_effect(effect);
    Instance instance(built.effect);
    instance.seek(time);
    return std::to_string(instance.hash());
}

std::string emitter_names(const EffectDesc& effect) {
    std::string names;
    for (const EmitterDesc& emitter : effect.emitters) names += emitter.name + " ";
    return names;
}

TEST_F(OpenEditor, EditsShowInThePreviewsAndSurviveSavingAndReopening) {
    const Image old_plane = editor->picture("plane.canvas");
    const Image old_scene = editor->picture("scene.canvas");
    editor->drag("emitters.flame.rate", {40, 0});
    EXPECT_GT(flame().rate, 300);
    EXPECT_EQ(flame().rate, std::round(flame().rate)) << "a drag gives short numbers";
    EXPECT_FALSE(editor->picture("scene.canvas") == old_scene);
    EXPECT_TRUE(editor->picture("plane.canvas") == old_plane);

    editor->click("outline.fields.swirl");
    editor->enter("fields.swirl.octaves", "5");
    const Image new_plane = editor->picture("plane.canvas");
    EXPECT_FALSE(new_plane == old_plane);
    EXPECT_EQ(editor->text("title"), "• fire.json");

    const EffectDesc edited = editor->effect();
    const std::string particles = editor->text("hash");
    editor->key("ctrl+s");
    EXPECT_EQ(editor->text("title"), "fire.json");
    start();
    editor->pause_at("2");
    EXPECT_EQ(editor->effect(), edited);
    EXPECT_EQ(editor->text("hash"), particles);
    EXPECT_TRUE(editor->picture("plane.canvas") == new_plane);
}

TEST_F(OpenEditor, CurveKeysAreAddedDraggedAndRemovedOneUndoStepEach) {
    const std::string curve = "emitters.flame.size_over_life";
    editor->click(curve);
    editor->reveal(curve + ".shapes");
    const Control axes = editor->control(curve + ".axes");
    editor->drag_at(editor->control(curve + ".key.1").centre(), axes.at(0.3f, 0.2f));
    EXPECT_NEAR(flame().size_over_life.keys.at(1).at, 0.3, 0.015);
    EXPECT_NEAR(flame().size_over_life.keys.at(1).value, 0.8, 0.025);
    const Curve dragged = flame().size_over_life;

    editor->click_at(axes.at(0.75f, 0.9f));
    EXPECT_NEAR(flame().size_over_life.keys.at(2).value, 0.1, 0.025);
    editor->click(curve + ".key.0", 3);
    EXPECT_EQ(flame().size_over_life.keys.size(), 3u);

    editor->key("ctrl+z", 2);
    EXPECT_EQ(flame().size_over_life, dragged);
    editor->key("ctrl+z");
    EXPECT_EQ(editor->effect(), sample_effect());
    EXPECT_EQ(editor->text("title"), "fire.json");
    editor->key("ctrl+shift+z");
    EXPECT_EQ(flame().size_over_life, dragged);
}

TEST_F(OpenEditor, ScrubbingAndPausedEditsEqualPlaying) {
    const Control scale = editor->control("timeline.scale");
    editor->drag_at(scale.at(0.9f, 0.5f), scale.at(0.3f, 0.5f));
    const double moment = editor->number("time");
    EXPECT_NEAR(moment, 1.5, 0.02);
    EXPECT_EQ(editor->text("hash"), hash_of_playing(sample_effect(), moment));

    editor->enter("emitters.flame.spread", "60");
    EXPECT_EQ(editor->number("time"), moment);
    EXPECT_EQ(editor->text("hash"), hash_of_playing(editor->effect(), moment));
    editor->key("Left");
    EXPECT_NEAR(editor->number("time"), moment - 1.0 / 60, 1e-9);

    editor->drag_at({scale.at(0.2f, 0).x, editor->control("track.puff").centre().y}, {scale.at(0.6f, 0).x, 700});
    EXPECT_NEAR(editor->effect().emitters[1].bursts.at(0).time, 3, 0.05);
}

TEST_F(OpenEditor, DraggingWhilePlayingNeverBlanksTheView) {
    editor->key("space");
    for (const char* name : {"emitters.flame.rate", "emitters.flame.capacity"}) {
        const Point from = editor->reveal(name);
        editor->move(from);
        editor->press();
        for (int step = 1; step <= 3; ++step) {
            editor->move({from.x + 5 * step, from.y});
            EXPECT_GT(editor->number("alive"), 150) << name;
        }
        editor->release();
    }
    EXPECT_GT(flame().capacity, 1000);
}

TEST_F(OpenEditor, TheInspectorSearchesExplainsAndResets) {
    EXPECT_FALSE(editor->has("emitters.flame.shape.radius")) << "a point has no radius";
    editor->key("ctrl+f");
    editor->type("spread");
    editor->key("Return");
    EXPECT_FALSE(editor->has("emitters.flame.rate"));
    editor->move(editor->control("emitters.flame.spread.label").centre());
    editor->wait_for_text("tooltip", "stray");
    editor->click("emitters.flame.spread.reset");
    EXPECT_EQ(flame().spread, 0);

    editor->click("inspector.clear");
    editor->drag("emitters.flame.lifetime.high_end", {30, 0});
    EXPECT_EQ(flame().lifetime.min, 0.8f);
    EXPECT_GT(flame().lifetime.max, 2);
    editor->click("emitters.flame.rate");
    editor->type("33");
    editor->choose("outline.fields.swirl", "outline.emitters.flame");
    EXPECT_EQ(flame().rate, 33) << "a click elsewhere takes in what was being typed";
    editor->click("emitters.flame.lifetime.min");
    editor->type("0,5");
    editor->key("Tab");
    editor->type("7");
    editor->key("ctrl+s");
    EXPECT_EQ(read_preset_file(file).desc.emitters.at(0).lifetime, Range(0.5f, 7))
        << "saving takes in what is being typed";
}

TEST_F(OpenEditor, TheOutlineKeepsReferencesWhole) {
    editor->double_click("outline.fields.swirl");
    editor->type("100%s ##x");
    editor->key("Return");
    EXPECT_EQ(flame().turbulence.field, "100%s ##x");
    editor->key("Delete");
    EXPECT_THAT(editor->text("prompt"), HasSubstr("emitters.flame.turbulence.field"));
    editor->click("answer.Delete");
    EXPECT_TRUE(editor->effect().fields.empty());

    editor->click("outline.emitters.flame", 3);
    editor->click("row.duplicate");
    editor->drag("outline.emitters.puff", {0, -60});
    EXPECT_EQ(emitter_names(editor->effect()), "puff flame flame_2 ");

    const Image all = editor->picture("scene.canvas");
    editor->click("outline.emitters.puff.solo");
    const Image alone = editor->picture("scene.canvas");
    EXPECT_FALSE(alone == all);
    for (const char* name : {"puff.solo", "flame.hide", "flame_2.hide"})
        editor->click(std::string("outline.emitters.") + name);
    EXPECT_TRUE(editor->picture("scene.canvas") == alone);
}

TEST_F(OpenEditor, AnEmitterIsCopiedToAnotherWindow) {
    editor->key("ctrl+c");
    const TempFolder other_home;
    Driver other(display, other_home.path(), {other_home.write("empty.json", write_preset({}))});
    other.key("ctrl+v");
    EXPECT_EQ(other.effect().emitters, sample_effect().emitters);
    EXPECT_EQ(other.effect().fields, sample_effect().fields);
}

TEST_F(OpenEditor, HandlesInTheSceneAndOnTheWaveEdit) {
    editor->drag("gizmo.position.x", {40, 15});
    EXPECT_GT(flame().position.x, 0.1);
    EXPECT_EQ(flame().position.y, 0);
    editor->choose("emitters.flame.shape.type", "choice.sphere");
    editor->drag("gizmo.radius", {30, 0});
    EXPECT_LT(flame().shape.radius, 0.9);
    editor->click("emitters.flame.forces.add");
    editor->drag("gizmo.forces.0", {0, -30});
    EXPECT_GT(flame().forces.at(0).position.y, 1.6);

    editor->move(editor->control("waves.canvas").centre());
    const float handle_top = editor->control("wave.slope.1").top;
    editor->drag("wave.slope.1", {0, -40});
    editor->move(editor->control("waves.canvas").centre());
    EXPECT_LT(editor->control("wave.slope.1").top, handle_top - 8);
    EXPECT_GT(editor->effect().waves[0].slopes.at(1), NoiseWave(sample_effect().waves[0]).slope(1));

    const EffectDesc before_orbit = editor->effect();
    const Image view = editor->picture("scene.canvas");
    const Control scene = editor->control("scene.canvas");
    editor->drag_at(scene.at(0.1f, 0.1f), scene.at(0.3f, 0.2f));
    EXPECT_FALSE(editor->picture("scene.canvas") == view);
    EXPECT_EQ(editor->effect(), before_orbit) << "looking around is not an edit";
}

TEST_F(OpenEditor, EachViewShowsSomethingOfItsOwn) {
    const auto expect_change = [&](const char* pane, const char* control, const char* item = nullptr) {
        const Image before = editor->picture(pane);
        editor->click(control);
        if (item) editor->click(item);
        EXPECT_FALSE(editor->picture(pane) == before) << control;
    };
    expect_change("plane.canvas", "plane.octave", "octave.3");
    for (const char* control : {"plane.lattice", "plane.histogram", "plane.tiles", "plane.heights"})
        expect_change("plane.canvas", control);
    expect_change("waves.canvas", "waves.wavelets");
    expect_change("waves.canvas", "plane.slice");
    for (const char* control : {"scene.grid", "scene.turbulence", "scene.frame", "scene.overdraw", "scene.compare"})
        expect_change("scene.canvas", control);
    EXPECT_EQ(editor->effect(), sample_effect());
}

TEST_F(OpenEditor, AVariationOrAShippedPresetCanBePicked) {
    editor->move({2, 2}); // a thumbnail plays under the pointer, and the editor would never settle
    editor->key("ctrl+r");

    const Point first = editor->reveal("variation.0");
    editor->send({"mousemove", std::to_string(first.x), std::to_string(first.y), "click", "1", "mousemove", "2", "2"},
                 1);
    editor->key("Escape");
    EXPECT_NE(flame(), sample_effect().emitters[0]);
    editor->key("ctrl+z");
    EXPECT_EQ(editor->effect(), sample_effect());

    editor->key("ctrl+g");
    editor->click("category.Water");
    EXPECT_TRUE(editor->has("gallery.fountain"));
    EXPECT_FALSE(editor->has("gallery.campfire"));
    editor->click("gallery.search");
    editor->type("wood FIRE");
    EXPECT_FALSE(editor->has("gallery.fountain"));
    editor->click_at(editor->control("category.All").centre()); // the pointer is off the preview
    for (int change = 0; change < 4; ++change) {
        const Image earlier = editor->picture("gallery.campfire");
        editor->wait_until("the preview had moved", [&] { return editor->picture("gallery.campfire") != earlier; });
    }
    editor->click("gallery.campfire");
    EXPECT_THAT(editor->text("title"), HasSubstr("(untitled)"));
    editor->key("ctrl+s");
    EXPECT_EQ(editor->text("dialog"), "file") << "a shipped preset is never saved over unasked";
}

} // namespace
} // namespace hibana::testing
