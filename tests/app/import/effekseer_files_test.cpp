// Effekseer's containers, old versions, side files and damage.
#include "app/common/image.hpp"
#include "app/import/effekseer/model.hpp"
#include "tests/app/import/effekseer_files.hpp"
#include "tests/app/import/sources.hpp"
#include "tests/support/temp_folder.hpp"

namespace hibana::testing {
namespace {

auto is_refused_with(const std::string& cause) {
    return ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause));
}
auto importing(const std::string& bytes) {
    return [bytes] { imported(bytes); };
}

std::string word_table(const std::vector<std::string>& words) {
    std::string table = little_endian(words.size(), 2);
    for (size_t i = 0; i < words.size(); ++i)
        table += little_endian(words[i].size(), 2) + words[i] + little_endian(i, 2);
    return table;
}

// A list of one element, without a value, whose children follow.
std::string packed_parent(int name) {
    return little_endian(1, 2) + little_endian(name, 2) + little_endian(0, 4) + little_endian(1, 4);
}
std::string packed_leaf(int name) {
    return little_endian(name, 2) + little_endian(1, 4) + little_endian(0, 2) + little_endian(0, 4);
}

std::string packed_spark() {
    return word_table({"EffekseerProject", "Root", "Children", "Node", "Name"}) + word_table({"spark"}) +
           packed_parent(0) + packed_parent(1) + packed_parent(2) + packed_parent(3) + little_endian(1, 2) +
           packed_leaf(4);
}

TEST(EffekseerFiles, BothContainersHoldTheSameTree) {
    EXPECT_EQ(imported(efkefc_around(packed_spark())).desc, imported(efkproj("Node/Name=spark")).desc);
}

TEST(EffekseerFiles, EveryTruncationIsRefused) {
    const std::string data = packed_spark(), file = efkefc_around(data), model = efkmodel(6);
    for (size_t size = 4; size < file.size(); ++size) EXPECT_THROW(imported(file.substr(0, size)), InputError) << size;
    for (size_t size = 0; size < data.size(); ++size)
        EXPECT_THAT(importing(efkefc_around(data.substr(0, size))), is_refused_with("cut short")) << size;
    for (size_t size = 0; size < model.size(); ++size)
        EXPECT_THROW(effekseer::read_model(model.substr(0, size)), InputError);
}

TEST(EffekseerFiles, OversizedAndDeepFilesAreRefusedWithTheCause) {
    const auto times = [](int count, const std::string& text) {
        std::string all;
        for (int i = 0; i < count; ++i) all += text;
        return all;
    };
    EXPECT_THAT(importing(efkproj(times(33, "Node/Children{ "))), is_refused_with("nodes are nested more than 32"));
    EXPECT_THAT(importing(efkproj(times(1025, "Node= "))), is_refused_with("more than 1024 nodes"));
    EXPECT_THAT(importing("<EffekseerProject>" + times(50000, "<a>") + times(50000, "</a>") + "</EffekseerProject>"),
                is_refused_with("nested more than 100"));
    const std::string tables = word_table({"a"}) + word_table({std::string(60000, 'x')});
    EXPECT_THAT(importing(efkefc_around(tables + times(50000, packed_parent(0)))),
                is_refused_with("nested more than 100"));
    EXPECT_THAT(importing(efkefc_around(tables + little_endian(1000, 2) + times(1000, packed_leaf(0)))),
                is_refused_with("more than 32 MB"));
    EXPECT_THAT(importing(efkefc_around(tables + packed_parent(7))), is_refused_with("damaged"));
    EXPECT_THAT(importing(efkproj("Node/CommonValues/Life=long")), is_refused_with("Node/CommonValues/Life"));
    EXPECT_THAT(importing("SKFE" + little_endian(1610, 4)), is_refused_with("import the .efkefc or .efkproj"));
}

