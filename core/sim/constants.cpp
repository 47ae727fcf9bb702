#include "core/sim/constants.hpp"

#include "core/base/math.hpp"
#include "core/platform/assert.hpp"
#include "core/sim/clock.hpp"

#include <glm/geometric.hpp>

namespace hibana {
namespace {

using Part = EmitterConstants::Part;

// Calls visit(setting, its copy, part) for everything that can be animated.
template <class Visit>
void pair_constants(const EmitterDesc& d, EmitterConstants& constants, Mount& mount, const Visit& visit) {
    Part part{};
    const auto pair = [&](const auto& setting, auto& copy) { visit(setting, copy, part); };
    const auto pair_if_set = [&](const auto& setting, auto& copy) {
        if (setting) pair(*setting, copy);
    };
    const auto pair_tween = [&](const auto& tween, TweenValues& copy) {
        pair(tween.start, copy.start);
        pair_if_set(tween.end, copy.end);
        pair(tween.speed, copy.speed);
        pair(tween.acceleration, copy.acceleration);
    };
    const auto pair_axes = [&](const auto& group, std::array<TweenValues, 3>& copies) {
        pair_tween(group.x, copies[0]);
        pair_tween(group.y, copies[1]);
        pair_tween(group.z, copies[2]);
    };

    part = Part::birth_part;
    EmitterConstants::Birth& birth = constants.birth;
    pair(d.rate, birth.rate);
    pair(d.rate_per_distance, birth.rate_per_distance);
    pair(d.lifetime, birth.lifetime);
    pair(d.speed, birth.speed);
    pair(d.direction, birth.direction);
    pair(d.spread, birth.spread);
    pair(d.velocity, birth.velocity);
    pair(d.velocity_spread, birth.velocity_spread);
    pair(d.inherit_velocity, birth.inherit_velocity);
    pair(d.inherit.velocity, birth.parent_velocity);
    pair(d.mask.frequency, birth.mask_frequency);
    pair(d.mask.threshold, birth.mask_threshold);
    pair(d.mask.softness, birth.mask_softness);
    pair(d.shape.radius, birth.dimensions.radius);
    pair(d.shape.thickness, birth.dimensions.thickness);
    pair(d.shape.length, birth.dimensions.length);
    pair(d.shape.arc, birth.dimensions.arc);
    pair(d.shape.size, birth.dimensions.size);
    pair(d.shape.rotation, birth.dimensions.rotation);
    pair(d.shape.scale, birth.dimensions.scale);
    pair(d.shape.polar, birth.dimensions.polar);

    part = Part::motion_part;
    EmitterConstants::Motion& motion = constants.motion;
    pair(d.gravity, motion.gravity);
    pair(d.wind, motion.wind);
    pair(d.drag, motion.drag);
    pair(d.turbulence.strength, motion.turbulence_strength);
    pair(d.turbulence.frequency, motion.turbulence_frequency);
    pair(d.radial_acceleration, motion.radial_acceleration);
    pair(d.tangential_acceleration, motion.tangential_acceleration);
    pair(d.axis, motion.axis);
    pair(d.orbit.radius, motion.orbit_radius);
    pair_if_set(d.orbit.radius_end, motion.orbit_radius_end);
    pair(d.orbit.angle, motion.orbit_angle);
    pair(d.orbit.speed, motion.orbit_speed);
    for (size_t i = 0; i < d.forces.size(); ++i) pair(d.forces[i], constants.forces[i]);
    for (size_t i = 0; i < d.colliders.size(); ++i) pair(d.colliders[i], constants.colliders[i]);

    part = Part::look_part;
    EmitterConstants::Look& look = constants.look;
    pair(d.size, look.size);
    pair_if_set(d.size_end, look.size_end);
    pair(d.color, look.color);
    pair_if_set(d.color_end, look.color_end);
    pair(d.brightness, look.brightness);
    pair(d.opacity, look.opacity);
    pair(d.fade_in, look.fade_in);
    pair(d.fade_out, look.fade_out);
    pair(d.rotation, look.rotation);
    pair_if_set(d.rotation_end, look.rotation_end);
    pair(d.spin, look.spin);
    pair_tween(d.form.radius, constants.form.radius);
    pair_tween(d.form.inner_radius, constants.form.inner_radius);
    pair_tween(d.form.height, constants.form.height);
    pair_tween(d.form.inner_height, constants.form.inner_height);
    pair_tween(d.form.outer_height, constants.form.outer_height);
    pair_tween(d.form.middle, constants.form.middle);
    pair_tween(d.form.arc, constants.form.arc);
    pair_tween(d.form.arc_start, constants.form.arc_start);

    part = Part::pose_part;
    EmitterConstants::Pose& pose = constants.pose;
    pair_axes(d.offset, pose.offset);
    pair_axes(d.orientation, pose.angles);
    pair_axes(d.scale, pose.scale);
    pair_tween(d.orientation.angle, pose.axis_angle);
    pair_tween(d.scale.all, pose.uniform_scale);
    pair(d.orientation.axis, pose.axis);
    pair(d.orientation.axis_spread, pose.axis_spread);

    part = Part::mount_part;
    pair(d.position, mount.position);
    pair(d.transform.rotation, mount.rotation);
    pair(d.transform.scale, mount.scale);
    pair(d.hue_shift, mount.hue_shift);
}

DragStep<float> drag_over_tick(double drag) {
    constexpr double step = 1.0 / ticks_per_second;
    const double x = drag * step;
    const double second = x < 1e-3 ? 0.5 - x / 6 + x * x / 24 : (x - 1 + exponential(-x)) / (x * x);
    const double first = 1 - x * second;
    return {static_cast<float>(1 - x * first), static_cast<float>(first * step),
            static_cast<float>(second * step * step)};
}

float cosine_of_degrees(float degrees) { return static_cast<float>(sin_cos_turns(degrees / 360.0).cos); }

uintptr_t bytes_from(const void* start, const void* address) {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start);
}

} // namespace

