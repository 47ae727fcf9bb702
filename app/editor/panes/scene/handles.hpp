// Dots, axes and rings in the scene that edit a number or a vector when dragged. A `name` is a handle's identity.
#pragma once

#include "app/editor/panes/scene/viewport.hpp"

namespace hibana {

inline constexpr float gizmo_axis_pixels = 50;

glm::vec3 unit_or_up(const glm::vec3& vector);
glm::vec3 at_right_angles(const glm::vec3& unit);

class Handles {
public:
    // Each frame, before any handle. Of handles that overlap, the first takes the mouse.
    void begin(const Area& canvas, bool flat);

    // The space of the handles that follow.
    void use(const Viewport& viewport) { viewport_ = viewport; }
    const Viewport& viewport() const { return *viewport_; }

    const std::string& grabbed() const { return grabbed_; } // empty for none

    // Draws a dot, and is true while that is being dragged. `value` is kept from the press, as grabbed_value().
    bool handle(const std::string& name, std::string_view label, const glm::vec3& at, ImU32 color,
                const glm::vec3& value);
    const glm::vec3& grabbed_value() const { return grabbed_value_; }
    float dragged_along(const glm::vec3& axis) const;
    float rounded(float length) const;

    // `value` is measured from `base`.
    void drag_freely(const std::string& name, std::string_view label, const glm::vec3& base, glm::vec3& value,
                     ImU32 color);
    void drag_length(const std::string& name, std::string_view label, const glm::vec3& base, const glm::vec3& axis,
                     float& value, ImU32 color);
    void drag_arrow(const std::string& name, std::string_view label, const glm::vec3& base, glm::vec3& vector,
                    ImU32 color);

    // The three tools. Rotations are in degrees about x, then y, then z; Ctrl steps them and the scale.
    void drag_axes(const std::string& name, glm::vec3& position);
    void drag_rotation(const std::string& name, const glm::vec3& centre, glm::vec3& rotation);
    void drag_scale(const std::string& name, const glm::vec3& centre, const glm::mat3& axes, glm::vec3& scale);

    void draw_circle(const glm::vec3& centre, const glm::vec3& normal, float radius, ImU32 color) const;

private:
    bool is_free() const { return grabbed_.empty() && !labelled_ && canvas_.hovered; }
    bool take_mouse(const std::string& name, bool near, const glm::vec3& at, const glm::vec3& value); // true when hot
    bool is_dragged(const std::string& name) const;

    std::optional<Viewport> viewport_;
    Area canvas_;
    bool flat_ = false;
    bool labelled_ = false; // in this frame

    std::string grabbed_;
    glm::vec3 grabbed_at_{0};
    glm::vec3 grabbed_value_{0};
};

} // namespace hibana
