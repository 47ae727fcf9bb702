#include "app/mesh/readers.hpp"

#include "core/preset/json_scan.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <numeric>
#include <sstream>

namespace hibana {
namespace {

// A missing .mtl file is no error: the faces stay white.
class MaterialFiles : public tinyobj::MaterialReader {
public:
    explicit MaterialFiles(const ReadSideFile& read) : read_(read) {}

    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* by_name, std::string* warning, std::string* error) override {
        const FileBytes file = read_(name);
        std::istringstream text(file.bytes);
        if (file.error.empty()) tinyobj::LoadMtl(by_name, materials, &text, warning, error);
        return file.error.empty();
    }

private:
    const ReadSideFile& read_;
};

template <glm::length_t size>
glm::vec<size, float> obj_vector(const std::vector<float>& numbers, int index) {
    if (index < 0 || static_cast<size_t>(index) >= numbers.size() / size)
        throw_damaged_mesh("a face names a vertex, UV or normal that does not exist");
    glm::vec<size, float> vector;
    for (glm::length_t i = 0; i < size; ++i) vector[i] = numbers[static_cast<size_t>(index) * size + i];
    return vector;
}

// Exporters write any colour, even black, beside a texture that is meant to replace it.
glm::vec3 diffuse_color(const std::vector<tinyobj::material_t>& materials, int index) {
    if (index < 0 || static_cast<size_t>(index) >= materials.size()) return glm::vec3(1);
    const tinyobj::material_t& material = materials[static_cast<size_t>(index)];
    if (!material.diffuse_texname.empty()) return glm::vec3(1);
    return {material.diffuse[0], material.diffuse[1], material.diffuse[2]};
}

MeshCorner obj_corner(const tinyobj::attrib_t& vertices, const tinyobj::index_t& index, const glm::vec3& tint) {
    MeshCorner corner{.position = obj_vector<3>(vertices.vertices, index.vertex_index),
                      .color = glm::vec4(obj_vector<3>(vertices.colors, index.vertex_index) * tint, 1)};
    if (index.normal_index != -1) corner.normal = obj_vector<3>(vertices.normals, index.normal_index);
    if (index.texcoord_index != -1) {
        const glm::vec2 from_bottom = obj_vector<2>(vertices.texcoords, index.texcoord_index);
        corner.uv = glm::vec2(from_bottom.x, 1 - from_bottom.y);
    }
    return corner;
}

} // namespace

Mesh read_obj(std::string_view text, const ReadSideFile& read_side_file) {
    std::optional<std::string> utf8 = to_utf8(text);
    if (!utf8) throw_damaged_mesh("it is not UTF-8 or UTF-16 text");
    std::istringstream stream(std::move(*utf8));
    MaterialFiles material_files(read_side_file);
    tinyobj::attrib_t vertices;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning, error;
    constexpr bool triangulate = false; // the library's way loses parts of some polygons
    if (!tinyobj::LoadObj(&vertices, &shapes, &materials, &warning, &error, &stream, &material_files, triangulate))
        throw_damaged_mesh("it is not valid OBJ: " + error.substr(0, error.find('\n')));

    MeshBuilder builder;
    std::vector<MeshCorner> corners;
    for (const tinyobj::shape_t& shape : shapes) {
        const tinyobj::mesh_t& faces = shape.mesh;
        // Older versions of the library count a face's corners in one byte.
        const auto& counts = faces.num_face_vertices;
        if (std::accumulate(counts.begin(), counts.end(), size_t{0}) != faces.indices.size() ||
            std::any_of(counts.begin(), counts.end(), [](size_t count) { return count > 255; }))
            throw MeshError(ProblemCode::limit, "a face has more than the limit of 255 corners; export triangles");
        auto index = faces.indices.begin();
        for (size_t face = 0; face < faces.num_face_vertices.size(); ++face) {
            const glm::vec3 tint = diffuse_color(materials, faces.material_ids[face]);
            corners.clear();
            while (corners.size() < faces.num_face_vertices[face])
                corners.push_back(obj_corner(vertices, *index++, tint));
            builder.add_face(corners, faces.smoothing_group_ids[face]);
        }
    }
    return builder.finish();
}

} // namespace hibana
