#include "app/editor/panes/scene/handles.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/panes/scene/shape_outline.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace hibana {
namespace {

constexpr float arrow_seconds = 0.5f; // a velocity's arrow reaches as far as it carries in this time

float stepped(double value, double fine, double coarse) {
    const double step = ImGui::GetIO().KeyCtrl ? coarse : fine;
    return static_cast<float>(round_to_digits(std::round(value / step) * step, 6));
}

} // namespace

glm::vec3 unit_or_up(const glm::vec3& vector) {
    return glm::length(vector) > 1e-6f ? glm::normalize(vector) : glm::vec3(0, 1, 0);
}

glm::vec3 at_right_angles(const glm::vec3& unit) {
    return glm::normalize(glm::cross(unit, std::abs(unit.z) < 0.9f ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));
}

void Handles::begin(const Area& canvas, bool flat) {
    canvas_ = canvas;
    flat_ = flat;
    labelled_ = false;
    if (!canvas.active) grabbed_.clear();
}

bool Handles::take_mouse(const std::string& name, bool near, const glm::vec3& at, const glm::vec3& value) {
    near &= is_free();
    if (near && canvas_.pressed && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        grabbed_ = name;
        grabbed_at_ = at;
        grabbed_value_ = value;
    }
    const bool hot = grabbed_ == name || (near && !canvas_.active);
    labelled_ |= hot;
    return hot;
}

bool Handles::is_dragged(const std::string& name) const {
    return grabbed_ == name && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
}

bool Handles::handle(const std::string& name, std::string_view label, const glm::vec3& at, ImU32 color,
                     const glm::vec3& value) {
    const auto point = viewport_->project(at);
    if (!point) return false;
    const bool hot = take_mouse(name, length(*point - ImGui::GetMousePos()) < 8, at, value);
    draw_handle(*point, color, hot);
    if (hot) draw_badge(*point + ImVec2(10, -8), {0, 1}, label, color);
    probe_box("gizmo." + name, Box::around(*point, 4));
    return is_dragged(name);
}

float Handles::dragged_along(const glm::vec3& axis) const {
    const float step = 20 * viewport_->units_per_pixel(grabbed_at_);
    const auto from = viewport_->project(grabbed_at_);
    const auto to = viewport_->project(grabbed_at_ + axis * step);
    if (!from || !to || length(*to - *from) < 1) return 0; // the axis points at the camera
    return step * dot(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 2), *to - *from) / dot(*to - *from, *to - *from);
}

float Handles::rounded(float length) const {
    return static_cast<float>(round_to_resolution(length, 5 * viewport_->units_per_pixel(grabbed_at_)));
}

void Handles::drag_freely(const std::string& name, std::string_view label, const glm::vec3& base, glm::vec3& value,
                          ImU32 color) {
    if (!handle(name, label, base + value, color, value)) return;
    const glm::vec3 moved = grabbed_value_ + viewport_->right() * dragged_along(viewport_->right()) +
                            viewport_->up() * dragged_along(viewport_->up());
    value = {rounded(moved.x), rounded(moved.y), flat_ ? value.z : rounded(moved.z)};
}

void Handles::drag_length(const std::string& name, std::string_view label, const glm::vec3& base, const glm::vec3& axis,
                          float& value, ImU32 color) {
    if (handle(name, std::string(label) + " " + format_number(value), base + axis * value, color, glm::vec3(value)))
        value = std::max(0.0f, rounded(grabbed_value_.x + dragged_along(axis)));
}

void Handles::drag_axes(const std::string& name, glm::vec3& position) {
    for (int i = 0; i < (flat_ ? 2 : 3); ++i) {
        const glm::vec3 axis = glm::mat3(1)[i];
        const glm::vec3 tip = position + axis * (gizmo_axis_pixels * viewport_->units_per_pixel(position));
        const glm::vec3 shaft[] = {glm::mix(position, tip, 0.2f), tip};
        const std::string letter(1, "xyz"[i]);
        viewport_->draw_path(shaft, faded(palette::axes[i], 0.85f), 1.5f);
        if (handle(name + "." + letter, letter + " " + format_number(position[i]), tip, palette::axes[i], position))
            position[i] = rounded(grabbed_value_[i] + dragged_along(axis));
    }
}

