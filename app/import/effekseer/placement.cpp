// A node's position, rotation and scale, and what it takes from its parent's.
#include "app/import/common/numbers.hpp"
#include "app/import/effekseer/tweens.hpp"
#include "core/base/transform.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace hibana::effekseer {
namespace {

template <class Group, class ChangeOf>
void set_axes(Group& group, const ChangeOf& change_of) {
    group.x = change_of("X");
    group.y = change_of("Y");
    group.z = change_of("Z");
}

Inherit inherit_of(Node& node, const std::string& path, Binding missing) {
    const Binding binding = node[path].choice(missing);
    if (binding >= Binding::never_steered) node.lose("particles no longer steer towards their parent");
    if (binding == Binding::always) return Inherit::always;
    return binding == Binding::birth || binding == Binding::birth_steered ? Inherit::birth : Inherit::never;
}

void convert_inheritance(Node& node) {
    const InheritDesc inherit{.position = inherit_of(node, "CommonValues/LocationEffectType", Binding::always),
                              .rotation = inherit_of(node, "CommonValues/RotationEffectType", Binding::always),
                              .scale = inherit_of(node, "CommonValues/ScaleEffectType", Binding::always),
                              .color = inherit_of(node, "RendererCommonValues/ColorInheritType", Binding::never)};
    if (node.parent) node.emitter.inherit = inherit;
    else if (inherit.position == Inherit::always) node.emitter.space = Space::local;
}

void convert_location(Node& node) {
    const Element values = node["LocationValues"];
    OffsetDesc& offset = node.emitter.offset;
    switch (values["Type"].choice<Location>()) {
    case Location::fixed:
        return set_axes(offset, [&](const char* axis) { return Change{values["Fixed/Location"][axis].number()}; });
    case Location::pva:
        return set_axes(offset, [&](const char* axis) { return pva_change(values["PVA"], "Location", axis, 0); });
    case Location::easing:
        return set_axes(offset, [&](const char* axis) { return eased_change(node, values["Easing"], axis, 0); });
    case Location::curve:
        return set_axes(
            offset, [&](const char* axis) { return curved_change(node, values["LocationFCurve/FCurve"], axis, 0); });
    case Location::nurbs: return node.lose("a NURBS curve is left out; a `path` can take its place");
    case Location::view_offset: return node.lose("particles no longer keep in front of the camera");
    }
}

// Effekseer draws the axis from a box. The cone round the box's centre that just holds its reach stands in.
void convert_axis(const Element& axis, OrientationDesc& orientation) {
    glm::vec3 centre, reach;
    for (int i = 0; i < 3; ++i) {
        const Range range = axis[axis_names[i]].range(i == 1 ? 1 : 0);
        centre[i] = middle_of(range);
        reach[i] = reach_of(range);
    }
    const float length = glm::length(centre), stray = glm::length(reach);
    if (length > 0) orientation.axis = rounded(unit_vector(centre));
    if (stray > 0) orientation.axis_spread = std::round(glm::degrees(2 * std::atan2(stray, 2 * length)));
}

// An aligned particle has +y along its velocity, so it is first turned to put Effekseer's axis there.
void convert_turn_to_velocity(const Element& velocity, OrientationDesc& orientation) {
    constexpr float about_z[] = {-90, 90, 0, 180, 0, 0}, about_x[] = {0, 0, 0, 0, -90, 90};
    const int axis = std::clamp(velocity["Axis"].integer(), 0, 5);
    orientation.align = Align::velocity;
    orientation.x.start = about_x[axis];
    orientation.z.start = about_z[axis];
}

void convert_rotation(Node& node) {
    const Element values = node["RotationValues"];
    OrientationDesc& orientation = node.emitter.orientation;
    switch (values["Type"].choice<Rotation>()) {
    case Rotation::fixed:
        set_axes(orientation, [&](const char* axis) { return Change{values["Fixed/Rotation"][axis].number()}; });
        break;
    case Rotation::pva:
        set_axes(orientation, [&](const char* axis) { return pva_change(values["PVA"], "Rotation", axis, 0); });
        break;
    case Rotation::easing:
        set_axes(orientation, [&](const char* axis) { return eased_change(node, values["Easing"], axis, 0); });
        break;
    case Rotation::curve:
        set_axes(orientation,
                 [&](const char* axis) { return curved_change(node, values["RotationFCurve/FCurve"], axis, 0); });
        break;
    case Rotation::axis_pva:
        orientation.angle = pva_change(values["AxisPVA"], "Rotation", "", 0);
        return convert_axis(values["AxisPVA/Axis"], orientation);
    case Rotation::axis_easing:
        orientation.angle = eased_change(node, values["AxisEasing/Easing"], "", 0);
        return convert_axis(values["AxisEasing/Axis"], orientation);
    case Rotation::to_velocity: return convert_turn_to_velocity(values["Velocity"], orientation);
    case Rotation::to_viewpoint: return node.lose("turning to the viewpoint no longer turns children or motion");
    }
    const auto turns = [](const AngleTween& angle) { return angle != AngleTween{}; };
    if (turns(orientation.z) && (turns(orientation.x) || turns(orientation.y))) orientation.order = RotationOrder::zxy;
}

void convert_scaling(Node& node) {
    const Element values = node["ScalingValues"];
    ScaleDesc& scale = node.emitter.scale;
    switch (values["Type"].choice<Scaling>()) {
    case Scaling::fixed:
        return set_axes(scale, [&](const char* axis) { return Change{values["Fixed/Scale"][axis].number(1)}; });
    case Scaling::pva:
        return set_axes(scale, [&](const char* axis) { return pva_change(values["PVA"], "Scale", axis, 1); });
    case Scaling::easing:
        return set_axes(scale, [&](const char* axis) { return eased_change(node, values["Easing"], axis, 1); });
    case Scaling::curve:
        return set_axes(scale, [&](const char* axis) { return curved_change(node, values["FCurve/FCurve"], axis, 1); });
    case Scaling::single_pva: scale.all = pva_change(values["SinglePVA"], "Scale", "", 1); break;
    case Scaling::single_easing: scale.all = eased_change(node, values["SingleEasing"], "", 1); break;
    case Scaling::single_curve: scale.all = curved_change(node, values["SingleFCurve"], "S", 1); break;
    }
}

bool is_random(const FactorTween& tween) {
    return tween.start.varies() || (tween.end && tween.end->varies()) || tween.speed.varies() ||
           tween.acceleration.varies();
}

// One factor reads better than three. A sprite has no depth, and a strip only a width.
void merge_scale_axes(Node& node) {
    ScaleDesc& scale = node.emitter.scale;
    const Renderer renderer = node.renderer();
    if (scale.all != FactorTween{}) return;
    const bool strip = node.children.empty() && (renderer == Renderer::ribbon || renderer == Renderer::track);
    const bool flat = node.children.empty() && renderer == Renderer::sprite;
    if (flat) scale.z = {};
    if (strip || (!is_random(scale.x) && scale.y == scale.x && (flat || scale.z == scale.x))) scale = {.all = scale.x};
}

} // namespace

void convert_placement(Node& node) {
    convert_inheritance(node);
    convert_location(node);
    convert_rotation(node);
    convert_scaling(node);
    merge_scale_axes(node);
}

} // namespace hibana::effekseer
