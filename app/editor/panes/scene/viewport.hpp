// The scene pane's camera: how world points project to the screen, and how the mouse moves it.
#pragma once

#include "app/editor/widgets/widgets.hpp"

#include <hibana/hibana.hpp>

#include <optional>

namespace hibana {

class Viewport {
public:
    // Points are given in the space that `model` takes to the world.
    Viewport(const CameraDesc& camera, const Box& box, const glm::mat4& model = glm::mat4(1));

    std::optional<ImVec2> project(const glm::vec3& point) const; // empty behind the camera
    float units_per_pixel(const glm::vec3& at) const;
    glm::vec3 right() const { return right_; }
    glm::vec3 up() const { return up_; }

    void draw_path(std::span<const glm::vec3> points, ImU32 color, float thickness = 1) const;
    void draw_arrow(const glm::vec3& from, const glm::vec3& to, ImU32 color, float thickness = 1.5f) const;

private:
    Box box_;
    glm::mat4 to_clip_;
    glm::vec3 right_;
    glm::vec3 up_;
    float focal_length_; // pixels for one of those units, at a distance of one
};

// World units from the bottom of the view to its top, at the camera's target.
float view_height(const CameraDesc& camera);

// The left button orbits, unless `flat`; the others, and Shift, pan; the wheel zooms.
void navigate_camera(CameraDesc& camera, const Area& canvas, bool dragging, bool flat);

void frame_bounds(CameraDesc& camera, const Bounds& bounds, float aspect);

// The same view, in numbers that are short in a file.
CameraDesc rounded_camera(const CameraDesc& camera);

// Keeps the target and the distance.
void look_from(CameraDesc& camera, const glm::vec3& direction);

} // namespace hibana
