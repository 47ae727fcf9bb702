#include "core/base/math.hpp"
#include "tests/app/mesh/support.hpp"

#include <fmt/core.h>

namespace hibana::testing {
namespace {

using Obj = MeshTest;

std::string regular_polygon(int corners) {
    std::string text, face = "f";
    for (int i = 0; i < corners; ++i) {
        text += fmt::format("v {} {} 0\n", 50 + std::cos(2 * pi * i / corners), std::sin(2 * pi * i / corners) - 20);
        face += fmt::format(" {}", i + 1);
    }
    return text + face;
}

TEST_F(Obj, AQuadSharesItsCornersAndCountsVFromTheTop) {
    const hibana_mesh mesh =
        converted("QUAD.OBJ", "\xef\xbb\xbfv 0 0 0\r\nv 2 0 0\r\nv 2 1 0\r\nv 0 1 0\r\nvn 0 0 5\r\n"
                              "vt 0 0\r\nvt 1 0.25\r\nf 1/1/1 2/1/1 -2/2/1 -1/1/1");
    ASSERT_EQ(mesh.positions.size(), 4u);
    EXPECT_EQ(total_area(mesh), 2);
    EXPECT_EQ(mesh.uvs[0], glm::vec2(0, 1));
    EXPECT_EQ(mesh.uvs[2], glm::vec2(1, 0.75f));
    EXPECT_THAT(mesh.normals, Each(glm::vec3(0, 0, 1)));
    EXPECT_THAT(mesh.colors, Each(glm::u8vec4(255)));
}

TEST_F(Obj, ConcaveAndManySidedFacesKeepTheirShape) {
    const std::string corners = "v 0 0 0\nv 3 0 0\nv 3 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\n";
    for (const char* face : {"f 1 2 3 4 5 6", "f 3 4 5 6 1 2", "f 5 6 1 2 3 4", "f 3 2 1 6 5 4"})
        EXPECT_EQ(total_area(converted("l.obj", corners + face)), 5) << face;
    EXPECT_EQ(total_area(converted("dart.obj", corners + "f 2 4 6 1")), 3);
    EXPECT_NEAR(total_area(converted("disc.obj", regular_polygon(200))), pi, 1e-3);
    EXPECT_THAT(refusal("disc.obj", regular_polygon(300)), HasSubstr("limit of 255 corners"));
}

TEST_F(Obj, MissingNormalsFollowSmoothingGroupsAndMissingUvsSpanTheMesh) {
    const std::string corners = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\n", faces = "f 1 2 3\nf 2 1 4\n";
    const hibana_mesh flat = converted("a.obj", corners + faces),
                      smooth = converted("b.obj", corners + "s 1\n" + faces);
    EXPECT_THAT(flat.normals, ::testing::Not(Contains(glm::vec3(0, 1, 0))));
    EXPECT_EQ(smooth.normals[0], glm::vec3(0, 1, 0));
    EXPECT_TRUE(normals_match_winding(flat) && normals_match_winding(smooth));
    EXPECT_EQ(converted("c.obj", triangle_obj).uvs, (std::vector<glm::vec2>{{0, 1}, {1, 1}, {0, 0}}));
}

TEST_F(Obj, VertexAndMaterialColoursMultiplyAndTheMaterialFileIsOptional) {
    const char* text = "mtllib a.mtl\nv 0 0 0 1 1 0\nv 1 0 0 1 1 0\nv 0 1 0 1 1 0\nusemtl paint\nf 1 2 3\n";
    EXPECT_THAT(converted("a.obj", text).colors, Each(glm::u8vec4(255, 255, 0, 255)));
    write("a.mtl", "newmtl paint\nKd 0.2 1 1\n");
    EXPECT_THAT(converted("a.obj", text).colors, Each(glm::u8vec4(51, 255, 0, 255)));
    write("a.mtl", "newmtl paint\nKd 0 0 0\nmap_Kd paint.png\n");
    EXPECT_THAT(converted("a.obj", text).colors, Each(glm::u8vec4(255, 255, 0, 255)));
}

TEST_F(Obj, Utf16ReadsAsUtf8Does) {
    std::string wide = "\xff\xfe";
    for (const char letter : std::string(triangle_obj)) wide += {letter, '\0'};
    EXPECT_EQ(converted("wide.obj", wide).positions, converted("a.obj", triangle_obj).positions);
    EXPECT_THAT(refusal("cut.obj", wide + 'v'), HasSubstr("not UTF-8 or UTF-16"));
}

TEST_F(Obj, DamageIsNamed) {
    const std::string triangle = triangle_obj;
    for (const char* face : {"f 1 2 4", "f 1/7 2/7 3/7", "f 1//2 2//2 3//2"})
        EXPECT_THAT(refusal("a.obj", triangle + face), AllOf(HasSubstr("a.obj"), HasSubstr("does not exist"))) << face;
    // Newer versions of the library find this one themselves.
    EXPECT_THAT(refusal("a.obj", triangle + "f 1 2 -9"),
                AllOf(HasSubstr("a.obj"),
                      ::testing::AnyOf(HasSubstr("does not exist"), HasSubstr("invalid relative vertex index"))));
    EXPECT_THAT(refusal("a.obj", triangle + "f 0 1 2"), HasSubstr("not valid OBJ"));
    EXPECT_THAT(refusal("a.obj", triangle + "v 1e30 0 0\nf 1 2 4"), HasSubstr("beyond the limit of 1000000"));
    for (const char* text : {"", "v 0 0 0\nv 1 0 0\nl 1 2\n", "<html>404</html>"})
        EXPECT_THAT(refusal("a.obj", text), AllOf(HasSubstr("mesh-damaged"), HasSubstr("no faces")));
}

} // namespace
} // namespace hibana::testing
