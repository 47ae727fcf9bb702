#include "app/editor/panes/scene/gizmos.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/panes/scene/shape_outline.hpp"
#include "core/noise/noise_field.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace hibana {
namespace {

constexpr float axis_pixels = 46;
constexpr float arrow_seconds = 0.5f; // a velocity's arrow reaches as far as it carries in this time

glm::vec3 unit_or_up(const glm::vec3& vector) {
    return glm::length(vector) > 1e-6f ? glm::normalize(vector) : glm::vec3(0, 1, 0);
}

glm::vec3 at_right_angles(const glm::vec3& unit) {
    return glm::normalize(glm::cross(unit, std::abs(unit.z) < 0.9f ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));
}

} // namespace

bool Gizmos::handle(const std::string& name, std::string_view label, const glm::vec3& at, ImU32 color,
                    const glm::vec3& value) {
    const auto point = viewport_->project(at);
    if (!point) return false;
    const bool near = grabbed_.empty() && !labelled_ && canvas_.hovered && length(*point - ImGui::GetMousePos()) < 8;
    if (near && canvas_.pressed && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        grabbed_ = name;
        grabbed_at_ = at;
        grabbed_value_ = value;
    }
    const bool hot = grabbed_ == name || (near && !canvas_.active);
    draw_handle(*point, color, hot);
    if (hot) draw_badge(*point + ImVec2(10, -8), {0, 1}, label, color);
    labelled_ |= hot;
    probe_box("gizmo." + name, Box::around(*point, 4));
    return grabbed_ == name && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
}

float Gizmos::dragged_along(const glm::vec3& axis) const {
    const float step = 20 * viewport_->units_per_pixel(grabbed_at_);
    const auto from = viewport_->project(grabbed_at_);
    const auto to = viewport_->project(grabbed_at_ + axis * step);
    if (!from || !to || length(*to - *from) < 1) return 0; // the axis points at the camera
    return step * dot(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 2), *to - *from) / dot(*to - *from, *to - *from);
}

float Gizmos::rounded(float length) const {
    return static_cast<float>(round_to_resolution(length, 5 * viewport_->units_per_pixel(grabbed_at_)));
}

void Gizmos::drag_freely(const std::string& name, std::string_view label, const glm::vec3& base, glm::vec3& value,
                         ImU32 color) {
    if (!handle(name, label, base + value, color, value)) return;
    const glm::vec3 moved = grabbed_value_ + viewport_->right() * dragged_along(viewport_->right()) +
                            viewport_->up() * dragged_along(viewport_->up());
    value = {rounded(moved.x), rounded(moved.y), flat_ ? value.z : rounded(moved.z)};
}

void Gizmos::drag_length(const std::string& name, std::string_view label, const glm::vec3& base, const glm::vec3& axis,
                         float& value, ImU32 color) {
    if (handle(name, std::string(label) + " " + format_number(value), base + axis * value, color, glm::vec3(value)))
        value = std::max(0.0f, rounded(grabbed_value_.x + dragged_along(axis)));
}

void Gizmos::drag_position(const std::string& name, std::string_view label, glm::vec3& position, ImU32 color) {
    drag_freely(name, label, glm::vec3(0), position, color);
    if (grabbed_ == name) focus_ = name;
    for (int i = 0; focus_ == name && i < (flat_ ? 2 : 3); ++i) {
        const glm::vec3 axis = glm::mat3(1)[i];
        const glm::vec3 tip = position + axis * (axis_pixels * viewport_->units_per_pixel(position));
        const glm::vec3 shaft[] = {glm::mix(position, tip, 0.2f), tip};
        const std::string letter(1, "xyz"[i]);
        viewport_->draw_path(shaft, faded(palette::axes[i], 0.85f), 1.5f);
        if (handle(name + "." + letter, letter + " " + format_number(position[i]), tip, palette::axes[i], position))
            position[i] = rounded(grabbed_value_[i] + dragged_along(axis));
    }
}

