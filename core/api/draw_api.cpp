#include "core/api/handles.hpp"
#include "core/base/abi.hpp"
#include "core/draw/triangles.hpp"

#include <cmath>

using namespace hibana;

namespace {

bool usable_matrix(const float* matrix) {
    return matrix && std::all_of(matrix, matrix + 16, [](float entry) { return std::abs(entry) <= 1e12f; });
}

glm::mat4 as_matrix(const float* entries) {
    glm::mat4 matrix;
    std::memcpy(&matrix[0].x, entries, sizeof matrix);
    return matrix;
}

hibana_status build(BatchList& list, std::span<const hibana_instance* const> instances, const float* view) {
    if (view && !usable_matrix(view)) return HIBANA_ERROR_ARGUMENT;
    for (const hibana_instance* instance : instances) {
        if (!instance) return HIBANA_ERROR_ARGUMENT;
        list.add(instance->asset, instance->simulation);
    }
    const auto towards_camera = view ? std::optional(glm::vec3(view[2], view[6], view[10])) : std::nullopt;
    return list.build(towards_camera) ? HIBANA_OK : HIBANA_ERROR_LIMIT;
}

} // namespace

hibana_status hibana_draw_list_create(const hibana_host* host, hibana_draw_list** list) {
    if (list) *list = nullptr;
    Host services;
    if (!list || !read_host(host, services)) return HIBANA_ERROR_ARGUMENT;
    return guarded([&] {
        *list = new hibana_draw_list{BatchList(services)};
        return HIBANA_OK;
    });
}

void hibana_draw_list_destroy(hibana_draw_list* list) { delete list; }

hibana_status hibana_draw_list_build(hibana_draw_list* list, const hibana_instance* const* instances,
                                     uint32_t instance_count, const float view[16], uint32_t* batch_count) {
    if (batch_count) *batch_count = 0;
    if (!list) return HIBANA_ERROR_ARGUMENT;
    list->list.clear();
    if (!instances && instance_count > 0) return HIBANA_ERROR_ARGUMENT;
    const hibana_status status = guarded([&] { return build(list->list, {instances, instance_count}, view); });
    if (status != HIBANA_OK) list->list.clear();
    if (batch_count) *batch_count = static_cast<uint32_t>(list->list.batches().size());
    return status;
}

hibana_status hibana_draw_list_batch(const hibana_draw_list* list, uint32_t index, hibana_batch* batch,
                                     size_t struct_size) {
    if (!list || !batch || index >= list->list.batches().size()) return HIBANA_ERROR_ARGUMENT;
    copy_out(batch, struct_size, list->list.batches()[index]);
    return HIBANA_OK;
}

hibana_status hibana_draw_list_triangles(const hibana_draw_list* list, uint32_t index, const float view[16],
                                         const float projection[16], float viewport_height, hibana_vertex* vertices,
                                         size_t struct_size, size_t capacity, size_t* count) {
    return guarded([&] {
        if (!list || !count || index >= list->list.batches().size() || !usable_matrix(view) ||
            !usable_matrix(projection) || !(viewport_height > 0 && viewport_height < 1e9f))
            return HIBANA_ERROR_ARGUMENT;
        const hibana_batch& batch = list->list.batches()[index];
        *count = triangle_vertex_count(batch);
        if (vertices && capacity < *count) return HIBANA_ERROR_BUFFER;
        if (vertices)
            expand_to_triangles(batch, {as_matrix(view), as_matrix(projection), viewport_height}, vertices,
                                struct_size);
        return HIBANA_OK;
    });
}
