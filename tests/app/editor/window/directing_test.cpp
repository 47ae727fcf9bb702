// Hierarchies, keyframes and edits of several emitters, by mouse and keyboard.
#include "tests/app/editor/window/fixture.hpp"

#include "core/api/effect_builder.hpp"

#include <gmock/gmock.h>

namespace hibana::testing {
namespace {

using ::testing::HasSubstr;

// On a track, at this time of a timeline that shows five seconds.
Point on_track(const Driver& editor, const std::string& track, float seconds) {
    return {editor.control("timeline.scale").at(seconds / 5, 0).x, editor.control("track." + track).centre().y};
}

TEST_F(OpenEditor, TheTimelineShowsTheWholeTrackOfAnEmitterChosenInTheOutline) {
    for (int copies = 0; copies < 8; ++copies) editor->key("ctrl+d");
    const EffectDesc effect = editor->effect();
    ASSERT_EQ(effect.emitters.size(), 10u);
    for (const EmitterDesc& emitter : effect.emitters) {
        editor->click("outline.emitters." + emitter.name);
        const Control rows = editor->control("timeline.rows"), track = editor->control("track." + emitter.name);
        EXPECT_GE(track.at(0, 0).y, rows.at(0, 0).y) << emitter.name;
        EXPECT_LE(track.at(0, 1).y, rows.at(0, 1).y) << emitter.name;
    }
    EXPECT_FALSE(editor->control("track.flame").in_view) << "the tracks must not all fit";
}

TEST_F(OpenEditor, SeveralEmittersAreEditedTogether) {
    editor->click_with("ctrl", "outline.emitters.puff");
    editor->enter("emitters.puff.speed", "*3");
    EXPECT_EQ(flame().speed, Range(3, 6));
    EXPECT_EQ(editor->effect().emitters[1].speed, Range(1.5f));
    editor->enter("emitters.puff.rate", "0");
    EXPECT_EQ(flame().rate, 0) << "though that is what the shown emitter had already";
    editor->choose("emitters.puff.texture", "texture.builtin:star");
    EXPECT_EQ(flame().texture, "builtin:star");
    editor->drag("gizmo.position.x", {40, 0});
    EXPECT_GT(flame().position.x, 0.1);
    EXPECT_EQ(flame().position, editor->effect().emitters[1].position);

    editor->key("ctrl+shift+g");
    editor->key("e");
    editor->drag("gizmo.rotation.z", {-20, -20});
    EXPECT_GT(editor->effect().emitters.at(0).transform.rotation.z, 15);
    editor->key("r");
    editor->drag("gizmo.scale", {50, 0});
    EXPECT_EQ(editor->effect().emitters[0].transform.scale, glm::vec3(2));
    editor->drag("outline.emitters.puff", {0, -24});
    EXPECT_EQ(editor->effect().emitters.at(1).parent, "group");
    EXPECT_EQ(editor->effect().emitters.at(2).parent, "flame");
}

TEST_F(OpenEditor, ValuesAreCopiedSummedAndFound) {
    editor->enter("emitters.flame.rate", "1.6*3");
    EXPECT_EQ(flame().rate, 4.8f);
    editor->enter("emitters.flame.rate", "lots");
    EXPECT_THAT(editor->text("notice"), HasSubstr("lots"));

    const auto from_menu = [&](const std::string& row, const char* item) {
        editor->click(row + ".label", 3);
        editor->click(item);
    };
    from_menu("emitters.flame.lifetime", "value.copy");
    from_menu("emitters.flame.rate", "value.paste");
    EXPECT_THAT(editor->text("notice"), HasSubstr("Not pasted"));
    EXPECT_EQ(flame().rate, 4.8f);
    from_menu("emitters.flame.speed", "value.paste");
    EXPECT_EQ(flame().speed, flame().lifetime);

    editor->key("ctrl+f");
    editor->type("orbit");
    EXPECT_TRUE(editor->has("emitters.flame.orbit.speed")) << "which has no effect without a radius";
}

TEST_F(OpenEditor, TypingTheTimeThatIsShownRoundedGoesExactlyThere) {
    editor->pause_at("0.198");
    editor->pause_at("0.2");
    EXPECT_EQ(editor->number("time"), 0.2);
}

TEST_F(OpenEditor, KeysAreSetDraggedAndShaped) {
    const auto keys = [&] { return flame().animation.at(0).keys; };
    editor->click("emitters.flame.rate.key");
    editor->pause_at("1");
    editor->enter("emitters.flame.rate", "20");
    EXPECT_EQ(keys(), (Keyframes{{1, 1, {20}}, {2, 1, {200}}}));

    editor->drag_at(on_track(*editor, "flame.rate", 0.5f), on_track(*editor, "flame.rate", 2.5f));
    editor->drag_at(on_track(*editor, "flame.rate", 2), on_track(*editor, "flame.rate", 2.52f));
    EXPECT_EQ(keys(), (Keyframes{{1.5f, 1, {20}}, {2.5f, 1, {200}}})) << "both were in the box, and they snap";
    editor->choose("timeline.ease", "ease.smooth");
    EXPECT_EQ(keys()[0].ease.type, EaseType::smooth);

    editor->key("c");
    editor->click_at(editor->control("curve.canvas").at(0.9f, 0.5f));
    editor->drag("key.flame.rate.0", {0, -40});
    EXPECT_GT(keys()[0].value[0], 40);
    EXPECT_EQ(keys()[0].time, 1.5f);
    editor->drag("curve.handle.0", {0, -30});
    EXPECT_EQ(keys()[0].ease.type, EaseType::bezier);
    editor->key("Delete");
    EXPECT_EQ(keys().size(), 1u);

    editor->wheel(editor->control("timeline.scale").at(0.5f, 0.5f), -3);
    EXPECT_NEAR(editor->number("timeline.to") - editor->number("timeline.from"), 5 * 0.8 * 0.8 * 0.8, 1e-6);
    EXPECT_NEAR(editor->number("timeline.from"), 1.22, 0.02);
}

TEST_F(OpenEditor, PanesFoldAndAPresetIsPlaced) {
    const Control before = editor->control("scene.canvas");
    editor->choose("fold.plane", "fold.waves");
    EXPECT_LT(editor->control("scene.canvas").left, before.left - 200);
    editor->choose("unfold.plane", "unfold.waves");
    EXPECT_EQ(editor->control("scene.canvas").left, before.left);

    const double alive = editor->number("alive");
    folder.write(home / "part.json", sample_preset);
    editor->choose("add.emitter", "starter.preset");
    editor->double_click("entry.part.json");
    EXPECT_EQ(editor->effect().emitters.at(2).preset, "part.json");
    EXPECT_NEAR(editor->number("alive"), 2 * alive, 0.2 * alive);
}

TEST(SlowPreset, ShowsProgressAndCanBeClosed) {
    const TempFolder home;
    const Display display;
    Driver editor(display, home.path(), {home.write("fire.json", sample_preset)});
    EffectDesc slow = sample_effect();
    slow.emitters.clear();
    // Sixty million moments to prewarm, as no two bursts of an emitter are due together.
    for (int i = 0; i < 64; ++i) {
        EmitterDesc emitter{.name = "slow" + std::to_string(i), .capacity = 1, .prewarm = 600};
        for (int k = 0; k < 16; ++k)
            emitter.bursts.push_back({.time = static_cast<float>(k) / 2000, .cycles = 0, .interval = 0.01f});
        slow.emitters.push_back(emitter);
    }
    home.write("next.json", write_preset(slow));
    std::filesystem::rename(home / "next.json", home / "fire.json");
    editor.wait_for_text("activity", "Prewarming");
    editor.click("menu.File");
    EXPECT_THAT(editor.text("activity"), HasSubstr("Prewarming"));
    editor.send_without_waiting({"key", "Escape", "ctrl+q"});
    EXPECT_EQ(editor.process().wait().status, 0);
}

// As docs/tutorial.md describes it.
class Spell : public ::testing::Test {
protected:
    void gather() {
        editor.click("invite.emitter");
        editor.pause_at("0");
        editor.click("emitters.glow.rate.key");
        editor.pause_at("1.5");
        editor.enter("emitters.glow.rate", "400");
        editor.click("emitters.glow.Timing");
        editor.enter("emitters.glow.duration", "1.5");
        editor.choose("emitters.glow.shape.type", "choice.sphere");
        editor.click("emitters.glow.speed.random");
        editor.enter("emitters.glow.speed", "-1");
        editor.choose("emitters.glow.aim", "choice.outward");
    }

