#include "app/editor/panes/scene/gizmos.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/panes/scene/shape_outline.hpp"
#include "core/sim/path.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace hibana {
namespace {

glm::vec3 without_noise(const glm::vec3& vector) {
    return {round_to_resolution(vector.x, 1e-4), round_to_resolution(vector.y, 1e-4),
            round_to_resolution(vector.z, 1e-4)};
}

glm::mat3 turn_of(const TransformDesc& transform, bool flat) {
    return rotation_matrix(flat ? glm::vec3(0, 0, transform.rotation.z) : transform.rotation);
}

// Gives the other selected emitters the change that the handles have made to the last.
void repeat_for_others(EffectDesc& effect, std::span<const size_t> selected, const glm::vec3& old_position,
                       const TransformDesc& old_transform, std::span<const double> times) {
    const EmitterDesc& primary = effect.emitters[selected.back()];
    if (primary.position == old_position && primary.transform == old_transform) return;
    const glm::vec3 moved = glm::mat3(parent_frame(effect, selected.back(), times)) * (primary.position - old_position);
    const std::vector<uint32_t> ancestors = Hierarchy(effect).ancestors(selected.back());
    for (const size_t index : without_descendants(effect, selected)) {
        if (index == selected.back() || std::find(ancestors.begin(), ancestors.end(), index) != ancestors.end())
            continue;
        EmitterDesc& other = effect.emitters[index];
        const glm::mat3 axes(parent_frame(effect, index, times));
        if (glm::determinant(axes) != 0) other.position = without_noise(other.position + glm::inverse(axes) * moved);
        other.transform.rotation =
            without_noise(other.transform.rotation + primary.transform.rotation - old_transform.rotation);
        for (int i = 0; i < 3; ++i)
            if (old_transform.scale[i] != 0)
                other.transform.scale[i] *= primary.transform.scale[i] / old_transform.scale[i];
        other.transform.scale = without_noise(other.transform.scale);
    }
}

} // namespace

glm::mat4 own_transform(const EmitterDesc& emitter, bool flat) {
    const glm::mat4 turned =
        glm::translate(glm::mat4(1), emitter.position) * glm::mat4(turn_of(emitter.transform, flat));
    return glm::translate(glm::scale(turned, emitter.transform.scale), -emitter.position);
}

glm::mat4 parent_frame(const EffectDesc& effect, size_t emitter, std::span<const double> key_times) {
    glm::mat4 frame(1);
    for (const uint32_t index : Hierarchy(effect).ancestors(emitter)) {
        EmitterDesc ancestor = effect.emitters[index];
        const KeyedPose pose(ancestor, key_times[index]);
        frame = glm::translate(own_transform(ancestor, effect.mode == EffectMode::flat), ancestor.position) * frame;
    }
    return frame;
}

void Gizmos::drag_position(const std::string& name, std::string_view label, glm::vec3& position, ImU32 color) {
    handles_.drag_freely(name, label, glm::vec3(0), position, color);
    if (handles_.grabbed() == name) focus_ = name;
    if (focus_ == name && tool == GizmoTool::move) handles_.drag_axes(name, position);
}

void Gizmos::draw_transform(EmitterDesc& emitter) {
    const bool on_path = focus_.starts_with("path.");
    if (tool == GizmoTool::scale && !on_path)
        return handles_.drag_scale("scale", emitter.position, turn_of(emitter.transform, flat_),
                                   emitter.transform.scale);
    drag_position("position", emitter.name, emitter.position, palette::accent);
    if (tool == GizmoTool::turn && !on_path)
        handles_.drag_rotation("rotation", emitter.position, emitter.transform.rotation);
}

// A point has no turn or size of its own, so these tools act on the whole path, about that point.
void Gizmos::transform_path(PathDesc& path, size_t pivot) {
    if (!handles_.grabbed().starts_with("path_tool")) {
        grabbed_path_ = path;
        path_transform_ = {};
    }
    const glm::vec3 centre = path.points[pivot].position;
    const TransformDesc before = path_transform_;
    if (tool == GizmoTool::turn) handles_.drag_rotation("path_tool", centre, path_transform_.rotation);
    else handles_.drag_scale("path_tool", centre, glm::mat3(1), path_transform_.scale);
    for (size_t i = 0; path_transform_ != before && i < std::min(path.points.size(), grabbed_path_.points.size()); ++i)
        path.points[i].position =
            without_noise(centre + turn_of(path_transform_, flat_) *
                                       ((grabbed_path_.points[i].position - centre) * path_transform_.scale));
}

