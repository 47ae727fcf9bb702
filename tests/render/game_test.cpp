// A scene, drawn as games of different conventions would draw it. docs/games.md quotes the recipes.
#include "tests/render/support.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/color_space.hpp>

namespace hibana::testing {
namespace {

// Shows any flip or turn: a drop with its point upwards, a stream that falls to the right and away, and a lit ball.
constexpr const char* lopsided = R"("emitters": [
    {"name": "drop", "bursts": [{"count": 1}], "lifetime": 9, "position": [-1, 1.2, 0], "size": 1.4,
     "texture": "builtin:droplet", "blend": "alpha", "color": "#40a0ff"},
    {"name": "stream", "rate": 12, "lifetime": 9, "direction": [1, 2, -1], "speed": 3, "spread": 0, "gravity": [0, -9.8, 0],
     "colliders": [{"type": "world", "bounce": 0.5}], "size": 0.4, "rotation": 30, "texture": "builtin:leaf", "blend": "alpha"},
    {"name": "ball", "bursts": [{"count": 1}], "lifetime": 9, "position": [-1, -0.3, 0.5], "size": 1.2, "lighting": 1,
     "texture": "builtin:disc", "blend": "alpha"}])";

class GameTest : public GlTest {
protected:
    static constexpr float fov = 0.8f;

    Image picture_of(Scene& scene) {
        scene.add(default_collider());
        EXPECT_NE(scene.play(effect), 0);
        EXPECT_EQ(scene.update(1), HIBANA_OK);
        clear(black, 128, 128);
        EXPECT_EQ(renderer.draw(scene, view, projection, &options), HIBANA_OK) << renderer.error();
        const Image image = target.read();
        EXPECT_GT(lit_part(image).count, 800);
        return image;
    }

    // In Hibana's own axes.
    Image plain_picture() {
        view = glm::lookAt(glm::vec3(1, 2, 6), glm::vec3(0, 0.5f, 0), glm::vec3(0, 1, 0));
        projection = glm::perspective(fov, 1.0f, 0.1f, 100.0f);
        Scene scene;
        return picture_of(scene);
    }

    void set_fog_and_lamp(const glm::vec3& lamp, float units) {
        options.fog = HIBANA_GL_FOG_LINEAR;
        options.fog_start = 4 * units;
        options.fog_end = 10 * units;
        options.fog_color[1] = 0.5f;
        options.lights[0] = {{lamp.x * units, lamp.y * units, lamp.z * units, 1}, {3, 0, 0}, 3 * units};
    }

    const Effect effect = load_members(lopsided).effect;
};

TEST_F(GameTest, ZUpInCentimetres) {
    const Image expected = plain_picture();
    set_fog_and_lamp({0, 0.5f, 1.5f}, 1);
    const Image expected_in_fog = plain_picture();
    ASSERT_GT(differing_pixels(expected, expected_in_fog, 16), 500);
    options = default_gl_options();

    hibana_scene_options settings = hibana::default_scene_options();
    settings.up = HIBANA_UP_Z;
    settings.units_per_meter = 100;
    hibana::Scene scene(&settings);
    view = glm::lookAt(glm::vec3(100, -600, 200), glm::vec3(0, 0, 50), glm::vec3(0, 0, 1));

    projection = glm::perspective(fov, 1.0f, 10.0f, 10000.0f);
    EXPECT_LE(differing_pixels(picture_of(scene), expected, 2), 4);
    Scene foggy(&settings);
    set_fog_and_lamp({0, -1.5f, 0.5f}, 100);
    EXPECT_LE(differing_pixels(picture_of(foggy), expected_in_fog, 2), 4);
}

TEST_F(GameTest, LeftHanded) {
    const Image expected = plain_picture();
    hibana_scene_options settings = default_scene_options();
    settings.left_handed = 1;
    Scene scene(&settings);
    view = glm::lookAtLH(glm::vec3(1, 2, -6), glm::vec3(0, 0.5f, 0), glm::vec3(0, 1, 0));
    projection = glm::perspectiveLH(fov, 1.0f, 0.1f, 100.0f);
    EXPECT_LE(differing_pixels(picture_of(scene), expected, 2), 4);
}

TEST_F(GameTest, YDownInPixels) {
    projection = glm::ortho(-2.0f, 2.0f, -2.0f, 2.0f, -30.0f, 30.0f);
    Scene plain;
    const Image expected = picture_of(plain);
    const float width = 128, height = 128;

    hibana_scene_options settings = hibana::default_scene_options();
    settings.up = HIBANA_UP_MINUS_Y;
    settings.units_per_meter = 32;
    hibana::Scene scene(&settings);
    projection = glm::ortho(0.0f, width, height, 0.0f, -1000.0f, 1000.0f);

    view = glm::translate(glm::mat4(1), {64, 64, 0});
    EXPECT_LE(differing_pixels(picture_of(scene), expected, 2), 4);
}