void Handles::drag_rotation(const std::string& name, const glm::vec3& centre, glm::vec3& rotation) {
    const float radius = 1.2f * gizmo_axis_pixels * viewport_->units_per_pixel(centre);
    // Each ring lies where the later turns have carried its axis.
    glm::vec3 later_turns{0};
    for (int i = 2; i >= (flat_ ? 2 : 0); --i) {
        const glm::mat3 axes = rotation_matrix(later_turns);
        later_turns[i] = rotation[i];
        const std::string letter(1, "xyz"[i]), ring_name = name + "." + letter;
        const Polyline ring = arc_path(centre, axes[(i + 1) % 3] * radius, axes[(i + 2) % 3] * radius);
        const auto distance = [&](const glm::vec3& point) {
            return length(viewport_->project(point).value_or(ImVec2(-1e6f, 0)) - ImGui::GetMousePos());
        };
        const glm::vec3 nearest = *std::min_element(
            ring.begin(), ring.end(), [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
        const bool hot = take_mouse(ring_name, distance(nearest) < 7, nearest, rotation);
        viewport_->draw_path(ring, hot ? palette::text : palette::axes[i], hot ? 3 : 2);
        if (const auto point = viewport_->project(ring[ring.size() / 8]))
            probe_box("gizmo." + ring_name, Box::around(*point, 4));
        if (hot)
            draw_badge(ImGui::GetMousePos() + ImVec2(12, -8), {0, 1}, letter + " " + format_number(rotation[i]) + "°",
                       palette::axes[i]);
        if (!is_dragged(ring_name)) continue;
        const glm::vec3 tangent = glm::cross(axes[i], unit_or_up(grabbed_at_ - centre));
        rotation[i] = stepped(grabbed_value_[i] + glm::degrees(dragged_along(tangent) / radius), 1, 15);
    }
}

void Handles::drag_scale(const std::string& name, const glm::vec3& centre, const glm::mat3& axes, glm::vec3& scale) {
    const auto scaled = [&](int axis, double factor) {
        const float from = grabbed_value_[axis] == 0 ? 0.01f : grabbed_value_[axis];
        return std::copysign(std::clamp(stepped(std::abs(from) * factor, 0.01, 0.25), 0.01f, 1000.0f), from);
    };
    if (handle(name, "Scale " + format_number(scale.x), centre, palette::text, scale)) {
        const ImVec2 moved = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 2);
        for (int i = 0; i < 3; ++i) scale[i] = scaled(i, std::exp2((moved.x - moved.y) / gizmo_axis_pixels));
    }
    const float reach = gizmo_axis_pixels * viewport_->units_per_pixel(centre);
    for (int i = 0; i < (flat_ ? 2 : 3); ++i) {
        const std::string letter(1, "xyz"[i]), tip_name = name + "." + letter;
        const float factor = is_dragged(tip_name) ? std::max(1 + dragged_along(axes[i]) / reach, 0.0f) : 1;
        const glm::vec3 shaft[] = {centre + axes[i] * (reach * 0.2f), centre + axes[i] * (reach * factor)};
        viewport_->draw_path(shaft, faded(palette::axes[i], 0.85f), 1.5f);
        if (const auto tip = viewport_->project(shaft[1])) fill_box(Box::around(*tip, 6), palette::axes[i], 1);
        if (handle(tip_name, letter + " × " + format_number(scale[i]), shaft[1], palette::axes[i], scale))
            scale[i] = scaled(i, factor);
    }
}

void Handles::drag_arrow(const std::string& name, std::string_view label, const glm::vec3& base, glm::vec3& vector,
                         ImU32 color) {
    if (vector == glm::vec3(0) && grabbed_ != name) return;
    const glm::vec3 before = vector * arrow_seconds;
    glm::vec3 tip = before;
    viewport_->draw_arrow(base, base + tip, faded(color, 0.55f));
    drag_freely(name, label, base, tip, color);
    if (tip != before) vector = tip / arrow_seconds;
}

void Handles::draw_circle(const glm::vec3& centre, const glm::vec3& normal, float radius, ImU32 color) const {
    const glm::vec3 first = at_right_angles(normal);
    viewport_->draw_path(arc_path(centre, first * radius, glm::cross(normal, first) * radius), faded(color, 0.6f));
}

} // namespace hibana
