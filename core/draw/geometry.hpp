// A kind of geometry. Each is one file in core/draw/geometry and one row in geometry.cpp.
#pragma once

#include "core/draw/eye.hpp"
#include "core/draw/triangle_writer.hpp"

namespace hibana {

struct Geometry {
    // What a batch made by hand lacks; null for nothing.
    const char* (*problem)(const hibana_batch& batch);

    TriangleCounts (*count_triangles)(const hibana_batch& batch);
    void (*write_triangles)(const hibana_batch& batch, const Eye& eye, TriangleWriter& writer);
};

// Null for a number that is not a hibana_geometry.
const Geometry* find_geometry(uint32_t geometry);

} // namespace hibana
