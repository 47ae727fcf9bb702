#include "core/draw/batch.hpp"

#include "core/draw/geometry.hpp"

#include <algorithm>

namespace hibana {
namespace {

template <class T, size_t count>
bool all_or_none(T* const (&arrays)[count]) {
    return std::all_of(arrays, arrays + count, [&](T* array) { return !array == !arrays[0]; });
}

} // namespace

hibana_batch part_of(hibana_batch batch, uint32_t first, uint32_t count) {
    first = std::min(first, batch.count);
    batch.count = std::min(count, batch.count - first);
    if (first > 0) for_each_array(batch, [&](auto*& array) { array += size_t{first} * 4 / sizeof *array; });
    return batch;
}

const char* problem_of(const hibana_batch& batch) {
    if (batch.count == 0) return nullptr;
    if (!batch.x || !batch.y || !batch.z || !batch.size || !batch.color) return "a batch needs x, y, z, size and color";
    if (batch.geometry == HIBANA_GEOMETRY_OTHER)
        return "a batch lost its material in a hibana_batch of an earlier version; compile with this version's header";
    const Geometry* geometry = find_geometry(batch.geometry);
    if (!geometry) return "a batch's geometry is not a hibana_geometry";
    if (batch.blend > HIBANA_BLEND_HAZE) return "a batch's blend is not a hibana_blend";
    if (batch.facing > HIBANA_FACING_PLANE) return "a batch's facing is not a hibana_facing";
    if (!std::all_of(batch.axes, batch.axes + 3, all_or_none<const float, 3>)) return "an axis needs its x, y and z";
    if (!all_or_none(batch.uv_offset) || !all_or_none(batch.second_offset) || !all_or_none(batch.edge_color))
        return "uv_offset, second_offset and edge_color each need both of their arrays";
    if (const hibana_material* material = batch.material) {
        if (material->struct_size < sizeof *material || !initialised(material))
            return "fill the material with hibana_material_init first";
        if (material->wrap > HIBANA_WRAP_MIRROR) return "a material's wrap is not a hibana_wrap";
        if (material->cull > HIBANA_CULL_FRONT) return "a material's cull is not a hibana_cull";
    }
    return geometry->problem(batch);
}

} // namespace hibana
