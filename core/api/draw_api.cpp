#include "core/api/arguments.hpp"
#include "core/api/handles.hpp"
#include "core/base/abi.hpp"
#include "core/draw/batch.hpp"
#include "core/draw/geometry.hpp"
#include "core/draw/strip_edges.hpp"

#include <cmath>

using namespace hibana;

namespace {

// Empty when an argument is not usable.
std::optional<Eye> eye_for(const float* view, const float* projection, float viewport_height) {
    const std::optional<glm::mat4> to_view = read_matrix(view), to_clip = read_matrix(projection);
    if (!to_view || !to_clip || !(viewport_height > 0 && viewport_height < 1e9f)) return std::nullopt;
    return Eye(*to_view, *to_clip, viewport_height);
}

hibana_batch callers_batch(const hibana_batch& given, size_t struct_size) {
    hibana_batch batch{};
    std::memcpy(&batch, &given, std::min(struct_size, sizeof batch));
    for (uint32_t* at_least_one : {&batch.columns, &batch.rows, &batch.frames})
        *at_least_one = std::max(*at_least_one, 1u);
    return batch;
}

constexpr hibana_triangles default_triangles{
    .count = UINT32_MAX, .vertex_size = sizeof(hibana_vertex), .extra_size = sizeof(hibana_vertex_extra)};

hibana_status build(BatchList& list, std::span<const hibana_instance* const> instances, const float* view) {
    if (view && !read_matrix(view)) return HIBANA_ERROR_ARGUMENT;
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
    const hibana_batch& whole = list->list.batches()[index];
    copy_out(batch, struct_size, whole);
    // A program of version 1.0 cannot see `features`, and would take the batch for a plain one.
    const bool loses_material = whole.material && struct_size <= offsetof(hibana_batch, material);
    if (loses_material && struct_size >= offsetof(hibana_batch, x) && whole.geometry <= HIBANA_GEOMETRY_RIBBONS)
        batch->geometry = HIBANA_GEOMETRY_OTHER;
    return HIBANA_OK;
}

hibana_status hibana_draw_list_triangles(const hibana_draw_list* list, uint32_t index, const float view[16],
                                         const float projection[16], float viewport_height, hibana_vertex* vertices,
                                         size_t struct_size, size_t capacity, size_t* count) {
    return guarded([&] {
        const std::optional<Eye> eye = eye_for(view, projection, viewport_height);
        if (!list || !count || index >= list->list.batches().size() || !eye) return HIBANA_ERROR_ARGUMENT;
        const hibana_batch& batch = list->list.batches()[index];
        const Geometry& geometry = *find_geometry(batch.geometry);
        *count = geometry.count_triangles(batch).indices;
        if (!vertices) return HIBANA_OK;
        if (capacity < *count) return HIBANA_ERROR_BUFFER;
        TriangleWriter writer(batch, {.vertices = vertices, .vertex_size = struct_size});
        geometry.write_triangles(batch, *eye, writer);
        writer.flush();
        return HIBANA_OK;
    });
}

void hibana_material_init(hibana_material* material, size_t struct_size) {
    initialise(material, struct_size, plain_material);
}

void hibana_triangles_init(hibana_triangles* triangles, size_t struct_size) {
    initialise(triangles, struct_size, default_triangles);
}

const char* hibana_batch_problem(const hibana_batch* batch, size_t struct_size) {
    return batch ? problem_of(callers_batch(*batch, struct_size)) : "the batch is null";
}

hibana_status hibana_batch_triangles(const hibana_batch* batch, size_t struct_size, const float view[16],
                                     const float projection[16], float viewport_height, hibana_triangles* triangles) {
    return guarded([&] {
        const std::optional<Eye> eye = eye_for(view, projection, viewport_height);
        if (!eye || hibana_batch_problem(batch, struct_size) || !triangles || !initialised(triangles) ||
            triangles->struct_size < sizeof *triangles || !triangles->vertices != !triangles->indices)
            return HIBANA_ERROR_ARGUMENT;
        const hibana_batch part = part_of(callers_batch(*batch, struct_size), triangles->first, triangles->count);
        const Geometry* geometry = find_geometry(part.geometry);
        const TriangleCounts counts = part.count > 0 ? geometry->count_triangles(part) : TriangleCounts{};
        triangles->vertex_count = counts.vertices;
        triangles->index_count = counts.indices;
        if (!triangles->vertices || part.count == 0) return HIBANA_OK;
        if (counts.vertices > UINT32_MAX) return HIBANA_ERROR_LIMIT;
        if (triangles->vertex_capacity < counts.vertices || triangles->index_capacity < counts.indices)
            return HIBANA_ERROR_BUFFER;
        TriangleWriter writer(part, *triangles);
        geometry->write_triangles(part, *eye, writer);
        writer.flush();
        return HIBANA_OK;
    });
}

hibana_status hibana_batch_strip_edges(const hibana_batch* batch, size_t struct_size, const float view[16],
                                       const float projection[16], float viewport_height, float* edges,
                                       size_t capacity) {
    return guarded([&] {
        const std::optional<Eye> eye = eye_for(view, projection, viewport_height);
        if (!eye || !edges || hibana_batch_problem(batch, struct_size)) return HIBANA_ERROR_ARGUMENT;
        const hibana_batch strips = callers_batch(*batch, struct_size);
        if (strips.geometry != HIBANA_GEOMETRY_RIBBONS && strips.geometry != HIBANA_GEOMETRY_STRIPS)
            return HIBANA_ERROR_ARGUMENT;
        if (capacity < size_t{5} * strips.count) return HIBANA_ERROR_BUFFER;
        strip_kernels_for(best_simd_target()).find_edges(strips, *eye, {edges, strips.count});
        return HIBANA_OK;
    });
}