void Gizmos::draw_path(PathDesc& path) {
    if (path.points.size() > 1) {
        const Path curve(path);
        Polyline line;
        const size_t steps = 12 * (path.points.size() - 1);
        for (size_t i = 0; i <= steps; ++i) line.push_back(curve.at(static_cast<float>(i) / static_cast<float>(steps)));
        handles_.viewport().draw_path(line, faded(palette::keyframe, 0.7f), 1.5f);
    }
    for (size_t i = 0; i < path.points.size(); ++i) {
        const std::string name = "path." + std::to_string(i);
        if (focus_ == name && tool != GizmoTool::move) transform_path(path, i);
        drag_position(name, "Point " + std::to_string(i + 1), path.points[i].position, palette::keyframe);
    }
}

void Gizmos::draw_shape(EmitterDesc& emitter, const SourceOutlines& sources) {
    for (const Polyline& path : shape_outline(emitter, flat_, sources))
        handles_.viewport().draw_path(path, faded(palette::cool, 0.65f));
    ShapeDesc& shape = emitter.shape;
    const glm::mat3 axes = shape_axes(shape, flat_);
    const glm::vec3 centre = emitter.position;
    // On the side away from the position's own axes.
    if (shape.type == ShapeType::box) {
        for (int i = 0; i < (flat_ ? 2 : 3); ++i)
            handles_.drag_length(std::string("size.") + "xyz"[i], "Size", centre, axes[i] * -0.5f, shape.size[i],
                                 palette::cool);
    } else if (shape.type == ShapeType::line || shape.type == ShapeType::image) {
        handles_.drag_length("length", "Length", centre, axes[0] * -0.5f, shape.length, palette::cool);
    } else if (shape.type == ShapeType::cone) {
        handles_.drag_length("radius", "Radius", centre + axes[1] * shape.length, -axes[0], shape.radius,
                             palette::cool);
        handles_.drag_length("length", "Length", centre, axes[1], shape.length, palette::cool);
    } else if (shape.type != ShapeType::point && shape.type != ShapeType::mesh && shape.type != ShapeType::polar) {
        handles_.drag_length("radius", "Radius", centre, -axes[0], shape.radius, palette::cool);
    }
}

void Gizmos::draw_launch(EmitterDesc& emitter) {
    if (emitter.aim != Aim::direction || emitter.speed.max <= 0 || emitter.spread >= 180) return;
    const glm::vec3 heading = unit_or_up(emitter.direction);
    const float reach = 2 * gizmo_axis_pixels * handles_.viewport().units_per_pixel(emitter.position);
    const float spread = glm::radians(emitter.spread);
    if (!flat_)
        handles_.draw_circle(emitter.position + heading * (reach * std::cos(spread)), heading, reach * std::sin(spread),
                             palette::muted);
    glm::vec3 tip = heading * reach;
    handles_.drag_freely("direction", "Direction", emitter.position, tip, palette::text);
    if (tip == heading * reach) return;
    for (int i = 0; i < 3; ++i)
        emitter.direction[i] = static_cast<float>(round_to_resolution(unit_or_up(tip)[i], 0.01));
}

void Gizmos::draw_force(ForceDesc& force, const std::string& name) {
    const bool vortex = force.type == ForceType::vortex;
    const glm::vec3 normal =
        vortex && !flat_ ? unit_or_up(force.axis) : glm::cross(handles_.viewport().right(), handles_.viewport().up());
    const glm::vec3 across = at_right_angles(normal);
    const float marker = 26 * handles_.viewport().units_per_pixel(force.position);
    for (const glm::vec3& side : {across, -across, glm::cross(normal, across), glm::cross(across, normal)}) {
        const glm::vec3 push = (vortex ? glm::cross(normal, side) : -side) * (force.strength < 0 ? -0.6f : 0.6f);
        handles_.viewport().draw_arrow(force.position + side * marker, force.position + (side + push) * marker,
                                       palette::violet);
    }
    for (const float radius : {force.radius, force.kill_radius})
        if (radius > 0) handles_.draw_circle(force.position, normal, radius, palette::violet);
    drag_position(name, vortex ? "Vortex" : "Attractor", force.position, palette::violet);
    if (force.radius > 0 || handles_.grabbed() == name + ".radius")
        handles_.drag_length(name + ".radius", "Reach", force.position, -handles_.viewport().right(), force.radius,
                             palette::violet);
}

