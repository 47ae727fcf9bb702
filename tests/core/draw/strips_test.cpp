#include "tests/core/draw/drawn.hpp"

namespace hibana::testing {
namespace {

std::string orbiting(int degrees_a_second, int points) {
    return one_particle(R"("draw": "none", "axis": [0.3, 1, 1], "orbit": {"radius": 1.3, "speed": )" +
                        std::to_string(degrees_a_second) + R"(}, "trail": {"duration": 0.1, "points": )" +
                        std::to_string(points) + "}");
}

TEST(Trails, MorePointsFollowAnOrbitBetweenTicksAtAnySpeed) {
    EXPECT_EQ(Drawn(orbiting(2000, 8), 0.2).list[0].count, 7u);
    for (const int speed : {-2000, 15000})
        for (const double seconds : {0.05, 0.2, 0.207}) {
            const Drawn drawn(orbiting(speed, 64), seconds);
            const hibana_batch trail = drawn.list[0];
            EXPECT_GE(trail.count, std::min(seconds, 0.1) * 600);
            for (uint32_t i = 0; i < trail.count; ++i)
                ASSERT_NEAR(glm::length(point_of(trail, i)), 1.3f, 2e-3f) << speed << ' ' << seconds << ' ' << i;
        }
}

TEST(Trails, MorePointsFollowAFallAndDoNotDipBelowABounce) {
    const std::string thrown =
        R"("draw": "none", "velocity": [1, 0, 0], "gravity": [0, -400, 0], "trail": {"duration": 0.1, "points": 60})";
    const Drawn fall(one_particle(thrown), 0.205);
    for (uint32_t i = 0; i < fall.list[0].count; ++i) {
        const glm::vec3 point = point_of(fall.list[0], i);
        EXPECT_NEAR(point.y, -200 * point.x * point.x, 1e-3f) << i;
    }
    const Drawn bounce(one_particle(thrown + R"(, "colliders": [{"position": [0, -2, 0], "bounce": 1}])"), 0.15);
    EXPECT_GE(*std::min_element(bounce.list[0].y, bounce.list[0].y + bounce.list[0].count), -2.001f);
}

TEST(Trails, AnUprightOneTurnsToTheCameraOnlyAboutItsAxis) {
    const std::string rising = one_particle(R"("draw": "none", "velocity": [1, 1, 0],
        "trail": {"duration": 0.3, "lock": "upright", "lock_axis": [0, 1, 0]})");
    const Drawn front(rising, 0.5, {0, 5, 10}), side(rising, 0.5, {10, 5, 0});
    EXPECT_THAT(glm::abs(front.at(0, 0) - front.at(0, 1)), is_at(1, 0, 0));
    EXPECT_THAT(glm::abs(side.at(0, 0) - side.at(0, 1)), is_at(0, 0, 1));
}

TEST(Trails, OneThatLingersRunsOutWhereItsParticleDied) {
    for (const std::string motion : {R"("velocity": [1, 0, 0])", R"("offset": {"x": {"start": 0, "speed": 1}})"}) {
        Instance instance = played(
            emitter_text(R"("bursts": [{"count": 1}], "lifetime": 1, "trail": {"duration": 0.5, "linger": true}, )" +
                         motion),
            1.2);
        const Drawn drawn(instance);
        ASSERT_EQ(drawn.list.size(), 1u);
        EXPECT_NEAR(drawn.box().max.x, 1, 0.02f);
        EXPECT_NEAR(drawn.box().min.x, 0.7f, 1e-3f);
        EXPECT_EQ(instance.stats().alive, 0u);
        EXPECT_FALSE(instance.finished());

        const std::vector<std::byte> saved = instance.save();
        play(instance, 0.35);
        EXPECT_TRUE(instance.finished());
        EXPECT_EQ(Drawn(instance).list.size(), 0u);
        ASSERT_EQ(instance.restore(saved), HIBANA_OK);
        EXPECT_EQ(Drawn(instance).box().min, drawn.box().min);
    }
}

TEST(Trails, LingeringOnesTakeNoRoomFromBirths) {
    const Instance instance = played(
        emitter_text(
            R"("rate": 100, "capacity": 12, "lifetime": 0.1, "speed": 1, "trail": {"duration": 2, "linger": true})"),
        5);
    EXPECT_EQ(instance.stats().dropped, 0u);
    const Drawn drawn(instance);
    const hibana_batch trails = drawn.list[0];
    EXPECT_NEAR(static_cast<double>(std::count(trails.along, trails.along + trails.count, 0.0f)), 22, 2);
}

TEST(Trails, ABladeKeepsTheAxisThatItsParentHadAtEachMoment) {
    const Instance instance = played(preset_text(R"("emitters": [
        {"name": "arm", "bursts": [{"count": 1}], "draw": "none", "orientation": {"z": {"start": 0, "speed": 360}}},
        {"name": "tip", "parent": "arm", "bursts": [{"count": 1}], "position": [2, 0, 0], "size": 1, "draw": "none", "trail":
            {"duration": 0.25, "points": 60, "width_along": [[0, 1]], "lock": "axis", "lock_axis": [1, 0, 0], "side_offset": -1}}])"),
                                     0.505);
    const Drawn drawn(instance, {10, 0, 0});
    EXPECT_GT(drawn.vertices.size(), 300u);
    for (const hibana_vertex& vertex : drawn.vertices)
        ASSERT_NEAR(glm::length(vec(vertex.position)), 2 - vertex.erosion_uv[1], 5e-3f);
}

TEST(Trails, APlaneHoldsOneFromAnyCamera) {
    const Drawn drawn(
        one_particle(R"("draw": "none", "velocity": [1, 0, 0], "trail": {"duration": 0.5, "lock": "plane"})"), 0.5,
        {3, 1, 9});
    EXPECT_EQ(drawn.list[0].geometry, HIBANA_GEOMETRY_STRIPS);
    EXPECT_THAT(drawn.box().max - drawn.box().min, is_at(0.5, 0, 1));
}

TEST(Trails, ATileHasOneLengthAtAnySpeed) {
    for (const int speed : {2, 8}) {
        const Drawn drawn(one_particle(R"("draw": "none", "trail": {"duration": 0.5, "tile_length": 0.5}, "speed": )" +
                                       std::to_string(speed)),
                          1);
        EXPECT_NEAR(drawn.vertex_at(1, 0).uv[0], static_cast<float>(speed), 1e-3f);
    }
}

TEST(Ribbons, EachParentHasOneOfItsOwn) {
    const Instance instance = played(preset_text(R"("emitters": [
        {"name": "heads", "bursts": [{"count": 3}], "shape": {"type": "line", "length": 4, "spacing": "even"}, "speed": 1, "draw": "none"},
        {"name": "wake", "parent": "heads", "rate": 20, "inherit": {"position": "birth"}, "draw": "ribbon"}])"),
                                     0.5);
    const Drawn drawn(instance);
    const hibana_batch batch = drawn.list[0];
    EXPECT_EQ(std::count(batch.along, batch.along + batch.count, 0.0f), 3);
    for (uint32_t i = 1; i < batch.count; ++i) EXPECT_EQ(batch.x[i] == batch.x[i - 1], batch.along[i] != 0) << i;
}

TEST(Ribbons, SmoothingCurvesThroughTheParticlesAndCurvesRunAlongIt) {
    const Drawn drawn(
        R"("bursts": [{"count": 8}], "shape": {"type": "ring", "spacing": "even"}, "size": 0.2, "draw": "ribbon",
        "ribbon": {"smoothing": 4, "width_along": [[0, 0], [1, 2]], "edge_color_along": [[0, "#ff0000"]]})");
    const hibana_batch batch = drawn.list[0];
    ASSERT_EQ(batch.count, 29u);
    for (uint32_t i = 4; i < 25; ++i) EXPECT_NEAR(glm::length(point_of(batch, i)), 1, 0.01f) << i;
    EXPECT_NEAR(batch.size[14], 0.2f, 1e-6f);
    EXPECT_THAT(drawn.vertex_at(1, 0).color, ::testing::ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(drawn.vertex_at(1, 0.5).color, ::testing::Each(255));
}

} // namespace
} // namespace hibana::testing
