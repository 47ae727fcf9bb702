// Flattens a glTF scene into one mesh.
#include "app/mesh/gltf_accessor.hpp"
#include "app/mesh/gltf_file.hpp"
#include "core/assets/mesh_file.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <map>

namespace hibana {
namespace {

glm::dmat4 local_transform(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    glm::dmat4 matrix(1);
    if (node.translation.size() == 3) matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    if (const std::vector<double>& q = node.rotation; q.size() == 4)
        matrix *= glm::mat4_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2])));
    if (node.scale.size() == 3) matrix = glm::scale(matrix, glm::make_vec3(node.scale.data()));
    return matrix;
}

// Which three of a primitive's corners make this triangle.
std::array<size_t, 3> triangle_corners(int mode, size_t triangle) {
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {0, triangle + 1, triangle + 2};
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
        return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
    return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

size_t triangles_in_primitive(int mode, size_t corners) {
    if (mode == TINYGLTF_MODE_TRIANGLES) return corners / 3;
    const bool shares_edges = mode == TINYGLTF_MODE_TRIANGLE_STRIP || mode == TINYGLTF_MODE_TRIANGLE_FAN;
    return shares_edges && corners > 2 ? corners - 2 : 0;
}

class GltfFlattener {
public:
    explicit GltfFlattener(const tinygltf::Model& model) : model_(model) {}

    Mesh flatten() {
        if (model_.scenes.empty())
            for (const tinygltf::Mesh& mesh : model_.meshes) add_mesh(mesh, glm::dmat4(1));
        else add_scene(gltf_item(model_.scenes, std::max(model_.defaultScene, 0), "scene"));
        return builder_.finish();
    }

private:
    void add_scene(const tinygltf::Scene& scene) {
        std::vector<std::pair<int, glm::dmat4>> queue; // each node, with its parent's transform
        for (const int root : scene.nodes) queue.emplace_back(root, glm::dmat4(1));
        std::vector<bool> seen(model_.nodes.size());
        for (size_t next = 0; next < queue.size(); ++next) {
            const auto [index, parent] = queue[next];
            const tinygltf::Node& node = gltf_item(model_.nodes, index, "node");
            if (seen[static_cast<size_t>(index)]) throw_damaged_mesh("its nodes do not form a tree");
            seen[static_cast<size_t>(index)] = true;
            const glm::dmat4 transform = parent * local_transform(node);
            // A skinned mesh ignores its node, and is taken in its bind pose.
            if (node.mesh >= 0)
                add_mesh(gltf_item(model_.meshes, node.mesh, "mesh"), node.skin >= 0 ? glm::dmat4(1) : transform);
            for (const int child : node.children) queue.emplace_back(child, transform);
        }
    }

    void add_mesh(const tinygltf::Mesh& mesh, const glm::dmat4& transform) {
        primitives_ += mesh.primitives.size();
        if (primitives_ > max_mesh_triangles)
            throw MeshError(ProblemCode::limit, fmt::format("it has more than the limit of {} primitives; simplify it",
                                                            max_mesh_triangles));
        for (const tinygltf::Primitive& primitive : mesh.primitives) add_primitive(primitive, transform);
    }

    void add_primitive(const tinygltf::Primitive& primitive, const glm::dmat4& transform) {
        const auto attribute = [&](const std::string& name) {
            const auto found = primitive.attributes.find(name);
            return found == primitive.attributes.end() ? nullptr : &accessor(found->second);
        };
        const tinygltf::PbrMetallicRoughness material =
            primitive.material < 0 ? tinygltf::PbrMetallicRoughness()
                                   : gltf_item(model_.materials, primitive.material, "material").pbrMetallicRoughness;
        const GltfAccessor* positions = attribute("POSITION");
        const GltfAccessor* normals = attribute("NORMAL");
        const GltfAccessor* uvs = attribute(fmt::format("TEXCOORD_{}", material.baseColorTexture.texCoord));
        const GltfAccessor* colors = attribute("COLOR_0");
        const GltfAccessor* indices = primitive.indices < 0 ? nullptr : &accessor(primitive.indices);
        if (!positions) return;

        const glm::dvec4 tint =
            material.baseColorFactor.size() == 4 ? glm::make_vec4(material.baseColorFactor.data()) : glm::dvec4(1);
        const glm::dmat3 normal_transform = glm::transpose(glm::inverse(glm::dmat3(transform)));
        const auto corner_at = [&](size_t place) {
            const size_t vertex = indices ? gltf_index(indices->at(place).x) : place;
            MeshCorner corner{.position = transform * glm::dvec4(glm::dvec3(positions->at(vertex)), 1),
                              .color = glm::convertLinearToSRGB(colors ? colors->at(vertex) * tint : tint)};
            if (normals) corner.normal = normal_transform * glm::dvec3(normals->at(vertex));
            if (uvs) corner.uv = glm::vec2(uvs->at(vertex));
            return corner;
        };
        const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0;
        const size_t triangles = triangles_in_primitive(primitive.mode, (indices ? indices : positions)->size());
        builder_.expect_triangles(triangles);
        for (size_t triangle = 0; triangle < triangles; ++triangle) {
            const auto [a, b, c] = triangle_corners(primitive.mode, triangle);
            const MeshCorner corners[] = {corner_at(a), corner_at(mirrored ? c : b), corner_at(mirrored ? b : c)};
            builder_.add_face(corners);
        }
    }

    const GltfAccessor& accessor(int index) { return accessors_.try_emplace(index, model_, index).first->second; }

    const tinygltf::Model& model_;
    std::map<int, GltfAccessor> accessors_;
    size_t primitives_ = 0; // counted for each node that shows them
    MeshBuilder builder_;
};

} // namespace

Mesh read_gltf(std::string_view bytes, const ReadSideFile& read_side_file) {
    return GltfFlattener(parse_gltf(bytes, read_side_file)).flatten();
}

} // namespace hibana
