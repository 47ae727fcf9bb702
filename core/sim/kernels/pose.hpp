// A particle's place and axes in the world, after its parent and its authored motion. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/appearance.hpp"
#include "core/sim/kernels/parent_lanes.hpp"
#include "core/sim/kernels/tween_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

struct Pose {
    V3 position, velocity;
    M3 axes;
    Floats space_scale; // of the space that it was born into, as one factor
    Floats own_scale;   // scale.all
    Floats parent_size;
};

struct PoseNeeds {
    bool velocity, axes;
};

HWY_INLINE V3 offset_at(const Sample& at, Floats life_share, Floats seconds) {
    const EmitterProgram& program = at.particles.program;
    Floats offset[3];
    const Floats covered = program.path.used ? evaluate(program.path.ease, life_share) : splat(0);
    for (uint32_t i = 0; i < 3; ++i) {
        offset[i] = program.path.used ? evaluate(program.path.axes[i], covered) : splat(0);
        if (program.offset[i].used)
            offset[i] = offset[i] + evaluate(program.offset[i], at.particles.constants.pose.offset[i], at.random,
                                             Channel::offset + i * channels_per_tween, life_share, seconds);
    }
    return {offset[0], offset[1], program.flat ? splat(0) : offset[2]};
}

// Flies to the target, and then adds the offset and the path. Their speed is measured over a quarter of a tick.
inline void add_authored_motion(const Sample& at, bool needs_velocity, Pose& pose) {
    const EmitterProgram& program = at.particles.program;
    const Floats step = select(hn::Lt(at.age, splat(0.25f)), splat(0.25f), splat(-0.25f));
    const Floats other_age = at.age + step;
    const Floats other_share = life_share(other_age, at.row.get(program.layout.lifetime));
    const Floats per_second = splat(ticks_per_second) / step;
    if (program.target >= 0) {
        const Floats share = evaluate(program.target_ease, at.life_share);
        const V3 way = splat(at.settings.target) - pose.position;
        pose.position = pose.position + way * share;
        pose.velocity =
            pose.velocity * (1.0f - share) + way * ((evaluate(program.target_ease, other_share) - share) * per_second);
    }
    if (!program.has_offset()) return;
    V3 offsets[2];
    const int samples = needs_velocity ? 2 : 1;
    HIBANA_UNROLL(1)
    for (int i = 0; i < samples; ++i)
        offsets[i] = offset_at(at, i ? other_share : at.life_share, (i ? other_age : at.age) * seconds_per_tick);
    pose.position = pose.position + pose.axes * offsets[0];
    if (needs_velocity) pose.velocity = pose.velocity + pose.axes * ((offsets[1] - offsets[0]) * per_second);
}

// The axes turned about their own x, y or z.
HWY_INLINE void turn_about(M3& axes, uint32_t axis, Floats turns) {
    const Angle angle = angle_of(turns);
    V3& u = axis == 0 ? axes.y : axis == 1 ? axes.z : axes.x;
    V3& v = axis == 0 ? axes.z : axis == 1 ? axes.x : axes.y;
    const V3 turned = u * angle.cos + v * angle.sin;
    v = v * angle.cos - u * angle.sin;
    u = turned;
}

// The least turn that takes +y to the unit vector, so that a steady motion never makes it twist.
HWY_INLINE M3 least_turn_to(const V3& up) {
    const Floats k = splat(1) / maximum(up.y + 1.0f, splat(1e-6f));
    const M3 turn{{1.0f - up.x * up.x * k, 0.0f - up.x, 0.0f - up.x * up.z * k},
                  up,
                  {0.0f - up.x * up.z * k, 0.0f - up.z, 1.0f - up.z * up.z * k}};
    const Mask down = hn::Lt(up.y, splat(-0.9999f));
    return {select(down, splat(glm::vec3(-1, 0, 0)), turn.x), up, select(down, splat(glm::vec3(0, 0, 1)), turn.z)};
}

// Applies the particle's own orientation, roll and scale to the axes of its space.
inline void orient(const Sample& at, Pose& pose) {
    constexpr uint8_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const EmitterProgram& program = at.particles.program;
    const EmitterConstants::Pose& values = at.particles.constants.pose;
    const Floats seconds = at.age * seconds_per_tick;
    M3& axes = pose.axes;

    if (program.options.align == Align::velocity) {
        const V3 up = unit_or_up(pose.velocity, length(pose.velocity));
        axes = (program.flat ? flat_axes_along(up) : least_turn_to(up)) * pose.space_scale;
    }
    if (program.axis_angle.used) {
        V3 axis = splat(values.axis);
        if (values.axis_spread > 0)
            axis = within_cone(axis, lerp(1, values.axis_spread_cosine, at.random.uniform(Channel::axis_tilt)),
                               at.random.uniform(Channel::axis_turn));
        const Floats degrees =
            evaluate(program.axis_angle, values.axis_angle, at.random, Channel::axis_angle, at.life_share, seconds);
        axes = axes * rotation_about(axis, angle_of(degrees * (1.0f / 360)));
    }
    // Turning about one's own axes in the opposite order is the same as turning about fixed ones.
    for (int i = 2; i >= 0; --i) {
        const uint32_t axis = orders[static_cast<size_t>(program.options.rotation_order)][i];
        if (!program.angles[axis].used) continue;
        const Floats degrees = evaluate(program.angles[axis], values.angles[axis], at.random,
                                        Channel::angles + axis * channels_per_tween, at.life_share, seconds);
        turn_about(axes, axis, degrees * (1.0f / 360));
    }
    if (program.uses_rotation)
        turn_about(axes, program.options.lies_flat ? 1 : 2, roll_of(at) * static_cast<float>(0.5 / pi));
    for (uint32_t i = 0; i < 3; ++i) {
        if (!program.scale[i].used) continue;
        V3& axis = i == 0 ? axes.x : i == 1 ? axes.y : axes.z;
        axis = axis * away_from_zero(evaluate(program.scale[i], values.scale[i], at.random,
                                              Channel::scale + i * channels_per_tween, at.life_share, seconds));
    }
}

