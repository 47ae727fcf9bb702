#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace hibana {

// An affine transform.
struct Transform {
    glm::mat3 axes{1};
    glm::vec3 origin{0};

    glm::vec3 point(const glm::vec3& p) const { return axes * p + origin; }

    // One factor for sizes and forces, also when the axes differ in length.
    float scale() const;

    // All zero when the transform flattens space.
    Transform inverse() const;

    bool operator==(const Transform&) const = default;
};

// `fallback` for a vector too short to have a direction.
glm::vec3 unit_vector(const glm::vec3& vector, const glm::vec3& fallback = {0, 1, 0});

// About x, then y, then z.
glm::mat3 rotation_matrix(const glm::vec3& degrees);

} // namespace hibana