TEST_F(GameTest, LinearHdrMatchesALinearPreview) {
    const Loaded fire = load_members(R"("emitters": [
        {"name": "smoke", "rate": 9, "lifetime": 2, "speed": 1, "size": 2, "texture": "builtin:smoke", "blend": "alpha", "color": "#807060"},
        {"name": "fire", "rate": 9, "lifetime": 1, "speed": 1, "size": 1, "texture": "builtin:fire_sheet", "blend": "additive",
         "flipbook": {"columns": 4, "rows": 4}, "brightness": 3}], "preview": {"linear": true})");
    Instance instance(fire.effect);
    instance.update(1.5);
    SceneRenderer editor(HeadlessContext::loader());
    ASSERT_EQ(editor.draw(instance, fire.desc.preview, {.width = side, .height = side}), "");
    ASSERT_GT(lit_part(editor.read()).count, 300);

    Scene scene;
    scene.play(fire.effect);
    scene.update(1.5);
    view = fire.effect.preview(1).view;
    projection = fire.effect.preview(1).projection;
    RenderTarget hdr(GL_RGBA16F, GL_DEPTH_COMPONENT24);
    hdr.bind(side, side);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    hibana_gl_options drawing = hibana::default_gl_options();
    drawing.linear = 1;
    renderer.draw(scene, view, projection, &drawing);

    std::vector<glm::vec4> light(size_t{side} * side);
    glReadPixels(0, 0, side, side, GL_RGBA, GL_FLOAT, light.data());
    Image shown(side, side);
    float peak = 0;
    for (uint32_t i = 0; i < light.size(); ++i) {
        peak = std::max(peak, light[i].r);
        const glm::vec4 encoded = glm::convertLinearToSRGB(light[i]);
        for (int c = 0; c < 4; ++c)
            shown.pixel(i % side, side - 1 - i / side)[c] = uint8_t(std::lround(encoded[c] * 255));
    }
    EXPECT_GT(peak, 2);
    EXPECT_LE(largest_difference(shown, editor.read()), 1);
}

TEST_F(GameTest, ADistantExplosionDoesNotDrawOverNearbySmoke) {
    const Effect smoke = load_members(R"("emitters": [{"name": "a", "bursts": [{"count": 1}], "lifetime": 9, "size": 1,
        "texture": "builtin:square", "blend": "alpha", "color": "#406080"}])")
                             .effect;
    const Effect explosion = load_shipped("../tests/frozen/released-1.0/explosion").effect;
    look_in_perspective({0, 0, 3});
    const auto centre = [&](std::initializer_list<std::pair<const Effect*, float>> played) {
        Scene scene;
        for (const auto& [what, z] : played) scene.play(*what, glm::vec3(0, what == &smoke ? 0 : -0.5f, z));
        scene.update(0.2);
        clear();
        EXPECT_EQ(renderer.draw(scene, view, projection), HIBANA_OK) << renderer.error();
        return pixel_at(target.read(), side / 2, side / 2);
    };
    const Rgba grey{0x40, 0x60, 0x80, 255};
    EXPECT_EQ(centre({{&smoke, 0}, {&explosion, -20}}), grey);
    EXPECT_EQ(centre({{&explosion, -20}, {&smoke, 0}}), grey);
    EXPECT_EQ(centre({{&smoke, -40}, {&explosion, -20}, {&smoke, 0}}), grey);
    EXPECT_GT(centre({{&explosion, -6}, {&smoke, -12}})[0], 150);
}

TEST_F(GameTest, ACameraShowsItsOwnLayersAndBadArgumentsAreNamed) {
    hibana_view_options camera = default_view_options();
    options.view = &camera;
    Scene scene;
    view = glm::translate(glm::mat4(1), {0, 0, -6});
    projection = glm::perspective(fov, 1.0f, 0.1f, 100.0f);
    picture_of(scene);
    camera.layers = 2;
    EXPECT_EQ(renderer.draw(scene, view, projection, &options), HIBANA_OK);
    EXPECT_EQ(renderer.stats().draw_calls, 0);

    EXPECT_EQ(renderer.draw(scene, glm::mat4(NAN), projection), HIBANA_ERROR_ARGUMENT);
    EXPECT_THAT(renderer.error(), ::testing::HasSubstr("matrices"));
    EXPECT_EQ(hibana_gl_draw_scene(renderer.get(), nullptr, &view[0].x, &projection[0].x, nullptr),
              HIBANA_ERROR_ARGUMENT);
}

} // namespace
} // namespace hibana::testing
