// Handles in the scene for the selected emitter: its place, shape and launch, its forces and its colliders.
#pragma once

#include "app/editor/panes/scene/viewport.hpp"
#include "app/editor/state/workspace.hpp"

namespace hibana {

class Gizmos {
public:
    // `moving` follows the effect along its motion path; `still` is for what is anchored to the world.
    void draw(Workspace& workspace, const Area& canvas, const Viewport& moving, const Viewport& still);
    bool has_mouse() const { return !grabbed_.empty(); }

private:
    void draw_shape(EmitterDesc& emitter);
    void draw_motion(EmitterDesc& emitter);
    void draw_force(ForceDesc& force, const std::string& name);
    void draw_collider(ColliderDesc& collider, const std::string& name);
    void draw_circle(const glm::vec3& centre, const glm::vec3& normal, float radius, ImU32 color) const;

    // Draws a dot, and is true while that is being dragged.
    bool handle(const std::string& name, std::string_view label, const glm::vec3& at, ImU32 color,
                const glm::vec3& value);
    float dragged_along(const glm::vec3& axis) const;
    float rounded(float length) const;

    // `value` is measured from `base`.
    void drag_freely(const std::string& name, std::string_view label, const glm::vec3& base, glm::vec3& value,
                     ImU32 color);
    void drag_length(const std::string& name, std::string_view label, const glm::vec3& base, const glm::vec3& axis,
                     float& value, ImU32 color);
    void drag_position(const std::string& name, std::string_view label, glm::vec3& position, ImU32 color);
    void drag_arrow(const std::string& name, std::string_view label, const glm::vec3& base, glm::vec3& vector,
                    ImU32 color);

    // During draw().
    const Viewport* viewport_ = nullptr;
    Area canvas_;
    bool flat_ = false;
    bool labelled_ = false;

    std::string grabbed_;
    glm::vec3 grabbed_at_{0};
    glm::vec3 grabbed_value_{0};
    std::string focus_ = "position"; // the one position that shows its axes
};

// The swirling air round an emitter, as arrows.
void draw_turbulence(const EffectDesc& effect, const EmitterDesc& emitter, const Viewport& viewport,
                     const CameraDesc& camera, double clock);

} // namespace hibana
