// Births on a mesh's surface and in an image.
#include "app/document/asset_paths.hpp"
#include "app/preview/source_outline.hpp"
#include "core/api/effect_builder.hpp"
#include "core/base/base64.hpp"
#include "tests/app/mesh/support.hpp"
#include "tests/support/playing.hpp"

#include "app/common/image.hpp"

namespace hibana::testing {
namespace {

class BirthShape : public MeshTest {
protected:
    BirthShape() {
        // A triangle of area 0.5 that faces +z, one without area, and one of area 1.5 that faces +x.
        write("art/two.obj",
              "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nv 5 0 0 0 0 1\nv 5 3 0 0 0 1\nv 5 0 1 0 0 1\n"
              "f 1 2 3\nf 1 2 2\nf 4 5 6\n");
        Image image(4, 2);
        std::copy_n("\xff\0\0\xff", 4, image.pixel(0, 0));
        std::copy_n("\0\xff\0\x40", 4, image.pixel(1, 0));
        std::copy_n("\0\0\xff\xc0", 4, image.pixel(3, 1));
        write("art/dots.png", encode_png(image));
    }

    static std::string burst(int count, const std::string& shape, const std::string& more = "") {
        return emitter_text(R"("rate": 0, "capacity": 5000, "bursts": [{"count": )" + std::to_string(count) + "}], " +
                            more + R"("shape": {)" + shape + "}");
    }

    BuiltEffect build(const std::string& json) const {
        const Preset preset = read_preset(json);
        if (!preset.ok()) throw std::runtime_error(describe(preset.problems, "preset"));
        return build_effect(preset.desc, options);
    }

    Instance play_for(double seconds, const std::string& json) const {
        const BuiltEffect built = build(json);
        if (!built.effect) throw std::runtime_error(describe(built.problems, "preset"));
        Instance instance(built.effect);
        play(instance, seconds);
        return instance;
    }

