// A mesh's surface or an image's opaque pixels, as places to be born. Sampling is scalar code that is compiled once,
// so every instruction set gets the same bits.
#pragma once

#include "core/base/pixels.hpp"

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>

#include <memory>
#include <span>

namespace hibana {

struct ShapeSource {
    struct Point {
        glm::vec3 position;
        glm::vec3 outward; // of any length: a mesh's normal, or away from an image's centre
        glm::u8vec4 color;
    };

    // Keeps the triangles that have an area.
    ShapeSource(std::vector<Point> mesh_vertices, std::span<const uint32_t> mesh_indices);

    // Keeps the pixels whose alpha is above `threshold`. The image is one unit wide, and centred in the xy plane.
    ShapeSource(std::shared_ptr<const Pixels> pixels, float threshold);

    bool empty() const { return indices.empty(); }

    // Takes three numbers from 0 to 1, and is uniform by area. `u` runs through the triangles or pixels in order. With
    // `centred`, a point of an image is its pixel's centre.
    Point sample(float u, float v, float w, bool centred) const;

    // Takes pixels from the image's top left.
    glm::vec3 image_position(float x, float y) const;

    uint64_t key = 0;              // equal for equal contents
    std::vector<uint32_t> indices; // three vertices for each triangle, or else the opaque pixels
    std::vector<Point> vertices;
    std::vector<double> areas;           // of the triangles, as a running total
    std::shared_ptr<const Pixels> image; // null for a mesh
};

} // namespace hibana
