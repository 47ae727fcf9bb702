#include "tests/app/mesh/support.hpp"

#include <nlohmann/json.hpp>

namespace hibana::testing {
namespace {

// A unit square in the xy plane, with its buffer in a side file: positions interleaved with normals, then indices,
// then 16-bit UVs.
class Gltf : public MeshTest {
protected:
    Gltf() {
        const struct {
            float vertices[24] = {0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1};
            uint8_t indices[8] = {0, 1, 2, 0, 2, 3, 3, 2};
            uint16_t uvs[8] = {0, 65535, 65535, 65535, 65535, 0, 0, 0};
        } buffer;
        write("my data.bin", {reinterpret_cast<const char*>(&buffer), sizeof buffer});
    }

    hibana_mesh mesh() { return converted("a.gltf", json.dump()); }
    std::string refusal_with(const char* pointer, const nlohmann::json& value) {
        nlohmann::json changed = json;
        changed[nlohmann::json::json_pointer(pointer)] = value;
        return refusal("a.gltf", changed.dump());
    }
    nlohmann::json& primitives() { return json["meshes"][0]["primitives"]; }

    nlohmann::json json = nlohmann::json::parse(R"({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 3}, "indices": 2}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"},
                      {"bufferView": 1, "byteOffset": 8, "componentType": 5123, "normalized": true, "count": 4,
                       "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 96, "byteStride": 24},
                        {"buffer": 0, "byteOffset": 96, "byteLength": 24}],
        "buffers": [{"uri": "my%20data.bin", "byteLength": 120}], "images": [{"uri": "missing.png"}]})");
};

TEST_F(Gltf, ReadsInterleavedAndQuantisedDataFromASideFile) {
    const hibana_mesh square = mesh();
    EXPECT_EQ(square.indices, (std::vector<uint32_t>{0, 1, 2, 0, 2, 3}));
    EXPECT_EQ(square.positions[2], glm::vec3(1, 1, 0));
    EXPECT_EQ(square.uvs, (std::vector<glm::vec2>{{0, 1}, {1, 1}, {1, 0}, {0, 0}}));

    std::vector<std::filesystem::path> side_files;
    convert_mesh_file(folder / "a.gltf", side_files);
    EXPECT_EQ(side_files, std::vector{folder / "my data.bin"});
}

TEST_F(Gltf, NodesPlaceTheirMeshesAndOtherScenesAreLeftOut) {
    json["nodes"] = nlohmann::json::parse(R"([
        {"children": [1, 2], "translation": [0, 0, 5], "rotation": [-0.70710678, 0, 0, 0.70710678]},
        {"mesh": 0, "scale": [-2, 1, 1]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 4, 0, 0, 1]},
        {"mesh": 0, "translation": [99, 99, 99]}])");
    json["scenes"] = nlohmann::json::parse(R"([{"nodes": [3]}, {"nodes": [0]}])");
    json["scene"] = 1;
    const hibana_mesh placed = mesh();
    EXPECT_LT(glm::distance(placed.min, {-2, 0, 2}) + glm::distance(placed.max, {5, 0, 5}), 1e-5);
    EXPECT_NEAR(total_area(placed), 5, 1e-5);
    EXPECT_TRUE(normals_match_winding(placed));
    for (const glm::vec3& normal : placed.normals) EXPECT_NEAR(normal.y, 1, 1e-5);
}

TEST_F(Gltf, PrimitivesOfEachModeMergeWithTheirMaterialsColours) {
    json["materials"] =
        nlohmann::json::parse(R"([{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2159, 0, 0.2]}}])");
    primitives().push_back({{"attributes", {{"POSITION", 0}}}, {"mode", 6}, {"material", 0}});
    primitives().push_back({{"attributes", {{"POSITION", 0}}}, {"mode", 1}});
    EXPECT_EQ(total_area(mesh()), 2);
    EXPECT_THAT(mesh().colors, AllOf(Contains(glm::u8vec4(255)), Contains(glm::u8vec4(255, 128, 0, 51))));

    primitives() = {{{"attributes", {{"POSITION", 0}}}, {"mode", 5}}};
    EXPECT_EQ(mesh().normals.front(), glm::vec3(0, 0, 1));
    EXPECT_EQ(mesh().normals.back(), glm::vec3(0, 0, -1)); // these corners cross over, as a strip
}

TEST_F(Gltf, BinaryAndEmbeddedFilesAgreeAndSparseDataIsRead) {
    const hibana_mesh binary = converted("a.glb", read_text(seeds / "gltf/square.glb"));
    EXPECT_EQ(binary.key, converted("b.gltf", read_text(seeds / "gltf/square.gltf")).key);
    EXPECT_EQ(total_area(binary), 6);
    EXPECT_EQ(binary.colors[0], glm::u8vec4(255, 0, 0, 128));
}

TEST_F(Gltf, DamageIsNamed) {
    EXPECT_THAT(refusal_with("/accessors/0/count", 5), HasSubstr("past the end"));
    EXPECT_THAT(refusal_with("/bufferViews/1/byteOffset", UINT64_MAX), HasSubstr("past the end"));
    EXPECT_THAT(refusal_with("/accessors/0/count", 3), HasSubstr("vertex that does not exist"));
    EXPECT_THAT(refusal_with("/nodes/0/mesh", 7), HasSubstr("mesh 7, which does not exist"));
    EXPECT_THAT(refusal_with("/nodes/0/children/0", 0), HasSubstr("do not form a tree"));
    EXPECT_THAT(refusal_with("/buffers/0/uri", "gone.bin"), AllOf(HasSubstr("mesh-missing"), HasSubstr("gone.bin")));
    EXPECT_THAT(refusal_with("/meshes", nlohmann::json::object()), HasSubstr("it is glTF 1"));
    EXPECT_THAT(refusal_with("/extensionsRequired/0", "KHR_draco_mesh_compression"), HasSubstr("without compression"));
    EXPECT_THAT(refusal("a.gltf", R"({"extras": )" + std::string(9999, '[') + std::string(9999, ']') + "}"),
                HasSubstr("deeper than the limit of 64"));
    const std::string binary = read_text(seeds / "gltf/square.glb");
    for (size_t size = 4; size < binary.size(); size += 37)
        EXPECT_THAT(refusal("a.glb", binary.substr(0, size)), HasSubstr("cut short")) << size;
}

TEST_F(Gltf, AnOversizedMeshIsRefusedBeforeItIsRead) {
    json["accessors"][0] = {{"componentType", 5126}, {"count", 3'000'000'000}, {"type", "VEC3"}};
    EXPECT_THAT(refusal_with("/meshes/0/primitives/0", {{"attributes", {{"POSITION", 0}}}}),
                AllOf(HasSubstr("limit: "), HasSubstr("limit of 500000 triangles")));
}

} // namespace
} // namespace hibana::testing
