#include "tests/core/draw/drawn.hpp"

#include <set>

namespace hibana::testing {
namespace {

Instance placed(const std::string& json, const glm::mat4& transform) {
    Instance instance(load(json));
    instance.set_transform(transform);
    instance.update(0.5);
    return instance;
}

TEST(Quads, APlainSpriteHasNothingNew) {
    const hibana_batch batch = Drawn(one_particle(R"("space": "local", "draw": "ground")")).list[0];
    EXPECT_EQ(batch.geometry, HIBANA_GEOMETRY_GROUND);
    EXPECT_EQ(batch.features, 0u);
    EXPECT_FALSE(batch.material || batch.axes[0][0] || batch.rotation || batch.uv_offset[0]);
}

TEST(Quads, AspectPivotTaperAndSkewPlaceTheCorners) {
    const Drawn drawn(one_particle(R"("aspect": 0.5, "pivot": [0, -0.5], "corners": {"taper": 0.5, "skew": 1})"));
    EXPECT_EQ(drawn.list[0].geometry, HIBANA_GEOMETRY_QUADS);
    EXPECT_THAT(drawn.at(0, 0), is_at(0.25, 2, 0));
    EXPECT_THAT(drawn.at(1, 0), is_at(0.75, 2, 0));
    EXPECT_THAT(drawn.at(0, 1), is_at(-1, 0, 0));
}

TEST(Quads, CornersMoveAndTintOneByOne) {
    const Drawn drawn(one_particle(R"("corners": {"top_right": [1, 2], "bottom_left_color": "#ff000080"})"));
    EXPECT_THAT(drawn.at(1, 0), is_at(1.5, 2.5, 0));
    EXPECT_THAT(drawn.vertex_at(0, 1).color, ::testing::ElementsAre(255, 0, 0, 128));
    EXPECT_THAT(drawn.vertex_at(1, 1).color, ::testing::Each(255));
}

TEST(Quads, WidthAndHeightChangeApartAndTheQuadStillFacesTheCamera) {
    const Drawn drawn(one_particle(R"("scale": {"x": {"start": 1, "end": 5}, "y": 3}, "rotation": 90)"), 1, {10, 0, 0});
    EXPECT_THAT(drawn.at(1, 0), is_at(0, 1.5, 1.5));
}

TEST(Quads, EachFacingTurnsAsItSays) {
    const auto top_right = [](const std::string& members) {
        return Drawn(one_particle(members), 0.5, {10, 0, 0}).at(1, 0);
    };
    EXPECT_THAT(top_right(R"("orientation": {"z": 90})"), is_at(0, 0.5, -0.5));
    EXPECT_THAT(top_right(R"("facing": "camera_roll", "orientation": {"z": 90})"), is_at(0, 0.5, 0.5));
    EXPECT_THAT(top_right(R"("facing": "fixed", "orientation": {"x": 90})"), is_at(0.5, 0, 0.5));
    EXPECT_THAT(top_right(R"("facing": "axis", "orientation": {"x": 90})"), is_at(0, 0.5, 0.5));
    EXPECT_THAT(top_right(R"("facing": "velocity", "velocity": [0, -2, 0])"), is_at(0, -1.5, 0.5));
    EXPECT_THAT(top_right(R"("draw": "stretched", "stretch": 1, "aspect": 2, "velocity": [0, 2, 0])"),
                is_at(0, 2.25, -0.5));
    EXPECT_THAT(top_right(R"("draw": "ground", "aspect": 2)"), is_at(0.5, 0, -0.25));
}

TEST(Quads, AStretchedSpriteBesideTheCameraStaysShort) {
    Drawn drawn(one_particle(R"("draw": "stretched", "stretch": 1, "velocity": [0, 0, 1], "position": [3, 0, 9.499])"));
    ASSERT_EQ(drawn.list.triangles(0, drawn.view, glm::perspective(1.0f, 1.0f, 0.1f, 100.0f), 100, drawn.vertices),
              HIBANA_OK);
    EXPECT_NEAR(drawn.box().max.x - drawn.box().min.x, 5, 0.01f);
}

TEST(Quads, FlipsAreRandomAndApart) {
    for (const std::string facing : {"camera", "axis", "fixed"}) {
        const Drawn drawn(R"("bursts": [{"count": 400}], "size": 2, "flip": [0.5, 0.25], "facing": ")" + facing + '"');
        int across = 0, up = 0;
        for (size_t i = 0; i < drawn.vertices.size(); i += 6) {
            across += drawn.vertices[i].position[0] > 0;
            up += drawn.vertices[i].position[1] < 0;
        }
        EXPECT_NEAR(across, 200, 35) << facing;
        EXPECT_NEAR(up, 100, 30) << facing;
    }
}

TEST(Quads, ALocal2DSpriteTurnsAndMirrorsWithItsInstance) {
    const std::string json = emitter_text(one_particle(R"("space": "local", "spin": 60)"), R"("mode": "2d",)");
    const glm::vec3 plain = Drawn(placed(json, glm::mat4(1))).at(0, 0);

    const Drawn quarter(placed(json, turned(90, {0, 0, 1})));
    EXPECT_EQ(quarter.list[0].geometry, HIBANA_GEOMETRY_SPRITES);
    EXPECT_NEAR(quarter.list[0].rotation[0], glm::radians(120.0f), 1e-3f);
    EXPECT_THAT(quarter.at(0, 0), is_at(-plain.y, plain.x, 0));

    const Drawn mirrored(placed(json, glm::scale(glm::mat4(1), {-1, 1, 1})));
    EXPECT_NEAR(mirrored.list[0].rotation[0], glm::radians(-30.0f), 1e-3f);
    EXPECT_THAT(mirrored.at(0, 0), is_at(-plain.x, plain.y, 0));
}

TEST(Quads, ALocalGroundSpriteTurnsAndTiltsWithItsInstanceAndOneInTheWorldDoesNot) {
    const std::string ground = one_particle(R"("draw": "ground", "rotation": 20)");
    const glm::vec4 plain(Drawn(ground).at(0, 0), 1);
    for (const glm::mat4& transform :
         {turned(90, {0, 1, 0}), turned(40, {1, 0, 1}), glm::scale(turned(70, {1, 2, 3}), glm::vec3(3))}) {
        const glm::vec3 wanted = transform * plain;
        EXPECT_THAT(Drawn(placed(emitter_text(ground + R"(, "space": "local")"), transform)).at(0, 0),
                    is_at(wanted.x, wanted.y, wanted.z));
    }
    EXPECT_THAT(Drawn(placed(emitter_text(ground), turned(40, {1, 0, 1}))).at(0, 0), is_at(plain.x, plain.y, plain.z));
}

TEST(Quads, TextureCoordinatesCoverACellOfAPartAndScroll) {
    const Drawn part(one_particle(R"("uv": {"rect_origin": [0.5, 0], "rect_size": [0.5, 0.5]},
        "flipbook": {"columns": 2, "rows": 2, "first": 3})"));
    EXPECT_THAT(part.vertex_at(0, 0).uv, ::testing::ElementsAre(0.75f, 0.25f));
    EXPECT_THAT(part.vertex_at(1, 1).uv, ::testing::ElementsAre(1, 0.5f));

    const Drawn moving(
        one_particle(R"("uv": {"tiling": [3, 1], "offset": [0, 0.25], "scroll": [2, 0], "swap": true})"));
    EXPECT_NEAR(moving.vertex_at(1, 0).uv[0], 0.25f, 1e-5f);
    EXPECT_NEAR(moving.vertex_at(1, 0).uv[1], 4, 1e-5f);
    EXPECT_EQ(moving.list[0].material->wrap, HIBANA_WRAP_REPEAT);
}

TEST(Quads, AFlipbookLoopsHoldsOrReversesAtItsEnd) {
    const auto frames = [](const std::string& at_end) {
        std::vector<float> shown;
        for (const double seconds : {0.35, 0.45, 0.65, 0.95})
            shown.push_back(
                *Drawn(one_particle(R"("flipbook": {"columns": 4, "fps": 10, "at_end": ")" + at_end + "\"}"), seconds)
                     .list[0]
                     .frame);
        return shown;
    };
    EXPECT_THAT(frames("loop"), ::testing::ElementsAre(3, 0, 2, 1));
    EXPECT_THAT(frames("hold"), ::testing::ElementsAre(3, 3, 3, 3));
    EXPECT_THAT(frames("reverse"), ::testing::ElementsAre(3, 3, 1, 1));
}

TEST(Quads, AStillFrameIsRandomAndStays) {
    const std::string still = R"("bursts": [{"count": 60}], "flipbook": {"columns": 4, "first": 1, "still": true})";
    const Drawn early(still, 0.1), late(still, 0.9);
    const std::vector<float> frames(early.list[0].frame, early.list[0].frame + 60);
    EXPECT_EQ(std::set(frames.begin(), frames.end()), (std::set<float>{0, 1, 2}));
    EXPECT_EQ(frames, std::vector<float>(late.list[0].frame, late.list[0].frame + 60));
}

} // namespace
} // namespace hibana::testing