HWY_INLINE V3 with_length_of(const V3& direction, const V3& other) { return unit(direction) * length(other); }

// The axes of the frame that a child follows. children.cpp mixes them in the same way for one particle.
HWY_INLINE M3 followed_axes(const Sample& at, const ParentLanes& parents) {
    const InheritDesc& inherit = at.particles.program.options.inherit;
    M3 live = parents.get9(pose_column::axes);
    if (inherit.rotation == inherit.scale && parents.all_have_parents()) return live;
    M3 stored = at.row.get9(at.particles.program.layout.frame + 3);
    if (at.settings.frame_to_world) stored = at.settings.frame_to_world->axes * stored;
    if (inherit.rotation != inherit.scale) {
        const M3& turned = inherit.rotation == Inherit::always ? live : stored;
        const M3& scaled = inherit.rotation == Inherit::always ? stored : live;
        live = {with_length_of(turned.x, scaled.x), with_length_of(turned.y, scaled.y),
                with_length_of(turned.z, scaled.z)};
    }
    const Mask follows = parents.has_parent();
    return {select(follows, live.x, stored.x), select(follows, live.y, stored.y), select(follows, live.z, stored.z)};
}

HWY_INLINE void follow_parent(const Sample& at, Mask wanted, bool needs_velocity, bool axes_are_unit, Pose& pose) {
    const Layout& layout = at.particles.program.layout;
    const InheritDesc& inherit = at.particles.program.options.inherit;
    const Follow follow = at.particles.program.follow;
    const ParentLanes parents(at.settings.parents, at.row, layout.parent, wanted);
    if (layout.parent_size) pose.parent_size = parents.inherited(inherit.size, pose_column::size, layout.parent_size);
    if (follow == Follow::nothing) return;

    if (follow == Follow::frame) {
        const M3 frame = followed_axes(at, parents);
        pose.position = frame * pose.position;
        if (needs_velocity) pose.velocity = frame * pose.velocity;
        pose.axes = axes_are_unit ? frame : frame * pose.axes;
    }
    const bool moves_along = inherit.position == Inherit::always;
    V3 origin = moves_along ? parents.get3(pose_column::position) : splat(glm::vec3(0));
    if (!moves_along || !parents.all_have_parents()) {
        V3 stored = at.row.get3(layout.frame);
        if (at.settings.frame_to_world) stored = place(*at.settings.frame_to_world, stored);
        origin = moves_along ? select(parents.has_parent(), origin, stored) : stored;
    }
    pose.position = pose.position + origin;
    if (needs_velocity && moves_along)
        pose.velocity =
            select(parents.has_parent(), pose.velocity + parents.get3(pose_column::velocity), pose.velocity);
}

// For an emitter with Layout::parent_color.
HWY_NOINLINE inline Rgba parent_color_of(const Particles& particles, const ParentPoses& poses, Row row, Mask wanted) {
    const EmitterProgram& program = particles.program;
    const ParentLanes parents(poses, row, program.layout.parent, wanted);
    return unpack(
        bits_of(parents.inherited(program.options.inherit.color, pose_column::color, program.layout.parent_color)));
}

// Members that `needs` does not ask for may be left unfinished.
inline void find_pose(const Sample& at, Mask wanted, PoseNeeds needs, bool keeps_heading, Pose& pose) {
    const EmitterProgram& program = at.particles.program;
    const LookSettings& settings = at.settings;
    const bool aligns = needs.axes && program.options.align == Align::velocity;
    needs.velocity |= aligns;

    const Kinematics own = extrapolate(at);
    pose.position = own.position;
    pose.velocity = keeps_heading || aligns ? keep_heading(at, own.velocity) : own.velocity;
    pose.axes = program.layout.axes ? at.row.get9(program.layout.axes) : splat(glm::mat3(1));
    pose.space_scale = splat(settings.scale);
    pose.own_scale = pose.parent_size = splat(1);
    if (settings.to_world) {
        pose.position = place(*settings.to_world, pose.position);
        if (needs.velocity) pose.velocity = settings.to_world->axes * pose.velocity;
        pose.axes = program.layout.axes ? settings.to_world->axes * pose.axes : splat(settings.to_world->axes);
    } else if (settings.scale != 1) {
        pose.axes = pose.axes * pose.space_scale;
    }
    if (program.has_parent()) {
        follow_parent(at, wanted, needs.velocity, !program.layout.axes && !settings.to_world, pose);
        const Floats in_plane = dot(pose.axes.x, pose.axes.x) + dot(pose.axes.y, pose.axes.y);
        pose.space_scale =
            hn::Sqrt(program.flat ? in_plane * 0.5f : (in_plane + dot(pose.axes.z, pose.axes.z)) * (1.0f / 3));
    }
    if (program.target >= 0 || program.has_offset()) add_authored_motion(at, needs.velocity, pose);
    if (program.uniform_scale.used)
        pose.own_scale = evaluate(program.uniform_scale, at.particles.constants.pose.uniform_scale, at.random,
                                  Channel::uniform_scale, at.life_share, at.age * seconds_per_tick);
    if (needs.axes) orient(at, pose);
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
