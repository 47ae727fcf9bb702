#include "core/api/handles.hpp"
#include "core/base/abi.hpp"

using namespace hibana;

const hibana_mesh* hibana_effect_mesh(const hibana_effect* effect, uint32_t index) {
    return effect && index < effect->asset().meshes.size() ? &effect->asset().meshes[index] : nullptr;
}

hibana_status hibana_mesh_describe(const hibana_mesh* mesh, hibana_mesh_info* info, size_t struct_size) {
    if (!mesh || !info) return HIBANA_ERROR_ARGUMENT;
    copy_out(info, struct_size,
             hibana_mesh_info{.key = mesh->key,
                              .name = mesh->name.c_str(),
                              .positions = &mesh->positions[0].x,
                              .normals = &mesh->normals[0].x,
                              .uvs = &mesh->uvs[0].x,
                              .colors = &mesh->colors[0].x,
                              .indices = mesh->indices.data(),
                              .vertex_count = static_cast<uint32_t>(mesh->positions.size()),
                              .index_count = static_cast<uint32_t>(mesh->indices.size()),
                              .min = {mesh->min.x, mesh->min.y, mesh->min.z},
                              .max = {mesh->max.x, mesh->max.y, mesh->max.z}});
    return HIBANA_OK;
}