    void release() {
        editor.choose("add.emitter", "starter.burst");
        editor.choose("emitters.burst.bursts.0.remove", "emitters.burst.position.reset");
        editor.choose("add.emitter", "starter.glow");
        const std::string bolt = "emitters.glow_2.";
        editor.choose(bolt + "rate.reset", bolt + "bursts.add");
        editor.enter(bolt + "bursts.0.count", "1");
        editor.drag_at(on_track(editor, "glow_2", 0.5f), on_track(editor, "glow_2", 2));
        editor.choose(bolt + "Forces", bolt + "orbit.heading");
        editor.enter(bolt + "orbit.radius", "0.4");
        editor.enter(bolt + "orbit.speed", "3*360");
        editor.choose(bolt + "Collisions and children", bolt + "sub_emitters.add");
        editor.choose(bolt + "sub_emitters.0.emitter", "choice.burst");
        editor.enter(bolt + "sub_emitters.0.count", "200");

        editor.click("outline.emitters.glow_2", 3);
        editor.choose("row.add_child", "starter.glow");
        editor.click("emitters.glow_3.inherit.heading");
        editor.choose("emitters.glow_3.inherit.position", "choice.birth");
        editor.click("emitters.glow_3.speed.reset");
    }

    TempFolder home;
    Display display;
    Driver editor{display, home.path(), {home.write("start.json", write_preset({}))}};
};

TEST_F(Spell, IsBuiltAndThenRetunedInFourActions) {
    gather();
    release();
    const BuiltEffect first = build_effect(editor.effect());
    editor.click("outline.effect");
    editor.enter("hue_shift", "-100");
    editor.enter("scale", "3");
    editor.enter("time_scale", "2");
    const BuiltEffect second = build_effect(editor.effect());

    Instance plain(first.effect), retuned(second.effect);
    plain.seek(1.45);
    EXPECT_NEAR(plain.stats("glow").born, 60 * 1.45 + 340 / 1.5 * 1.45 * 1.45 / 2, 2);
    EXPECT_EQ(plain.stats("glow_2").born, 0u);
    plain.seek(3.2);
    EXPECT_EQ(plain.stats("glow_2").alive, 0u);
    EXPECT_GT(plain.stats("glow_3").alive, 20u) << "the trail lingers";
    EXPECT_EQ(plain.stats("burst").born, 200u);
    retuned.seek(1.6);
    EXPECT_EQ(retuned.stats().alive, plain.stats().alive);
    EXPECT_NEAR(retuned.bounds().max.y, 3 * plain.bounds().max.y, 0.01);
    EXPECT_EQ(editor.effect().hue_shift, -100);
}

} // namespace
} // namespace hibana::testing
