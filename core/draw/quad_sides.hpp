#pragma once

#include <glm/vec3.hpp>

#include <cstdint>

namespace hibana {

// The width and height of some quads of a batch, as vectors in the world.
struct QuadSides {
    static constexpr uint32_t most = 128;

    uint32_t first, count;
    float right[3][most], top[3][most];

    glm::vec3 right_of(uint32_t k) const { return {right[0][k], right[1][k], right[2][k]}; }
    glm::vec3 top_of(uint32_t k) const { return {top[0][k], top[1][k], top[2][k]}; }
};

} // namespace hibana
