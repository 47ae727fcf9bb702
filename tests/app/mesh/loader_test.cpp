#include "app/document/texture_files.hpp"
#include "core/assets/mesh_builtin.hpp"
#include "core/base/base64.hpp"
#include "core/load/mesh_loader.hpp"
#include "tests/app/mesh/support.hpp"

namespace hibana::testing {
namespace {

class Loader : public MeshTest {
protected:
    // Keeps the problems' text in `reported`.
    hibana_mesh load(const std::string& reference) {
        std::deque<hibana_mesh> meshes;
        Problems problems;
        const hibana_mesh mesh = *MeshLoader(meshes, options, problems).load(reference, "mesh");
        reported = problems.empty() ? "" : problems[0].code_name() + (": " + problems[0].message);
        return mesh;
    }

    BuildOptions options{.folder = folder};
    std::string reported;
    const std::string shard = encode_mesh(find_builtin_mesh("shard")->make());
};

TEST(BuiltinMeshes, AreClosedAndFaceOutwardsAndAboutOneUnitAcross) {
    for (const BuiltinMesh& builtin : builtin_meshes()) {
        SCOPED_TRACE(builtin.name);
        const hibana_mesh mesh("", builtin.make());
        EXPECT_EQ(check_mesh(mesh).reason, "");
        EXPECT_TRUE(normals_match_winding(mesh));
        glm::vec3 opening(0);
        for (size_t i = 0; i < mesh.triangle_count(); ++i) {
            opening += area_of(mesh, i);
            EXPECT_GT(glm::dot(area_of(mesh, i), mesh.positions[mesh.indices[3 * i]]), 0);
        }
        EXPECT_LT(glm::length(opening), 1e-5);
        const glm::vec3 size = mesh.max - mesh.min;
        EXPECT_NEAR(std::max({size.x, size.y, size.z}), 0.95, 0.1);
    }
}

TEST_F(Loader, AFileAUriAndTheGamesArchiveGiveOneMesh) {
    const uint64_t key = load("builtin:shard").key;
    write("art/a.hmesh", shard);
    EXPECT_EQ(load("art\\a.hmesh").key, key);
    EXPECT_EQ(load("data:model/x-hibana-mesh;base64," + encode_base64(shard)).key, key);
    options.read_texture = [&](const std::string&) { return shard; };
    EXPECT_EQ(load("converted-by-the-game.glb").key, key);
    EXPECT_EQ(reported, "");
    EXPECT_NE(load("builtin:box").key, key);
}

TEST_F(Loader, AGameIsToldWhatToDoWithAnUnconvertedFile) {
    write("a.obj", triangle_obj);
    load("a.obj");
    EXPECT_THAT(reported, AllOf(HasSubstr("mesh-unconverted"), HasSubstr("`hibana pack`"), HasSubstr("`hibana mesh`")));

    const RunResult result = run_hibana({"mesh", "a.obj", "-o", "a.hmesh"}, {.folder = folder});
    EXPECT_THAT(result.err, HasSubstr("1 x 1 x 0 units"));
    options.convert_mesh = convert_mesh;
    EXPECT_EQ(load("a.hmesh").key, load("a.obj").key);
    EXPECT_EQ(reported, "");
    EXPECT_EQ(run_hibana({"mesh", "a.obj", "-o", "a.obj"}, {.folder = folder}).status, 2);
}

TEST_F(Loader, DamageLimitsAndTheAssetRootAreReported) {
    const auto problem_with = [&](std::string bytes, size_t at = 0, std::string_view patch = "") {
        write("a.hmesh", bytes.replace(at, patch.size(), patch));
        load("a.hmesh");
        return reported;
    };
    for (size_t size = 0; size < shard.size(); size += 13)
        EXPECT_THAT(problem_with(shard.substr(0, size)), HasSubstr("mesh-damaged")) << size;
    const std::string_view ones = "\xff\xff\xff\xff";
    EXPECT_THAT(problem_with(shard, 4, "\2"), HasSubstr("version 2"));
    EXPECT_THAT(problem_with(shard, 8, ones), AllOf(HasSubstr("limit: "), HasSubstr("500000 vertices")));
    EXPECT_THAT(problem_with(shard, 16, ones), HasSubstr("not a number"));
    EXPECT_THAT(problem_with(shard, shard.size() - 4, ones), HasSubstr("does not exist"));
    options.limits.mesh_bytes = 100;
    EXPECT_THAT(problem_with(shard), HasSubstr("limit of 100 bytes"));
    options.asset_root = folder / "mod";
    EXPECT_THAT(problem_with(shard), HasSubstr("mesh-forbidden"));
    options.replace_bad_textures = true;
    EXPECT_THAT(problem_with(shard), HasSubstr("mesh-replaced"));
}

TEST_F(Loader, TheEditorFollowsAMeshAndItsSideFilesAndOutlastsABadSave) {
    const auto files = std::make_shared<TextureFiles>();
    options = reading_through(files, options);
    const std::string obj = std::string("mtllib a.mtl\nusemtl paint\n") + triangle_obj;
    write("a.obj", obj);
    EXPECT_EQ(load("a.obj").colors[0], glm::u8vec4(255));
    EXPECT_FALSE(files->check_disk());

    write("a.mtl", "newmtl paint\nKd 1 0 0\n");
    EXPECT_TRUE(files->check_disk());
    EXPECT_EQ(load("a.obj").colors[0], glm::u8vec4(255, 0, 0, 255));

    write("a.obj", "v 0 0");
    EXPECT_TRUE(files->check_disk());
    EXPECT_EQ(load("a.obj").triangle_count(), 1u);
    EXPECT_THAT(describe(files->warnings(), ""), HasSubstr("keeps the mesh as it was"));

    write("a.obj", obj + "f 3 2 1\n");
    EXPECT_TRUE(files->check_disk());
    EXPECT_EQ(load("a.obj").triangle_count(), 2u);
    EXPECT_TRUE(files->warnings().empty());
}

} // namespace
} // namespace hibana::testing
