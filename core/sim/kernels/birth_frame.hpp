// Where a particle's simulated motion and its parent put it in the world, and the axes that those give it. Only for
// *.simd.cpp files.
#pragma once

#include "core/sim/kernels/appearance.hpp"
#include "core/sim/kernels/parent_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

struct BirthFrame {
    V3 position, velocity;
    M3 axes;
};

HWY_INLINE V3 with_length_of(const V3& direction, const V3& other) { return unit(direction) * length(other); }

// Turns the parents' axes into those that a child follows. children.cpp mixes them in the same way for one particle.
HWY_NOINLINE inline M3 mixed_with_stored_axes(const EmitterProgram& program, const Transform* frame_to_world, Row row,
                                              Mask follows, M3 axes) {
    const InheritDesc& inherit = program.options.inherit;
    HIBANA_UNROLL(1)
    for (uint32_t k = 0; k < 3; ++k) {
        V3& live = k == 0 ? axes.x : k == 1 ? axes.y : axes.z;
        V3 stored = row.get3(program.layout.frame + 3 + 3 * k);
        if (frame_to_world) stored = frame_to_world->axes * stored;
        if (inherit.rotation != inherit.scale)
            live = inherit.rotation == Inherit::always ? with_length_of(live, stored) : with_length_of(stored, live);
        live = select(follows, live, stored);
    }
    return axes;
}

// As they are, having none of its own before it is oriented.
HWY_INLINE bool takes_parent_axes(const Sample& at) {
    const EmitterProgram& program = at.particles.program;
    return program.follow == Follow::frame && !at.layout.axes && !at.settings.to_world;
}

// In the space that the particle was born into, or the world if it has no parent.
HWY_INLINE void start_frame(const Sample& at, bool needs_velocity, bool keeps_heading, BirthFrame& frame) {
    const LookSettings& settings = at.settings;
    const uint32_t born_with = at.layout.axes;
    const bool moves = !settings.at_rest;
    frame.position = moves ? position_ahead(at) : at.row.get3(column::position);
    if (moves && (needs_velocity || HWY_UNLIKELY(!settings.colliders.empty()))) {
        const Kinematics own = extrapolate(at, frame.position);
        frame.position = own.position;
        frame.velocity = keeps_heading ? keep_heading(at, own.velocity) : own.velocity;
    }
    if (takes_parent_axes(at)) return;
    frame.axes = born_with ? at.row.get9(born_with) : splat(glm::mat3(1));
    if (settings.to_world) {
        frame.position = place(*settings.to_world, frame.position);
        if (needs_velocity) frame.velocity = settings.to_world->axes * frame.velocity;
        frame.axes = born_with ? settings.to_world->axes * frame.axes : splat(settings.to_world->axes);
    } else if (settings.scale != 1) {
        frame.axes = frame.axes * splat(settings.scale);
    }
}

HWY_INLINE M3 followed_axes(const Sample& at, const ParentLanes& parents) {
    const EmitterProgram& program = at.particles.program;
    const Transform* const frame_to_world = at.settings.frame_to_world;
    if (!any(parents.has_parent())) {
        const M3 stored = at.row.get9(at.layout.frame + 3);
        return frame_to_world ? frame_to_world->axes * stored : stored;
    }
    const M3 axes{parents.get3(pose_column::axes), parents.get3(pose_column::axes + 3),
                  parents.get3(pose_column::axes + 6)};
    const bool as_they_are =
        program.options.inherit.rotation == program.options.inherit.scale && parents.all_have_parents();
    return as_they_are ? axes : mixed_with_stored_axes(program, frame_to_world, at.row, parents.has_parent(), axes);
}

HWY_INLINE void follow_parent(const Sample& at, const ParentLanes& parents, bool needs_velocity, BirthFrame& frame) {
    const InheritDesc& inherit = at.particles.program.options.inherit;
    const Follow follow = at.particles.program.follow;
    if (follow == Follow::nothing) return;

    if (follow == Follow::frame) {
        const M3 axes = followed_axes(at, parents);
        frame.position = axes * frame.position;
        if (needs_velocity) frame.velocity = axes * frame.velocity;
        frame.axes = takes_parent_axes(at) ? axes : axes * frame.axes;
    }
    const bool moves_along = inherit.position == Inherit::always;
    V3 origin = moves_along ? parents.get3(pose_column::position) : splat(glm::vec3(0));
    if (!moves_along || !parents.all_have_parents()) {
        V3 stored = at.row.get3(at.layout.frame);
        if (at.settings.frame_to_world) stored = place(*at.settings.frame_to_world, stored);
        origin = moves_along ? select(parents.has_parent(), origin, stored) : stored;
    }
    frame.position = frame.position + origin;
    if (!needs_velocity || !moves_along) return;
    frame.velocity = select(parents.has_parent(), frame.velocity + parents.get3(pose_column::velocity), frame.velocity);
}

// Of the axes, as one factor.
HWY_INLINE Floats scale_of(const M3& axes, bool flat) {
    const Floats in_plane = dot(axes.x, axes.x) + dot(axes.y, axes.y);
    return hn::Sqrt(flat ? in_plane * 0.5f : (in_plane + dot(axes.z, axes.z)) * (1.0f / 3));
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
