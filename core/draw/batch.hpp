// A hibana_batch as a set of arrays.
#pragma once

#include <hibana/hibana.h>

namespace hibana {

// Calls visit(pointer) with a reference to each array that is not null. Every entry of each is four bytes.
template <class Visit>
void for_each_array(hibana_batch& batch, const Visit& visit) {
    const auto each = [&](auto&... arrays) { ((arrays ? visit(arrays) : void()), ...); };
    each(batch.x, batch.y, batch.z, batch.size, batch.color, batch.rotation, batch.brightness, batch.frame);
    each(batch.erosion, batch.stretch_x, batch.stretch_y, batch.stretch_z, batch.along);
    each(batch.middle, batch.arc_start, batch.arc);
    for (auto& axis : batch.axes) each(axis[0], axis[1], axis[2]);
    for (int i = 0; i < 2; ++i)
        each(batch.uv_offset[i], batch.second_offset[i], batch.edge_color[i], batch.radius[i], batch.height[i]);
}

// `count` entries from `first` on, or as many of them as there are.
hibana_batch part_of(hibana_batch batch, uint32_t first, uint32_t count);

// As hibana_batch_problem.
const char* problem_of(const hibana_batch& batch);

} // namespace hibana
