// Effects in a game's world: its axes, colliders, forces and points.
#include "tests/support/playing.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <gtest/gtest.h>
#include <hibana/hibana_scene.hpp>

namespace hibana::testing {
namespace {

Effect pebble(const std::string& launch) {
    return load(lone_text(launch + R"(, "colliders": [{"type": "world", "bounce": 1}])"));
}

Scene scene_with(hibana_up up, bool left_handed, float units) {
    hibana_scene_options options = default_scene_options();
    options.up = up;
    options.left_handed = left_handed;
    options.units_per_meter = units;
    return Scene(&options);
}

hibana_collider shaped(hibana_collider_shape shape) {
    hibana_collider collider = default_collider();
    collider.shape = shape;
    return collider;
}

hibana_event first_hit(Scene& scene, const Effect& effect, const glm::vec3& from) {
    hibana_play_options options = default_play_options();
    options.event_kinds = HIBANA_EVENT_COLLISION;
    const hibana_handle handle = scene.play(effect, from, &options);
    for (int frame = 0; frame < 120 && scene.events().empty(); ++frame) scene.update(1.0 / 60);
    const std::vector<hibana_scene_event> events = scene.events();
    scene.remove(handle);
    scene.update(0);
    return events.empty() || events[0].handle != handle ? hibana_event{} : events[0].event;
}

TEST(World, FastParticlesHitEachShapeAndReportItsNormal) {
    const Effect falling = pebble(R"("velocity": [0, -200, 0])");
    const glm::mat4 below = translation({0, -20, 0}), leaning = glm::rotate(below, glm::radians(30.0f), {0, 0, 1});
    const glm::vec3 tilted(-0.5, std::sqrt(0.75), 0);
    const float heights[] = {0, 1, 2, 0, 1, 2};
    hibana_collider ground = shaped(HIBANA_COLLIDER_HEIGHT_FIELD);
    ground.heights = heights;
    ground.columns = 3;
    ground.rows = 2;
    ground.size[0] = 2;
    const std::tuple<hibana_collider, glm::mat4, float, glm::vec3> cases[] = {
        {shaped(HIBANA_COLLIDER_PLANE), leaning, -20, tilted},
        {shaped(HIBANA_COLLIDER_SPHERE), translation({0.5, -20, 0}), -20 + tilted.y, tilted},
        {shaped(HIBANA_COLLIDER_BOX), leaning * glm::scale(glm::mat4(1), {4, 0.1, 4}), -20 + 0.05f / tilted.y, tilted},
        {shaped(HIBANA_COLLIDER_CAPSULE), below, -18.5, {0, 1, 0}},
        {shaped(HIBANA_COLLIDER_CAPSULE), glm::rotate(translation({0.5, -20, 0.2}), glm::radians(90.0f), {1, 0, 0}),
         -20 + tilted.y, tilted},
        {ground, translation({-1.5, -20, -0.5}), -18.5, glm::normalize(glm::vec3(-1, 1, 0))}};
    for (const auto& [collider, transform, height, normal] : cases) {
        Scene scene;
        for (int i = 0; i < 100; ++i) scene.add(shaped(HIBANA_COLLIDER_BOX), translation({9, -i, 0}));
        const hibana_handle handle = scene.add(collider, translation({50, -500, 0}));
        ASSERT_EQ(scene.set_transform(handle, transform), HIBANA_OK);
        const hibana_event hit = first_hit(scene, falling, {0, 1, 0});
        EXPECT_TRUE(is_near(hit.position, {0, height, 0}, 0.01f)) << collider.shape;
        EXPECT_TRUE(is_near(hit.normal, normal)) << collider.shape;
        scene.remove(handle);
        EXPECT_EQ(first_hit(scene, falling, {0, 1, 0}).kind, 0u);
    }
}

TEST(World, WithoutSurfacesThePresetsPlaneStandsIn) {
    Scene scene;
    const Effect effect = pebble(R"("position": [0, 1, 0], "velocity": [0, -5, 0])");
    EXPECT_TRUE(is_near(first_hit(scene, effect, {0, 7, 0}).position, {0, 7, 0}));
}

TEST(World, ARayCasterHoldsParticlesOnTheGamesGround) {
    Scene scene = scene_with(HIBANA_UP_Z, true, 100);
    uint32_t most = 0;
    scene.set_ray_caster(
        [](void* user, hibana_ray* rays, uint32_t count) {
            *static_cast<uint32_t*>(user) = std::max(*static_cast<uint32_t*>(user), count);
            for (hibana_ray& ray : std::span(rays, count)) {
                if (ray.from[2] < -300 || ray.to[2] >= -300) continue;
                ray.fraction = (ray.from[2] + 300) / (ray.from[2] - ray.to[2]);
                ray.normal[2] = 1;
            }
        },
        &most);
    const hibana_handle handle =
        scene.play(load(emitter_text(R"("bursts": [{"count": 700}], "lifetime": 9, "speed": [0, 9], "spread": 180,
        "gravity": [0, -20, 0], "colliders": [{"type": "world", "bounce": 0.3, "friction": 0.2}])")));
    scene.update(4);
    EXPECT_EQ(most, 256u);
    ASSERT_EQ(scene.stats().particles, 700u);
    for (const hibana_particle& particle : scene.instance(handle).particles())
        ASSERT_NEAR(particle.position[1], -3, 0.01);
}

TEST(World, WindAndForcesMoveWhatCanMove) {
    const auto after_a_second = [](const hibana_force& force, const glm::vec3& at, const std::string& members) {
        Scene scene;
        scene.add(force, translation(at));
        const hibana_handle handle = scene.play(load(lone_text(members)));
        scene.update(1);
        return scene.instance(handle).particles().at(0);
    };
    const std::string light = R"("drag": 1e-6)";
    const hibana_force wind{sizeof wind, HIBANA_FORCE_WIND, {3, 0, 0}};
    EXPECT_TRUE(is_near(after_a_second(wind, {}, light).position, {3, 0, 0}));
    EXPECT_TRUE(is_near(after_a_second(wind, {}, light + R"(, "world_forces": 0.5)").position, {1.5, 0, 0}));
    EXPECT_TRUE(is_near(after_a_second(wind, {}, R"("draw": "ground")").position, {0, 0, 0}));

    const hibana_force gust{sizeof gust, HIBANA_FORCE_WIND, {0, 0, 0.2f}, 0, 100},
        push{sizeof push, HIBANA_FORCE_PUSH, {0, 2, 0}};
    EXPECT_TRUE(is_near(after_a_second(gust, {50, 0, 0}, light).position, {0, 0, 0.1}));
    EXPECT_TRUE(is_near(after_a_second(gust, {101, 0, 0}, light).position, {0, 0, 0}));
    EXPECT_TRUE(is_near(after_a_second(push, {}, light).position, {0, 1, 0}));
    EXPECT_TRUE(
        is_near(after_a_second({sizeof push, HIBANA_FORCE_ATTRACTOR, {}, 2}, {0, 0, 9}, light).position, {0, 0, 1}));
    EXPECT_TRUE(is_near(after_a_second({sizeof push, HIBANA_FORCE_VORTEX, {0, 1, 0}, 2}, {-1000, 0, 0}, light).position,
                        {0, 0, -1}, 0.01f));
}

TEST(World, ABeamJoinsTwoMovingPointsAtItsOwnWidth) {
    Scene scene;
    const hibana_handle handle =
        scene.play(load(emitter_text(
                       R"("bursts": [{"count": 5}], "lifetime": 9, "size": 0.3, "space": "local", "position": [0, 1, 0],
                             "shape": {"type": "line", "length": 2, "spacing": "even"}, "beam": {"from": "a", "to": "b"})",
                       R"("parameters": [{"name": "a", "type": "point"}, {"name": "b", "type": "point"}], )")),
                   {3, 4, 5});
    for (const glm::vec3 to : {glm::vec3(0, 40, 0), glm::vec3(-7, 1, 2), glm::vec3(1, 1, 1)}) {
        scene.set_point(handle, "a", {1, 1, 1});
        scene.set_point(handle, "b", to);
        scene.update(0.1);
        const std::vector<hibana_particle> points = scene.instance(handle).particles();
        for (int i = 0; i < 5; ++i) {
            EXPECT_TRUE(is_near(points.at(i).position, glm::mix(glm::vec3(1), to, i / 4.0f)));
            EXPECT_FLOAT_EQ(points.at(i).size, 0.3f);
        }
    }
}

TEST(World, AShiftMovesEverythingAndChangesNothingElse) {
    const Effect effect = load(emitter_text(
        R"("rate": 30, "lifetime": 3, "speed": 2, "spread": 60, "gravity": [0, -5, 0], "trail": {"duration": 1},
        "turbulence": {"field": "air"}, "colliders": [{"type": "world"}])",
        R"("fields": [{"name": "air", "dimensions": 3}], )"));
    const glm::vec3 by(1000, -300, 70);
    Scene scenes[2];
    for (Scene& scene : scenes) {
        scene.add(shaped(HIBANA_COLLIDER_PLANE), translation({0, -1, 0}));
        scene.play(effect);
        scene.update(1);
    }
    scenes[1].shift(by);
    for (Scene& scene : scenes) scene.update(1);
    const auto still = scenes[0].instance(2).particles(), moved = scenes[1].instance(2).particles();
    ASSERT_EQ(moved.size(), 60u);
    for (size_t i = 0; i < moved.size(); ++i) EXPECT_TRUE(is_near(moved[i].position, vec(still.at(i).position) + by));
    EXPECT_LT(glm::distance(scenes[1].instance(2).bounds().min, scenes[0].instance(2).bounds().min + by), 1e-3);
}

TEST(World, AnyAxesAndUnitsPutAnEffectWhereTheGameSeesIt) {
    const Effect rising = load(lone_text(R"("velocity": [1, 2, 0])"));
    const std::tuple<hibana_up, bool, glm::vec3, glm::mat4> games[] = {
        {HIBANA_UP_Z, false, {0, 0, 1}, glm::lookAtRH(glm::vec3(0, -900, 0), {}, {0, 0, 1})},
        {HIBANA_UP_Z, true, {0, 0, 1}, glm::lookAtLH(glm::vec3(0, 900, 0), {}, {0, 0, 1})},
        {HIBANA_UP_Y, true, {0, 1, 0}, glm::lookAtLH(glm::vec3(0, 0, -900), {}, {0, 1, 0})},
        {HIBANA_UP_MINUS_Y, false, {0, -1, 0}, glm::mat4(1)}};
    for (const auto& [up, left_handed, upward, view] : games) {
        const glm::mat4 projection = up == HIBANA_UP_MINUS_Y ? glm::ortho(-400.0f, 400.0f, 400.0f, -400.0f)
                                     : left_handed           ? glm::perspectiveLH(1.0f, 1.0f, 1.0f, 1e4f)
                                                             : glm::perspectiveRH(1.0f, 1.0f, 1.0f, 1e4f);
        Scene scene = scene_with(up, left_handed, 100);
        scene.play(rising, {50, 0, 0});
        scene.update(1);
        DrawList list;
        hibana_frame frame;
        ASSERT_EQ(scene.build(list, view, projection, frame), HIBANA_OK);
        const glm::vec4 drawn(list[0].x[0], list[0].y[0], list[0].z[0], 1),
            in_game(glm::vec3(150, 0, 0) + upward * 200.0f, 1);
        EXPECT_LT(glm::distance(glm::make_mat4(frame.to_game) * drawn, in_game), 1e-3) << up;
        EXPECT_LT(glm::distance(glm::make_mat4(frame.projection) * glm::make_mat4(frame.view) * drawn,
                                projection * view * in_game),
                  0.01)
            << up;
        // Each of these games looks at the effect from its front, so sprites stand upright and unmirrored.
        for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(frame.view[5 * axis], 1, 1e-5) << up;
    }
}

} // namespace
} // namespace hibana::testing