void Gizmos::draw_collider(ColliderDesc& collider, const std::string& name) {
    const ImU32 color = palette::axes[1];
    if (collider.type == ColliderType::sphere) {
        handles_.draw_circle(collider.position, glm::cross(handles_.viewport().right(), handles_.viewport().up()),
                             collider.radius, color);
        handles_.draw_circle(collider.position, {0, 1, 0}, collider.radius, color);
        handles_.drag_length(name + ".radius", "Radius", collider.position, -handles_.viewport().right(),
                             collider.radius, color);
        return drag_position(name, "Ball", collider.position, color);
    }
    const float reach = 70 * handles_.viewport().units_per_pixel(collider.position);
    const glm::vec3 normal = unit_or_up(collider.normal);
    handles_.draw_circle(collider.position, normal, reach, color);
    // Off centre, since a floor often passes through the emitter itself.
    const glm::vec3 rim = collider.position - at_right_angles(normal) * reach;
    if (handles_.handle(name + ".rim", "Plane", rim, color, collider.position))
        for (int i = 0; i < 3; ++i)
            collider.position[i] =
                handles_.rounded(handles_.grabbed_value()[i] + normal[i] * handles_.dragged_along(normal));
    drag_position(name, "Plane", collider.position, color);
}

void Gizmos::draw(Workspace& workspace, const Area& canvas, const CameraDesc& camera, const glm::mat4& motion) {
    EffectDesc& effect = workspace.draft;
    const Part part = workspace.selection.primary();
    flat_ = effect.mode == EffectMode::flat;
    handles_.begin(canvas, flat_);
    if (std::exchange(focused_part_, part) != part) focus_ = "position";
    const glm::mat4 scaled = glm::scale(glm::mat4(1), glm::vec3(effect.scale));
    const auto use_space = [&](const glm::mat4& space) {
        handles_.use(Viewport(camera, canvas.box, motion * scaled * space));
    };
    const auto use_anchor = [&](Anchor anchor) {
        handles_.use(Viewport(camera, canvas.box, anchor == Anchor::world ? glm::mat4(1) : motion * scaled));
    };

    use_anchor(Anchor::effect);
    if (part.kind == PartKind::parameter && effect.parameters[part.index].type == ParameterType::point)
        drag_position("position", effect.parameters[part.index].name, effect.parameters[part.index].position,
                      palette::keyframe);
    if (part.kind != PartKind::emitter) return;

    EmitterDesc& emitter = effect.emitters[part.index];
    const std::vector<size_t> selected = workspace.selection.emitters();
    const std::vector<double> times = workspace.key_times();
    const glm::mat4 parent = parent_frame(effect, part.index, times);
    const std::deque<KeyedPose> poses = pose_emitters(effect, selected, times);
    const glm::vec3 old_position = emitter.position;
    const TransformDesc old_transform = emitter.transform;
    use_space(parent);
    draw_transform(emitter);
    repeat_for_others(effect, selected, old_position, old_transform, times);
    if (emitter.is_group() || selected.size() > 1) return;

    const glm::mat4 own = parent * own_transform(emitter, flat_);
    use_space(glm::translate(own, emitter.position));
    draw_path(emitter.path);
    use_space(own);
    draw_shape(emitter, workspace.preview.player.source_outlines());
    if (tool != GizmoTool::move) return; // the other dots would crowd the rings
    draw_launch(emitter);

    use_anchor(Anchor::effect);
    const glm::vec3 origin = parent * glm::vec4(emitter.position, 1);
    handles_.drag_arrow("gravity", "Gravity", origin, emitter.gravity, palette::violet);
    handles_.drag_arrow("wind", "Wind", origin, emitter.wind, palette::violet);
    if (const int point = index_of(effect.parameters, emitter.target.point); point >= 0)
        drag_position("target", emitter.target.point, effect.parameters[point].position, palette::keyframe);
    for (size_t i = 0; i < emitter.forces.size(); ++i) {
        use_anchor(emitter.forces[i].anchor);
        draw_force(emitter.forces[i], "forces." + std::to_string(i));
    }
    for (size_t i = 0; i < emitter.colliders.size(); ++i) {
        use_anchor(emitter.colliders[i].anchor);
        draw_collider(emitter.colliders[i], "colliders." + std::to_string(i));
    }
}

} // namespace hibana
