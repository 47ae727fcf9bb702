// Follows docs/tutorial.md. With HIBANA_TUTORIAL_PICTURES naming a folder, it also takes
// that page's pictures.
#include "tests/app/editor/window/fixture.hpp"

#include "core/api/effect_builder.hpp"

namespace hibana::testing {
namespace {

class Tutorial : public ::testing::Test {
protected:
    EmitterDesc emitter(size_t index) const { return editor.effect().emitters.at(index); }

    // As a person would: watching the number, and correcting.
    void drag_to(const std::string& name, double wanted, const std::function<double()>& read) {
        const Point grip = editor.reveal(name);
        editor.move(grip);
        editor.press();
        int last_x = grip.x;
        double last_value = read();
        int x = grip.x + (wanted > last_value ? 12 : -12);
        for (int attempt = 0; attempt < 8 && x != last_x; ++attempt) {
            editor.move({x, grip.y});
            const double value = read();
            if (std::abs(value - wanted) <= 0.04 * wanted || value == last_value) break;
            const auto step = static_cast<int>(std::lround((wanted - value) * (x - last_x) / (value - last_value)));
            last_value = value;
            last_x = std::exchange(x, x + step);
        }
        editor.release();
        EXPECT_NEAR(read(), wanted, 0.12 * wanted) << name;
    }

    void take_picture(const std::string& name) {
        const char* folder = std::getenv("HIBANA_TUTORIAL_PICTURES");
        if (folder) write_png(std::filesystem::path(folder) / ("tutorial_" + name + ".png"), display.picture());
    }

    void start_flames() {
        editor.choose("menu.File", "command.new");
        editor.click("new.empty");
        editor.click("invite.emitter");
        editor.click("timeline.play");
        editor.click_at(editor.control("timeline.scale").at(0.7f, 0.5f));
        editor.choose("emitters.glow.shape.type", "choice.disc");
        drag_to("gizmo.radius", 0.35, [&] { return emitter(0).shape.radius; });
        drag_to("emitters.glow.spread", 6, [&] { return emitter(0).spread; });
    }

    void colour_flames() {
        drag_to("emitters.glow.size.max", 1.1, [&] { return emitter(0).size.max; });
        drag_to("emitters.glow.size.min", 0.8, [&] { return emitter(0).size.min; });
        editor.click("emitters.glow.size_over_life");
        editor.choose("emitters.glow.size_over_life.shapes", "shape.swell_and_shrink");
        editor.choose("emitters.glow.texture", "texture.builtin:flame");
        editor.click("emitters.glow.color_over_life");
        editor.choose("emitters.glow.color_over_life.schemes", "scheme.fire");
        editor.reveal("emitters.glow.size.min");
        take_picture("colour");
    }

    void add_turbulence() {
        editor.choose("emitters.glow.Forces", "emitters.glow.turbulence.heading");
        editor.choose("emitters.glow.turbulence.field", "choice.new");
        drag_to("emitters.glow.turbulence.strength", 0.25, [&] { return emitter(0).turbulence.strength; });
        editor.click("emitters.glow.Control");
        editor.click("emitters.glow.modulation.add");
        editor.click("emitters.glow.Depth and blending");
        drag_to("emitters.glow.soft_distance", 0.4, [&] { return emitter(0).soft_distance; });
    }

    void add_smoke_and_sparks() {
        editor.choose("add.emitter", "starter.smoke");
        editor.drag("outline.emitters.smoke", {0, -36});
        editor.choose("add.emitter", "starter.sparks");
        editor.click("emitters.sparks.turbulence.heading");
        editor.choose("emitters.sparks.turbulence.field", "choice.noise");
        editor.choose("scene.background", "background.ground");
        editor.choose("scene.background", "background.bloom");
        take_picture("done");
    }

    TempFolder home;
    Display display;
    Driver editor{display, home.path(), {home.write("start.json", write_preset({}))}};
};

TEST_F(Tutorial, BuildsACampfireByMouseAlone) {
    start_flames();
    colour_flames();
    add_turbulence();
    add_smoke_and_sparks();
    editor.choose("menu.File", "command.save");
    editor.click("file.accept");

    const Preset saved = read_preset_file(home / "effect.json");
    ASSERT_TRUE(saved.ok());
    EXPECT_EQ(saved.desc, editor.effect());
    EXPECT_EQ(emitter(0).name, "smoke");
    EXPECT_EQ(emitter(1).modulation.at(0).wave, "wave");
    const BuiltEffect built = build_effect(saved.desc);
    Instance instance(built.effect);
    instance.seek(3);
    for (const char* name : {"smoke", "glow", "sparks"}) EXPECT_GT(instance.stats(name).alive, 15u) << name;
}

TEST_F(Tutorial, TurnsTheSlashToFire) {
    editor.choose("menu.File", "command.new");
    editor.click("new.slash");
    editor.pause_at("0.2");
    editor.click("outline.emitters.blade");
    const std::string blade = "emitters.blade.";
    editor.click(blade + "second_texture.heading");
    editor.choose(blade + "second_texture.texture", "texture.new_field");
    editor.enter(blade + "second_texture.mask", "0.5");
    editor.enter(blade + "second_texture.tiling.x", "0.2");
    editor.enter(blade + "second_texture.tiling.y", "2");
    editor.click(blade + "texture_gradient");
    editor.choose(blade + "texture_gradient.schemes", "scheme.fire_glow");
    editor.click("outline.emitters.blade", 3);
    editor.choose("row.add_child", "starter.sparks");
    editor.enter("emitters.sparks.rate", "200");
    editor.click("emitters.sparks.inherit.heading");
    editor.choose("emitters.sparks.inherit.position", "choice.birth");
    take_picture("slash");

    EXPECT_EQ(emitter(1).second_texture.texture, "field:noise");
    const Image scene = editor.picture("scene.canvas");
    int fiery = 0;
    for (size_t i = 0; i < scene.rgba.size(); i += 4) fiery += scene.rgba[i] > 200 && scene.rgba[i + 2] < 100;
    EXPECT_GT(fiery, 3000);
    EXPECT_EQ(editor.number("alive"), 41);
}

TEST_F(Tutorial, LayersATextureThatTiles) {
    editor.choose("menu.File", "command.new");
    editor.click("new.texture");
    editor.click("outline.fields.texture");
    const std::string stack = "fields.texture.";
    editor.choose(stack + "layers.add", "new.cracks");
    editor.choose(stack + "layers.1.blend", "choice.subtract");
    editor.enter(stack + "layers.1.amount", "0.6");
    editor.click(stack + "full_range");
    editor.click(stack + "gradient");
    editor.choose(stack + "gradient.schemes", "scheme.lava");
    editor.click("plane.tiles");
    take_picture("texture");

    const FieldDesc texture = editor.effect().fields.at(0);
    EXPECT_EQ(texture.layers.at(1).blend, LayerBlend::subtract);
    EXPECT_TRUE(texture.tile && texture.full_range && !texture.gradient.keys.empty());
}

} // namespace
} // namespace hibana::testing
