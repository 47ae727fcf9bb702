#include "app/editor/panes/scene/viewport.hpp"

#include "app/document/numbers.hpp"
#include "core/draw/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace hibana {
namespace {

float distance_of(const CameraDesc& camera) { return std::max(glm::distance(camera.position, camera.target), 1e-3f); }

glm::vec3 backwards(const CameraDesc& camera) {
    const glm::mat4 view = view_matrix(camera);
    return {view[0].z, view[1].z, view[2].z};
}

void zoom(CameraDesc& camera, float factor) {
    if (camera.projection == Projection::orthographic) camera.height = std::clamp(camera.height * factor, 0.01f, 1e5f);
    else camera.position = camera.target + backwards(camera) * std::clamp(distance_of(camera) * factor, 0.02f, 1e5f);
}

void orbit(CameraDesc& camera, ImVec2 radians) {
    const glm::vec3 from = backwards(camera);
    const float turn = std::atan2(from.x, from.z) - radians.x;
    const float tilt = std::clamp(std::asin(std::clamp(from.y, -1.0f, 1.0f)) + radians.y, -1.55f, 1.55f);
    look_from(camera, {std::sin(turn) * std::cos(tilt), std::sin(tilt), std::cos(turn) * std::cos(tilt)});
}

} // namespace

Viewport::Viewport(const CameraDesc& camera, const Box& box, const glm::mat4& model) : box_(box) {
    const glm::mat4 view = view_matrix(camera) * model;
    const glm::mat4 projection = projection_matrix(camera, box.width() / box.height());
    to_clip_ = projection * view;
    // A model that is scaled to nothing has no inverse, and any directions will do for it.
    const glm::mat3 axes(view);
    const glm::mat3 to_model = std::abs(glm::determinant(axes)) > 1e-20f ? glm::inverse(axes) : glm::mat3(1);
    right_ = glm::normalize(to_model[0]);
    up_ = glm::normalize(to_model[1]);
    focal_length_ = projection[1].y * box.height() / (glm::length(to_model[0]) + glm::length(to_model[1]));
}

std::optional<ImVec2> Viewport::project(const glm::vec3& point) const {
    const glm::vec4 clip = to_clip_ * glm::vec4(point, 1);
    if (!(clip.w > 1e-4f) || std::max(std::abs(clip.x), std::abs(clip.y)) > 100 * clip.w) return {};
    return box_.at(0.5f + clip.x / clip.w / 2, 0.5f - clip.y / clip.w / 2);
}

float Viewport::units_per_pixel(const glm::vec3& at) const {
    return std::max((to_clip_ * glm::vec4(at, 1)).w, 1e-4f) / focal_length_;
}

void Viewport::draw_path(std::span<const glm::vec3> points, ImU32 color, float thickness) const {
    std::vector<ImVec2> run;
    for (size_t i = 0; i <= points.size(); ++i) {
        if (const auto point = i < points.size() ? project(points[i]) : std::nullopt) {
            run.push_back(*point);
            continue;
        }
        draw_polyline(run, color, thickness);
        run.clear();
    }
}

void Viewport::draw_arrow(const glm::vec3& from, const glm::vec3& to, ImU32 color, float thickness) const {
    const auto tail = project(from);
    const auto head = project(to);
    if (tail && head) hibana::draw_arrow(*tail, *head, color, thickness);
}

float view_height(const CameraDesc& camera) {
    if (camera.projection == Projection::orthographic) return camera.height;
    return 2 * distance_of(camera) * std::tan(glm::radians(camera.fov) / 2);
}

void navigate_camera(CameraDesc& camera, const Area& canvas, bool dragging, bool flat) {
    const ImGuiIO& io = ImGui::GetIO();
    if (canvas.hovered && io.MouseWheel != 0) zoom(camera, std::pow(0.88f, io.MouseWheel));
    if (!dragging || length(io.MouseDelta) == 0) return;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !io.KeyShift && !flat)
        return orbit(camera, io.MouseDelta * 0.007f);
    const Viewport viewport(camera, canvas.box);
    const glm::vec3 shift = (viewport.up() * io.MouseDelta.y - viewport.right() * io.MouseDelta.x) *
                            (view_height(camera) / canvas.box.height());
    camera.position += shift;
    camera.target += shift;
}

void frame_bounds(CameraDesc& camera, const Bounds& bounds, float aspect) {
    const glm::vec3 shift = (bounds.min + bounds.max) / 2.0f - camera.target;
    camera.position += shift;
    camera.target += shift;
    const float span = glm::distance(bounds.min, bounds.max);
    if (span > 0) zoom(camera, 1.05f * span / std::min(aspect, 1.0f) / view_height(camera));
}

CameraDesc rounded_camera(const CameraDesc& camera) {
    CameraDesc kept = camera;
    for (float* number : {&kept.position.x, &kept.position.y, &kept.position.z, &kept.target.x, &kept.target.y,
                          &kept.target.z, &kept.height})
        *number = static_cast<float>(round_to_resolution(*number, view_height(camera) / 200));
    return kept;
}

void look_from(CameraDesc& camera, const glm::vec3& direction) {
    camera.position = camera.target + glm::normalize(direction) * distance_of(camera);
}

} // namespace hibana
