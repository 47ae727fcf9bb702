#include "core/load/mesh_loader.hpp"

#include "core/assets/mesh_builtin.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>

namespace hibana {

bool needs_conversion(std::string_view path) {
    const std::string_view extension = path.substr(std::min(path.rfind('.'), path.size()));
    return equal_ignoring_case(extension, ".glb") || equal_ignoring_case(extension, ".gltf") ||
           equal_ignoring_case(extension, ".obj");
}

const hibana_mesh* MeshLoader::load(std::string_view reference, std::string path) {
    const hibana_mesh*& known = loaded_[reference];
    if (known) return known;
    if (reference.starts_with(builtin_prefix)) return known = keep_builtin(reference.substr(builtin_prefix.size()));

    std::string name;
    Mesh mesh;
    std::optional<Refusal> refusal = read(reference, name, mesh);
    if (!refusal) return known = keep({std::move(name), std::move(mesh)});
    problems_.push_back({options_.replace_bad_textures ? ProblemCode::mesh_replaced : refusal->code, std::move(path),
                         std::move(refusal->message)});
    return keep_builtin("box");
}

std::optional<Refusal> MeshLoader::read(std::string_view reference, std::string& name, Mesh& mesh) {
    const bool convert = options_.convert_mesh && names_a_file(reference) && needs_conversion(reference);
    AssetFile file = files_.read(reference, options_, convert ? options_.convert_mesh : nullptr);
    if (file.refusal) return file.refusal;
    name = std::move(file.name);
    if (file.external)
        return Refusal{ProblemCode::mesh_missing,
                       "read_texture gave no bytes for " + json_string(name) + "; a mesh cannot be external"};
    // A game's read_texture may have answered with the converted file, so the bytes decide and not the name.
    if (!is_mesh_file(file.bytes) && (needs_conversion(name) || file.bytes.starts_with("glTF")))
        return Refusal{ProblemCode::mesh_unconverted,
                       json_string(name) + " is a glTF or OBJ file, which only the hibana program reads; load the "
                                           "preset that `hibana pack` writes, or name the .hmesh file that `hibana "
                                           "mesh` makes of it"};
    const MeshFault fault = decode_mesh(file.bytes, mesh);
    if (!fault) return std::nullopt;
    return Refusal{fault.too_large ? ProblemCode::limit : ProblemCode::mesh_damaged,
                   "cannot use the mesh " + json_string(name) + ": " + fault.reason +
                       (fault.too_large ? "; simplify it" : "; export it again as .glb, .gltf or .obj")};
}

const hibana_mesh* MeshLoader::keep_builtin(std::string_view name) {
    return keep({std::string(builtin_prefix).append(name), find_builtin_mesh(name)->make()});
}

const hibana_mesh* MeshLoader::keep(hibana_mesh mesh) {
    for (const hibana_mesh& kept : meshes_)
        if (kept.key == mesh.key) return &kept;
    return &meshes_.emplace_back(std::move(mesh));
}

} // namespace hibana
