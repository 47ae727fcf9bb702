// Collects faces as a file gives them, and makes an indexed mesh with everything that the file left out.
#pragma once

#include "app/common/error.hpp"
#include "core/assets/mesh.hpp"
#include "core/preset/problem.hpp"

#include <glm/glm.hpp>

#include <optional>
#include <span>

namespace hibana {

// Its text is the cause and the remedy, without the file's name.
struct MeshError : InputError {
    MeshError(ProblemCode problem, const std::string& text) : InputError(text), code(problem) {}
    ProblemCode code;
};

[[noreturn]] void throw_damaged_mesh(std::string_view cause);

struct MeshCorner {
    glm::vec3 position{0};
    glm::vec3 normal{0};         // of any length; zero when the file has none
    std::optional<glm::vec2> uv; // (0, 0) is the top left
    glm::vec4 color{1};          // sRGB, 0 to 1
};

class MeshBuilder {
public:
    // A polygon, which may be concave, anticlockwise from the front. Corners without normals are shaded flat in
    // smoothing group 0, and otherwise smooth with the faces of their group. Throws MeshError past the limits.
    void add_face(std::span<const MeshCorner> corners, uint32_t smoothing_group = 0);

    // Throws MeshError unless so many more triangles fit.
    void expect_triangles(uint64_t count) const;

    // Corners without UVs get the texture projected over the mesh's bounds, along the axis that they face most.
    // Throws MeshError unless the result passes check_mesh.
    Mesh finish();

private:
    struct Triangle {
        MeshCorner corners[3];
        uint32_t smoothing_group;
    };

    void add_missing_normals();
    void add_missing_uvs();

    std::vector<Triangle> triangles_;
};

} // namespace hibana