void Gizmos::drag_arrow(const std::string& name, std::string_view label, const glm::vec3& base, glm::vec3& vector,
                        ImU32 color) {
    if (vector == glm::vec3(0) && grabbed_ != name) return;
    const glm::vec3 before = vector * arrow_seconds;
    glm::vec3 tip = before;
    viewport_->draw_arrow(base, base + tip, faded(color, 0.55f));
    drag_freely(name, label, base, tip, color);
    if (tip != before) vector = tip / arrow_seconds;
}

void Gizmos::draw_circle(const glm::vec3& centre, const glm::vec3& normal, float radius, ImU32 color) const {
    const glm::vec3 first = at_right_angles(normal);
    viewport_->draw_path(arc_path(centre, first * radius, glm::cross(normal, first) * radius), faded(color, 0.6f));
}

void Gizmos::draw_shape(EmitterDesc& emitter) {
    for (const Path& path : shape_outline(emitter, flat_)) viewport_->draw_path(path, faded(palette::cool, 0.65f));
    ShapeDesc& shape = emitter.shape;
    const glm::mat3 axes = shape_axes(shape, flat_);
    const glm::vec3 centre = emitter.position;
    // On the side away from the position's own axes.
    if (shape.type == ShapeType::box) {
        for (int i = 0; i < (flat_ ? 2 : 3); ++i)
            drag_length(std::string("size.") + "xyz"[i], "Size", centre, axes[i] * -0.5f, shape.size[i], palette::cool);
    } else if (shape.type == ShapeType::line) {
        drag_length("length", "Length", centre, axes[0] * -0.5f, shape.length, palette::cool);
    } else if (shape.type == ShapeType::cone) {
        drag_length("radius", "Radius", centre + axes[1] * shape.length, -axes[0], shape.radius, palette::cool);
        drag_length("length", "Length", centre, axes[1], shape.length, palette::cool);
    } else if (shape.type != ShapeType::point) {
        drag_length("radius", "Radius", centre, -axes[0], shape.radius, palette::cool);
    }
}

void Gizmos::draw_motion(EmitterDesc& emitter) {
    drag_arrow("gravity", "Gravity", emitter.position, emitter.gravity, palette::violet);
    drag_arrow("wind", "Wind", emitter.position, emitter.wind, palette::violet);
    if (emitter.aim != Aim::direction || emitter.speed.max <= 0 || emitter.spread >= 180) return;
    const glm::vec3 heading = unit_or_up(emitter.direction);
    const float reach = 2 * axis_pixels * viewport_->units_per_pixel(emitter.position);
    const float spread = glm::radians(emitter.spread);
    if (!flat_)
        draw_circle(emitter.position + heading * (reach * std::cos(spread)), heading, reach * std::sin(spread),
                    palette::muted);
    glm::vec3 tip = heading * reach;
    drag_freely("direction", "Direction", emitter.position, tip, palette::text);
    if (tip == heading * reach) return;
    for (int i = 0; i < 3; ++i)
        emitter.direction[i] = static_cast<float>(round_to_resolution(unit_or_up(tip)[i], 0.01));
}

void Gizmos::draw_force(ForceDesc& force, const std::string& name) {
    const bool vortex = force.type == ForceType::vortex;
    const glm::vec3 normal =
        vortex && !flat_ ? unit_or_up(force.axis) : glm::cross(viewport_->right(), viewport_->up());
    const glm::vec3 across = at_right_angles(normal);
    const float marker = 26 * viewport_->units_per_pixel(force.position);
    for (const glm::vec3& side : {across, -across, glm::cross(normal, across), glm::cross(across, normal)}) {
        const glm::vec3 push = (vortex ? glm::cross(normal, side) : -side) * (force.strength < 0 ? -0.6f : 0.6f);
        viewport_->draw_arrow(force.position + side * marker, force.position + (side + push) * marker, palette::violet);
    }
    for (const float radius : {force.radius, force.kill_radius})
        if (radius > 0) draw_circle(force.position, normal, radius, palette::violet);
    drag_position(name, vortex ? "Vortex" : "Attractor", force.position, palette::violet);
    if (force.radius > 0 || grabbed_ == name + ".radius")
        drag_length(name + ".radius", "Reach", force.position, -viewport_->right(), force.radius, palette::violet);
}

