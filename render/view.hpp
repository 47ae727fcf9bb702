// The camera and viewport of one draw, in the terms that the shaders and the draw plan use.
#pragma once

#include <glm/mat4x4.hpp>

namespace hibana::render {

struct View {
    // Throws Failure for matrices that are not finite, or that flatten the picture.
    View(const float* view_matrix, const float* projection_matrix, float viewport_width, float viewport_height);

    const float* view; // as they were given
    const float* projection;
    glm::mat4 view_projection;
    glm::vec3 right, up, back; // unit vectors in world space
    glm::vec3 position;
    glm::vec4 eye;           // its position, or with w = 0 the direction to an orthographic camera
    glm::vec2 half_viewport; // pixels
    float pixels_per_unit;   // where clip-space w is 1
    glm::vec4 depth_terms;   // at clip-space depth d, distance from the camera is (x * d + y) / (z * d + w)
    bool suits_points;       // a square that faces the camera lands on the screen as an upright square

    // Whether triangles that are anticlockwise in the world, seen from their front, are clockwise on the screen.
    bool reverses_winding(bool reversed_depth) const;
};

} // namespace hibana::render