    BuildOptions options{.folder = folder, .convert_mesh = convert_mesh};
    const std::string on_mesh = R"("type": "mesh", "mesh": "art/two.obj")";
    const std::string in_image = R"("type": "image", "image": "art/dots.png", "length": 8)";
};

TEST_F(BirthShape, AMeshIsCoveredByAreaAndGivesItsNormalsAndColours) {
    const std::vector<hibana_particle> particles =
        play_for(0.1, burst(4000, on_mesh + R"(, "tint": true)", R"("aim": "outward", "speed": 2, )")).particles();
    ASSERT_EQ(particles.size(), 4000u);
    glm::vec3 sum(0);
    int on_small = 0;
    for (const hibana_particle& particle : particles) {
        const glm::vec3 born = vec(particle.position) - vec(particle.velocity) * particle.age;
        const bool small = born.x < 2;
        ASSERT_LT(glm::distance(vec(particle.velocity), small ? glm::vec3(0, 0, 2) : glm::vec3(2, 0, 0)), 1e-4);
        ASSERT_NEAR(small ? born.z : born.x - 5, 0, 1e-4);
        ASSERT_LE(small ? born.x + born.y : born.y / 3 + born.z, 1.0001);
        ASSERT_EQ(particle.color[0], small ? 1 : 0);
        on_small += small;
        if (!small) sum += born;
    }
    EXPECT_NEAR(on_small, 1000, 90);
    EXPECT_LT(glm::distance(sum / float(4000 - on_small), {5, 1, 1 / 3.0f}), 0.05); // the centroid
}

TEST_F(BirthShape, AnEvenBurstPutsOneParticleOnEachOpaquePixelInItsColour) {
    const std::string even = in_image + R"(, "spacing": "even", "tint": true)";
    const std::vector<hibana_particle> two = play_for(0.1, burst(2, even, R"("speed": 0, )")).particles();
    ASSERT_EQ(two.size(), 2u);
    EXPECT_EQ(vec(two[0].position), glm::vec3(-3, 1, 0));
    EXPECT_EQ(vec(two[1].position), glm::vec3(3, -1, 0));
    EXPECT_THAT(two[1].color, ::testing::ElementsAre(0, 0, 1, 1));
    const std::vector<hibana_particle> three =
        play_for(0.1, burst(3, even + R"(, "threshold": 0.1)", R"("speed": 0, )")).particles();
    EXPECT_EQ(vec(three.at(1).position), glm::vec3(-1, 1, 0));
}

TEST_F(BirthShape, RandomBirthsStayInsideOpaquePixelsAndKeepTheirOwnColour) {
    int top_left = 0;
    for (const hibana_particle& particle : play_for(0.1, burst(1000, in_image, R"("speed": 0, )")).particles()) {
        const glm::vec3 at = vec(particle.position),
                        offset = glm::abs(at - glm::vec3(3, -1, 0) * (at.x > 0 ? 1.f : -1.f));
        ASSERT_TRUE(offset.x <= 1 && offset.y <= 1 && offset.z == 0);
        ASSERT_THAT(particle.color, Each(1));
        top_left += at.x < 0;
    }
    EXPECT_NEAR(top_left, 500, 50);
}

TEST_F(BirthShape, EveryInstructionSetGivesTheSameBits) {
    for (const std::string& shape : {on_mesh, in_image, std::string(R"("type": "mesh", "spacing": "even")")}) {
        std::set<uint64_t> hashes;
        for (const SimdTarget target : usable_simd_targets()) {
            options.simd = target;
            hashes.insert(
                play_for(0.2, burst(333, shape + R"(, "tint": true)", R"("aim": "outward", "speed": 1, )")).hash());
        }
        EXPECT_EQ(hashes.size(), 1u) << shape;
    }
}

TEST_F(BirthShape, NowhereToBeBornIsAnErrorAndInTheEditorAWarning) {
    write("art/two.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
    write("art/dots.png", encode_png(Image(2, 2)));
    EXPECT_THAT(describe(build(burst(1, on_mesh)).problems, ""), HasSubstr("shape.mesh: the mesh has no area"));
    EXPECT_THAT(describe(build(burst(1, in_image)).problems, ""), HasSubstr("shape.image: no pixel's alpha"));
    write("art/dots.png", encode_png(Image(2, 2)).substr(0, 45));
    EXPECT_THAT(describe(build(burst(1, in_image)).problems, ""), HasSubstr("is damaged"));
    EXPECT_FALSE(build(burst(1, on_mesh)).effect);
    options.replace_bad_textures = true;
    for (const std::string& shape : {on_mesh, in_image}) EXPECT_EQ(play_for(0.1, burst(5, shape)).stats().alive, 5u);
}

TEST_F(BirthShape, AGamePlaysThePackedPresetAsTheToolPlaysTheOriginal) {
    for (const std::string& shape : {on_mesh, in_image}) {
        write("a.json", burst(50, shape));
        ASSERT_EQ(run_hibana({"pack", folder / "a.json", "-o", temp / "packed.json"}).status, 0);
        EXPECT_EQ(played(read_text(temp / "packed.json"), 0.1).hash(), play_for(0.1, burst(50, shape)).hash());
    }
    Effect unpacked;
    EXPECT_EQ(unpacked.load_file(write("a.json", burst(50, on_mesh))), HIBANA_ERROR_MESH);
    EXPECT_THAT(unpacked.error(), HasSubstr("hibana pack"));
}

TEST_F(BirthShape, SavingElsewhereKeepsTheMeshWithinReach) {
    const EffectDesc moved = rebase_assets(read_preset(burst(1, on_mesh)).desc, folder, folder / "art/deep");
    EXPECT_EQ(moved.emitters[0].shape.mesh, "../two.obj");
}

TEST_F(BirthShape, OutlinesFollowEdgesAndOpaquePixels) {
    EXPECT_EQ(source_outlines(build(burst(1, on_mesh)).effect).at("e").size(), 6u);
    const SourceOutline dots = source_outlines(build(burst(1, in_image)).effect).at("e");
    EXPECT_EQ(dots.size(), 8u);
    EXPECT_EQ(dots.front().front(), glm::vec3(-0.5f, 0.25f, 0));
}

} // namespace
} // namespace hibana::testing
