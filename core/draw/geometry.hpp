// A kind of geometry. Each is a file in core/draw/geometry, and a row in geometry.cpp.
#pragma once

#include "core/draw/batcher.hpp"
#include "core/draw/eye.hpp"
#include "core/draw/triangle_writer.hpp"

#include <memory>

namespace hibana {

struct Geometry {
    // From particles to a batch.
    std::unique_ptr<Batcher> (*make_batcher)(const BatchSource& source);

    // What a batch made by hand lacks; null for nothing.
    const char* (*problem)(const hibana_batch& batch);

    // From a batch to triangles.
    TriangleCounts (*count_triangles)(const hibana_batch& batch);
    void (*write_triangles)(const hibana_batch& batch, const Eye& eye, TriangleWriter& writer);
};

template <class Derived>
std::unique_ptr<Batcher> make_batcher(const BatchSource& source) {
    return std::make_unique<Derived>(source);
}

// Null for DrawAs::none, and for a number that is not a hibana_geometry.
const Geometry* find_geometry(DrawAs draw);
const Geometry* find_geometry(uint32_t geometry);

} // namespace hibana
