// Where a field is sampled: on a grid, or at a batch of points.
#pragma once

#include "core/desc/field_desc.hpp"

#include <glm/vec3.hpp>

namespace hibana {

// Sample (i, j, k) lies at origin + (i, j, k) * extent / size; `first` and `count` pick a window.
struct Grid {
    glm::uvec3 size{1, 1, 1};
    glm::dvec3 origin{0, 0, 0};
    glm::dvec3 extent{1, 1, 1};
    glm::ivec3 first{0, 0, 0};
    glm::uvec3 count{1, 1, 1};
};

// All of the field's cells over so many samples.
inline Grid whole_grid(const FieldDesc& desc, uint32_t width, uint32_t height, uint32_t depth = 1) {
    const glm::uvec3 size(width, height, depth);
    return {size, {0, 0, 0}, {desc.cells.x, desc.cells.y, desc.depth}, {0, 0, 0}, size};
}

// Point i lies at (x[i], y[i], z[i]) * frequency + shift. `z` may be null.
struct Points {
    const float* x = nullptr;
    const float* y = nullptr;
    const float* z = nullptr;
    size_t count = 0;
    float frequency = 1;
    glm::dvec3 shift{0, 0, 0};
};

} // namespace hibana