EmitterConstants constants_of(const EmitterDesc& desc, bool flat) {
    EmitterConstants constants{};
    Mount unused{};
    pair_constants(desc, constants, unused, [](const auto& setting, auto& copy, Part /*part*/) { copy = setting; });
    derive_constants(constants, desc, flat, ~0u);
    return constants;
}

Mount mount_of(const EmitterDesc& desc) {
    return {desc.position, desc.transform.rotation, desc.transform.scale, desc.hue_shift};
}

void derive_constants(EmitterConstants& constants, const EmitterDesc& desc, bool flat, uint32_t parts) {
    const glm::vec3 kept(1, 1, flat ? 0 : 1);
    if (parts & Part::birth_part) {
        EmitterConstants::Birth& birth = constants.birth;
        birth.velocity *= kept;
        birth.velocity_spread *= kept;
        birth.direction = unit_vector(birth.direction * kept);
        birth.spread_cosine = cosine_of_degrees(birth.spread);
        birth.shape = Shape(desc, birth.dimensions, flat);
    }
    if (parts & Part::motion_part) {
        EmitterConstants::Motion& motion = constants.motion;
        motion.gravity *= kept;
        motion.wind *= kept;
        motion.tick_drag = drag_over_tick(motion.drag.min);
        motion.axis = flat ? glm::vec3(0, 0, 1) : unit_vector(motion.axis);
        motion.orbit_axes[0] = unit_vector(glm::vec3(1, 0, 0) - motion.axis * motion.axis.x);
        motion.orbit_axes[1] = glm::cross(motion.axis, motion.orbit_axes[0]);
    }
    if (parts & Part::look_part) constants.look.color_varies = constants.look.color.varies() || desc.color_end;
    if (parts & Part::pose_part) {
        constants.pose.axis = unit_vector(constants.pose.axis);
        constants.pose.axis_spread_cosine = cosine_of_degrees(constants.pose.axis_spread);
    }
}

ConstantLocation locate_constant(const EmitterDesc& desc, const float* address) {
    EmitterConstants constants{};
    Mount mount{};
    ConstantLocation found{};
    pair_constants(desc, constants, mount, [&](const auto& setting, auto& copy, Part part) {
        const uintptr_t within = bytes_from(&setting, address);
        if (within >= sizeof setting) return;
        const void* start = part == Part::mount_part ? static_cast<const void*>(&mount) : &constants;
        found = {part, static_cast<uint32_t>(bytes_from(start, &copy) + within)};
    });
    HIBANA_ASSERT(found.part != 0);
    return found;
}

} // namespace hibana
