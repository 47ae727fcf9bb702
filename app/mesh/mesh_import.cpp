#include "app/mesh/mesh_import.hpp"

#include "app/mesh/readers.hpp"
#include "core/assets/mesh_file.hpp"
#include "core/load/asset_file.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

namespace hibana {

ConvertedFile convert_mesh_file(const std::filesystem::path& file, std::vector<std::filesystem::path>& side_files) {
    const std::string name = json_string(utf8_of(file.lexically_normal()));
    const auto refuse = [&](ProblemCode code, std::string_view reason) {
        return ConvertedFile{.refusal = Refusal{code, fmt::format("cannot use the mesh {}: {}", name, reason)}};
    };
    const FileBytes main = read_file(file, max_mesh_source_bytes);
    if (main.too_large) return refuse(ProblemCode::limit, main.error + "; simplify it, or export it without textures");
    if (!main.error.empty())
        return refuse(ProblemCode::mesh_missing, main.error + "; give a path relative to the preset's folder");

    uint64_t bytes_left = max_mesh_source_bytes - main.bytes.size();
    const ReadSideFile read_side_file = [&](std::string_view reference) {
        FileBytes side =
            read_file(side_files.emplace_back(file.parent_path() / path_of_reference(reference)), bytes_left);
        bytes_left -= side.bytes.size();
        return side;
    };
    try {
        const bool is_obj = equal_ignoring_case(utf8_of(file.extension()), ".obj");
        return {encode_mesh(is_obj ? read_obj(main.bytes, read_side_file) : read_gltf(main.bytes, read_side_file))};
    } catch (const MeshError& error) {
        return refuse(error.code, error.what());
    }
}

ConvertedFile convert_mesh(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> side_files;
    return convert_mesh_file(file, side_files);
}

} // namespace hibana
