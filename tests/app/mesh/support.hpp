#pragma once

#include "app/mesh/mesh_import.hpp"
#include "core/assets/mesh_file.hpp"
#include "core/platform/files.hpp"
#include "tests/support/program.hpp"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

namespace hibana::testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::HasSubstr;

inline const std::filesystem::path seeds = HIBANA_SOURCE_DIR "/tests/fuzz/import_seeds";

inline constexpr const char* triangle_obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

// Along the triangle's normal, and as long as its area.
inline glm::vec3 area_of(const Mesh& mesh, size_t triangle) {
    const auto corner = [&](size_t i) { return mesh.positions[mesh.indices[3 * triangle + i]]; };
    return glm::cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0f;
}

inline float total_area(const Mesh& mesh) {
    float area = 0;
    for (size_t i = 0; i < mesh.triangle_count(); ++i) area += glm::length(area_of(mesh, i));
    return area;
}

inline bool normals_match_winding(const Mesh& mesh) {
    for (size_t i = 0; i < mesh.indices.size(); ++i)
        if (glm::dot(mesh.normals[mesh.indices[i]], area_of(mesh, i / 3)) <= 0) return false;
    return true;
}

class MeshTest : public ::testing::Test {
protected:
    std::filesystem::path write(const char* name, std::string_view bytes) { return temp.write(folder / name, bytes); }

    hibana_mesh converted(const char* name, std::string_view bytes) {
        const ConvertedFile file = convert_mesh(write(name, bytes));
        if (file.refusal) throw std::runtime_error(file.refusal->message);
        Mesh mesh;
        if (const MeshFault fault = decode_mesh(file.bytes, mesh)) throw std::runtime_error(fault.reason);
        return {name, mesh};
    }

    // "code: message"
    std::string refusal(const char* name, std::string_view bytes) {
        const ConvertedFile file = convert_mesh(write(name, bytes));
        return file.refusal ? Problem{file.refusal->code}.code_name() + (": " + file.refusal->message) : "accepted";
    }

    TempFolder temp;
    std::filesystem::path folder = temp / path_from_utf8("тест 日本 %25");
};

} // namespace hibana::testing
