// Turns a preset's mesh references into meshes.
#pragma once

#include "core/assets/mesh_file.hpp"
#include "core/load/asset_file.hpp"

#include <deque>
#include <map>

namespace hibana {

inline constexpr FileKind mesh_file{"mesh", mesh_media_type, ProblemCode::mesh_missing, ProblemCode::mesh_damaged,
                                    ProblemCode::mesh_forbidden};

class MeshLoader {
public:
    // Adds each distinct mesh to `meshes` once.
    MeshLoader(std::deque<hibana_mesh>& meshes, const BuildOptions& options, Problems& problems)
        : meshes_(meshes), options_(options), problems_(problems) {}

    // `reference` has passed validation, and outlives the loader. Never null: a mesh that cannot be used adds a
    // problem at the parameter `path`, and the built-in box stands in.
    const hibana_mesh* load(std::string_view reference, std::string path);

private:
    std::optional<Refusal> read(std::string_view reference, std::string& name, Mesh& mesh);
    const hibana_mesh* keep_builtin(std::string_view name);
    const hibana_mesh* keep(hibana_mesh mesh);

    std::deque<hibana_mesh>& meshes_;
    const BuildOptions& options_;
    Problems& problems_;
    AssetFileReader files_{mesh_file, options_.limits.mesh_bytes};
    std::map<std::string_view, const hibana_mesh*> loaded_; // by reference
};

// By its extension, in any case: a .glb, .gltf or .obj file, which only the tool can read.
bool needs_conversion(std::string_view path);

} // namespace hibana
