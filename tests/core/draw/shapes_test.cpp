#include "tests/core/draw/drawn.hpp"

namespace hibana::testing {
namespace {

using ::testing::ElementsAre;

// Positive when the triangles face away from the origin.
float enclosed_volume(const Drawn& drawn) {
    float sum = 0;
    for (size_t i = 0; i < drawn.vertices.size(); i += 3)
        sum += glm::dot(vec(drawn.vertices[i].position),
                        glm::cross(vec(drawn.vertices[i + 1].position), vec(drawn.vertices[i + 2].position)));
    return sum / 6;
}

TEST(Shapes, EachHasItsProfile) {
    const auto drawn_as = [](const std::string& draw) {
        return Drawn(one_particle(R"("form": {"radius": 2, "inner_radius": 1, "height": 3}, "draw": ")" + draw + '"'));
    };
    EXPECT_THAT(drawn_as("ring").at(0.25, 0), is_at(0, 0, -1));
    EXPECT_THAT(drawn_as("ring").at(0.25, 1), is_at(0, 0, -2));
    EXPECT_THAT(drawn_as("disc").at(0, 0.5), is_at(1, 0, 0));
    EXPECT_THAT(drawn_as("cone").at(0, 0.5), is_at(1, 1.5, 0));
    EXPECT_THAT(drawn_as("cylinder").at(0, 0), is_at(2, 3, 0));
    EXPECT_THAT(drawn_as("dome").at(0, 0.5), is_at(1.4142, 2.1213, 0));
}

TEST(Shapes, RadiiArcAndColoursChangeOverLife) {
    const Drawn drawn(one_particle(R"("draw": "ring", "color": "#80ffff", "form": {"axis": "z", "segments": 4,
        "radius": {"start": 0, "end": 8, "ease": "in_quad"}, "inner_radius": {"start": 0, "speed": 1}, "middle": 0.25,
        "arc": {"start": 0, "end": 180}, "arc_start": 90, "fade_end": 0.5,
        "inner_color": {"start": "#000000", "end": "#ff0000"}, "outer_color": "#ffffff00"})"),
                      1);
    EXPECT_THAT(drawn.at(0, 1), is_at(0, 2, 0));
    EXPECT_THAT(drawn.at(1, 0.5), is_at(-1.25, 0, 0));
    EXPECT_THAT(drawn.vertex_at(0, 0).color, ElementsAre(64, 0, 0, 255));
    EXPECT_THAT(drawn.vertex_at(0.75, 0.5).color, ElementsAre(128, 255, 255, 128));
    EXPECT_EQ(drawn.vertex_at(0, 1).color[3], 0);
}

TEST(Shapes, KeyframesReachTheForm) {
    const Drawn drawn(
        one_particle(R"("draw": "ring", "animation": [{"target": "form.radius", "keys": [[0, 1], [1, 5]]}])"));
    EXPECT_THAT(drawn.at(0, 1), is_at(3, 0, 0));
}

TEST(Shapes, ACylindersRandomRadiusIsTheSameAtBothEnds) {
    const Drawn drawn(one_particle(R"("draw": "cylinder", "form": {"radius": [1, 9]})"));
    EXPECT_EQ(drawn.at(0, 0).x, drawn.at(0, 1).x);
}

TEST(Shapes, TheyAndMeshesFaceOutwardsAlsoWhenMirrored) {
    for (const std::string mirror : {"1", "-1"}) {
        const std::string scale = R"("scale": {"x": )" + mirror + "}, ";
        EXPECT_NEAR(enclosed_volume(Drawn(one_particle(scale + R"("draw": "dome")"))), 0.26f, 0.01f) << mirror;
        EXPECT_NEAR(enclosed_volume(Drawn(one_particle(scale + R"("draw": "mesh", "mesh": "builtin:box")"))), 1, 1e-4f)
            << mirror;
    }
    EXPECT_GT(enclosed_volume(Drawn(one_particle(R"("draw": "dome", "form": {"arc": -360})"))), 0.25f);
}

TEST(Meshes, AreInstancedAndTurnedByTheirOrientation) {
    const Drawn drawn(R"("bursts": [{"count": 3}], "size": 2, "draw": "mesh", "mesh": "builtin:box", "cull": "back",
        "scale": {"x": 3}, "orientation": {"z": 90})");
    const hibana_batch batch = drawn.list[0];
    EXPECT_EQ(batch.geometry, HIBANA_GEOMETRY_MESHES);
    EXPECT_EQ(batch.count, 3u);
    EXPECT_EQ(batch.material->cull, HIBANA_CULL_BACK);
    EXPECT_THAT(drawn.box().max, is_at(1, 3, 1));
}

} // namespace
} // namespace hibana::testing
