// Handles in the scene for the selected emitter or group: its transform, shape, launch, path, forces and colliders.
#pragma once

#include "app/editor/panes/scene/handles.hpp"
#include "app/editor/state/workspace.hpp"

namespace hibana {

enum class GizmoTool : uint8_t { move, turn, scale };

class Gizmos {
public:
    // `motion` carries the effect along its preview path.
    void draw(Workspace& workspace, const Area& canvas, const CameraDesc& camera, const glm::mat4& motion);
    bool has_mouse() const { return !handles_.grabbed().empty(); }

    GizmoTool tool = GizmoTool::move;

private:
    void draw_transform(EmitterDesc& emitter);
    void draw_shape(EmitterDesc& emitter, const SourceOutlines& sources);
    void draw_launch(EmitterDesc& emitter);
    void draw_path(PathDesc& path);
    void transform_path(PathDesc& path, size_t pivot);
    void draw_force(ForceDesc& force, const std::string& name);
    void draw_collider(ColliderDesc& collider, const std::string& name);

    // A dot that moves freely, and has the axes once it is clicked.
    void drag_position(const std::string& name, std::string_view label, glm::vec3& position, ImU32 color);

    Handles handles_;
    bool flat_ = false;
    std::string focus_ = "position"; // the dot that the tool is on
    Part focused_part_;

    // While a path is turned or scaled as a whole.
    PathDesc grabbed_path_;
    TransformDesc path_transform_;
};

// What takes a point from the emitter's parent's space to the effect's, with the ancestors' keys at these times.
// A parent's particles are taken to be at its own position.
glm::mat4 parent_frame(const EffectDesc& effect, size_t emitter, std::span<const double> key_times);

// The turn and the stretch about the emitter's position, within its parent's space.
glm::mat4 own_transform(const EmitterDesc& emitter, bool flat);

} // namespace hibana