TEST(EffekseerFiles, OldVersionsGiveWhatTheirNewFormDoes) {
    const std::string keys = "Key0{ Value=1 } Key1{ Frame=30 Value=5 LeftX=10 LeftY=9 }";
    const std::pair<std::string, std::string> forms[] = {
        {"CommonValues{ GenerationTime=4 MaxGeneration/Value=3 RemoveWhenLifeIsExtinct=False }",
         "CommonValues{ Generation/GenerationTime=4:4 MaxGeneration/Value=3 Removal/WhenLifeIsExtinct=False }"},
        {"DrawingValues/Sprite{ ColorAll=1 ColorAll_Random/R=3:9 AlphaBlend=2 }",
         "DrawingValues/ColorAll{ Type=1 Random/R=3:9 } RendererCommonValues/AlphaBlend=2"},
        {"DrawingValues{ Type=3 Stripe/ColorAll_Fixed/G=7 }", "DrawingValues{ Type=3 Ribbon/ColorAll_Fixed/G=7 }"},
        {"DrawingValues{ Type=6 Track/ColorCenter_Fixed/A=0 }", "DrawingValues{ Type=6 TrailColorCenter/Fixed/A=0 }"},
        {"DrawingValues{ Type=4 Ring/ViewingAngle_Fixed=100 }",
         "DrawingValues{ Type=4 Ring/RingShape{ Type=1 Crescent{ StartingAngle_Fixed=220 EndingAngle_Fixed=320 } } }"},
        {"LocationAbsValues{ Type=1 Gravity/Gravity/Y=-0.01 }",
         "LocationAbsValues/LocalForceField4{ Type=8 Gravity/Gravity/Y=-0.01 }"},
        {"RendererCommonValues/Distortion=True", "RendererCommonValues/Material=6"},
        {"ScalingValues{ Type=5 FCurve/FCurve/Keys/X{ " + keys + " } } CommonValues/Life=40",
         "ScalingValues{ Type=5 FCurve/FCurve/Keys{ Timeline=0 X{ Sampling=5 " + keys + " } } } CommonValues/Life=40"}};
    for (const auto& [old, now] : forms) {
        const EmitterDesc upgraded = emitter_of(efkproj("Node{ " + old, "ToolVersion=0.50α2"), {.frame = false});
        EXPECT_EQ(upgraded, emitter_of(efkproj("Node{ " + now), {.frame = false})) << old;
        if (old.find("Stripe") != old.npos) continue; // that name is read in every version
        EXPECT_NE(upgraded, emitter_of(efkproj("Node{ " + old), {.frame = false})) << old;
    }
    EXPECT_THAT(imported(efkproj("Node=", "ToolVersion=1.90")), warns_of("after Effekseer 1.80"));
}

TEST(EffekseerFiles, ModelsOfEveryVersionAreRead) {
    for (uint32_t version = 0; version <= 6; ++version) {
        const Mesh mesh = effekseer::read_model(efkmodel(version)).mesh;
        const auto corner = [&](size_t i) { return mesh.positions.at(mesh.indices.at(i)); };
        EXPECT_EQ(face_normal(corner(0), corner(1), corner(2)), glm::vec3(0, 0, 1));
        EXPECT_EQ(mesh.uvs.at(2), glm::vec2(1, 0));
        EXPECT_EQ(mesh.colors.at(2).a, version == 0 ? 255 : 0x40);
    }
}

TEST(EffekseerFiles, ImagesAndModelsBesideTheFileAreEmbedded) {
    const TempFolder folder;
    folder.write("Texture/Sheet.png", encode_png(Image(64, 32)));
    folder.write("Model/blade.efkmodel", efkmodel(5));
    const Imported result = import_file(folder.write(
        "slash.efkproj", efkproj("Node{ DrawingValues{ Type=5 Model/Model=Model/blade.fbx } RendererCommonValues{"
                                 " ColorTexture=texture\\sheet.png UV=2 UVAnimation/AnimationParams{ Start/X=32"
                                 " Size{ X=16 Y=16 } FrameCountX=2 FrameLength/Value=4 } } }")));
    EXPECT_THAT(result.warnings, ::testing::IsEmpty());
    EXPECT_EQ(result.side_files.size(), 2u);
    const EmitterDesc& emitter = result.desc.emitters.at(0);
    EXPECT_EQ(std::pair(emitter.uv.rect_origin, emitter.uv.rect_size), std::pair(glm::vec2(0.5f, 0), glm::vec2(0.5f)));
    EXPECT_EQ(emitter.flipbook, FlipbookDesc({.columns = 2, .fps = 15, .at_end = FlipbookEnd::hold}));
    EXPECT_EQ(played(result.desc, 0.1).stats().alive, 1u); // it loads away from its folder
}

} // namespace
} // namespace hibana::testing
