// The parts of what an emitter's particles are drawn as. core/preset/geometry_tables.cpp explains each member.
#pragma once

#include "core/desc/motion_desc.hpp"

#include <glm/vec2.hpp>

namespace hibana {

// Distances are shares of the quad's width and height.
struct CornersDesc {
    float taper = 0;
    float skew = 0;
    glm::vec2 top_left{0, 0}, top_right{0, 0}, bottom_left{0, 0}, bottom_right{0, 0};
    Color top_left_color, top_right_color, bottom_left_color, bottom_right_color;

    bool operator==(const CornersDesc&) const = default;
};

struct ColorTween {
    ColorRange start;
    std::optional<ColorRange> end;
    Ease ease;

    bool operator==(const ColorTween&) const = default;
};

enum class FormAxis : uint8_t { y, z };
enum class FormMapping : uint8_t { around, flat };

// A ring, disc, cone, cylinder or dome. Lengths are multiplied by the particle's size.
struct FormDesc {
    LengthTween radius{0.5f};
    LengthTween inner_radius{0.35f};
    LengthTween height{0.5f};
    LengthTween inner_height;
    LengthTween outer_height;
    FactorTween middle{0.5f};
    AngleTween arc{360};
    AngleTween arc_start;
    float fade_start = 0;
    float fade_end = 0;
    ColorTween inner_color, middle_color, outer_color;
    FormAxis axis = FormAxis::y;
    FormMapping mapping = FormMapping::around;
    int segments = 32;
    int bands = 0; // 0 for what suits the shape

    bool operator==(const FormDesc&) const = default;
};

enum class StripLock : uint8_t { camera, plane, axis, upright };

// A ribbon or a trail. "Along" runs from a trail's head to its tail, and from a ribbon's oldest particle to its newest.
struct StripDesc {
    Gradient color_along;
    Gradient edge_color_along; // without keys, the edges have color_along too
    StripLock lock = StripLock::camera;
    glm::vec3 lock_axis{0, 1, 0}; // in the particle's own space
    float side_offset = 0;
    int smoothing = 1;
    float tile_length = 0; // 0 stretches the texture from end to end

    bool operator==(const StripDesc&) const = default;
};

struct RibbonDesc : StripDesc {
    Curve width_along;

    bool operator==(const RibbonDesc&) const = default;
};

} // namespace hibana
