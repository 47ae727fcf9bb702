#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace hibana {

inline constexpr float axis_limit = 1e7f;
inline constexpr float origin_limit = 1e14f;

// An affine transform.
struct Transform {
    glm::mat3 axes{1};
    glm::vec3 origin{0};

    glm::vec3 point(const glm::vec3& p) const { return axes * p + origin; }

    // `inner` first, and then this.
    Transform operator*(const Transform& inner) const { return {axes * inner.axes, point(inner.origin)}; }

    // One factor for sizes and forces, also when the axes differ in length. A flat effect has no use for z.
    float scale(bool flat) const;

    // Cut down to axis_limit and origin_limit, so that long chains of transforms stay finite.
    Transform limited() const;

    // All zero when the transform flattens space.
    Transform inverse() const;

    bool operator==(const Transform&) const = default;
};

// `fallback` for a vector too short to have a direction.
glm::vec3 unit_vector(const glm::vec3& vector, const glm::vec3& fallback = {0, 1, 0});

// True when each axis still points along its own direction.
bool is_unturned(const glm::mat3& axes);

// Part of the way from one set of axes to another, without the shrinking of a plain blend.
glm::mat3 blend_axes(const glm::mat3& from, const glm::mat3& to, float share);

// About x, then y, then z.
glm::mat3 rotation_matrix(const glm::vec3& degrees);

} // namespace hibana