void Gizmos::draw_collider(ColliderDesc& collider, const std::string& name) {
    const ImU32 color = palette::axes[1];
    if (collider.type == ColliderType::sphere) {
        draw_circle(collider.position, glm::cross(viewport_->right(), viewport_->up()), collider.radius, color);
        draw_circle(collider.position, {0, 1, 0}, collider.radius, color);
        drag_length(name + ".radius", "Radius", collider.position, -viewport_->right(), collider.radius, color);
        return drag_position(name, "Ball", collider.position, color);
    }
    const float reach = 70 * viewport_->units_per_pixel(collider.position);
    const glm::vec3 normal = unit_or_up(collider.normal);
    draw_circle(collider.position, normal, reach, color);
    // Off centre, since a floor often passes through the emitter itself.
    const glm::vec3 rim = collider.position - at_right_angles(normal) * reach;
    if (handle(name + ".rim", "Plane", rim, color, collider.position))
        for (int i = 0; i < 3; ++i)
            collider.position[i] = rounded(grabbed_value_[i] + normal[i] * dragged_along(normal));
    drag_position(name, "Plane", collider.position, color);
}

void Gizmos::draw(Workspace& workspace, const Area& canvas, const Viewport& moving, const Viewport& still) {
    viewport_ = &moving;
    canvas_ = canvas;
    flat_ = workspace.draft.mode == EffectMode::flat;
    labelled_ = false;
    if (!canvas.active) grabbed_.clear();
    EmitterDesc* emitter = workspace.selected_emitter();
    if (!emitter) return;

    draw_shape(*emitter);
    drag_position("position", emitter->name, emitter->position, palette::accent);
    draw_motion(*emitter);
    for (size_t i = 0; i < emitter->forces.size(); ++i) {
        viewport_ = emitter->forces[i].anchor == Anchor::world ? &still : &moving;
        draw_force(emitter->forces[i], "forces." + std::to_string(i));
    }
    for (size_t i = 0; i < emitter->colliders.size(); ++i) {
        viewport_ = emitter->colliders[i].anchor == Anchor::world ? &still : &moving;
        draw_collider(emitter->colliders[i], "colliders." + std::to_string(i));
    }
}

void draw_turbulence(const EffectDesc& effect, const EmitterDesc& emitter, const Viewport& viewport,
                     const CameraDesc& camera, double clock) {
    const int index = index_of(effect.fields, emitter.turbulence.field);
    if (index < 0) return;
    constexpr int reach = 9;
    const float spacing = view_height(camera) / (2 * reach);
    std::vector<float> at[3];
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            const glm::vec3 point =
                camera.target +
                (viewport.right() * static_cast<float>(column) + viewport.up() * static_cast<float>(row)) * spacing;
            for (int axis = 0; axis < 3; ++axis) at[axis].push_back(point[axis]);
        }
    }
    const TurbulenceDesc& turbulence = emitter.turbulence;
    const size_t count = at[0].size();
    std::vector<float> flow[3] = {std::vector<float>(count), std::vector<float>(count), std::vector<float>(count)};
    const Points points{
        at[0].data(), at[1].data(),         effect.mode == EffectMode::flat ? nullptr : at[2].data(),
        count,        turbulence.frequency, glm::dvec3(turbulence.scroll) * (-clock * turbulence.frequency)};
    NoiseField(effect.fields[index]).curl(points, clock, flow[0].data(), flow[1].data(), flow[2].data());
    const float arrow = spacing * (turbulence.strength < 0 ? -0.6f : 0.6f);
    for (size_t i = 0; i < count; ++i) {
        const glm::vec3 from{at[0][i], at[1][i], at[2][i]};
        viewport.draw_arrow(from, from + glm::vec3(flow[0][i], flow[1][i], flow[2][i]) * arrow,
                            faded(palette::cool, 0.6f), 1);
    }
}

} // namespace hibana
