// Every shape, in 3D and 2D, as one of a few forms that the spawn kernel knows.
#pragma once

#include "core/base/transform.hpp"
#include "core/desc/emitter_desc.hpp"

namespace hibana {

// The numbers of a ShapeDesc, which keys can change.
struct ShapeDimensions {
    float radius, thickness, length, arc;
    glm::vec3 size, rotation, scale;
    PolarDesc polar;
};

struct Shape {
    enum class Form : uint8_t { point, ball, ring, disc, box, cone, wedge, line, source, polar };

    Form form = Form::point;
    bool hollow = false;
    bool even = false;
    bool tints = false;
    bool closed = false; // its main coordinate ends where it began, so the last even step is left out
    uint32_t steps = 0;
    float radius = 0;
    float inner_radius = 0;
    float length = 0;
    float arc = 1;        // turns
    float polar_span = 2; // of the cosine from +y: 1 for a hemisphere
    glm::vec3 size{0};
    float face_shares[2] = {0, 0}; // of the box's surface: the x faces, and those with the y faces
    PolarDesc polar;               // with unit vectors
    glm::mat3 rotation{1};
    Transform transform; // into the effect's space

    Shape() = default;
    Shape(const EmitterDesc& emitter, const ShapeDimensions& given, bool flat);
};

} // namespace hibana
