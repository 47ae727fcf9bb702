#include "core/sim/poses.hpp"

#include "core/platform/assert.hpp"

namespace hibana {
namespace {

// Pose columns for a single particle.
struct LonePose {
    alignas(Block::alignment) float numbers[pose_column::count * max_lanes];

    Pool columns() { return {numbers, max_lanes}; }
};

ParticlePose read_pose(const Pool& columns, uint32_t slot) {
    return {{columns.matrix(pose_column::axes, slot), columns.vector(pose_column::position, slot)},
            columns.vector(pose_column::velocity, slot),
            columns[pose_column::size][slot],
            columns.bits(pose_column::color, slot)};
}

void evaluate_pose(const InstanceState& instance, const Emitter& emitter, uint32_t slot, const Instant& instant,
                   LonePose* parent, LonePose& pose) {
    LookInputs inputs(instance, emitter, instant, time_of(instance.shared, emitter, slot, instant.clock));
    if (parent) inputs.settings.parents = {ParentPoses::Source::one, parent->columns()};
    pose_kernels_for(instance.program->target)
        .pose(inputs.particles, {slot, slot + 1}, inputs.settings, {pose.columns(), 0, false, -FLT_MAX});
}

// The parent's pose is read before the particle's own is written, so one buffer serves the whole chain.
void evaluate_chain(const InstanceState& instance, const Emitter& emitter, uint32_t slot, const Instant& instant,
                    LonePose& pose) {
    const uint32_t column = emitter.program->layout.parent;
    const uint32_t above = column ? emitter.pool.bits(column, slot) : no_parent;
    const bool moves = above != no_parent && instance.parent_of(emitter).pool.alive(above, instant.now);
    if (moves) evaluate_chain(instance, instance.parent_of(emitter), above, instant, pose);
    evaluate_pose(instance, emitter, slot, instant, moves ? &pose : nullptr, pose);
}

} // namespace

ParticlePose stored_pose(const Emitter& emitter, uint32_t slot) {
    HIBANA_ASSERT(emitter.program->layout.pose && slot < emitter.state.size);
    return read_pose(emitter.pool.from_column(emitter.program->layout.pose), slot);
}

ParticlePose pose_under_stored_parent(const InstanceState& instance, const Emitter& emitter, uint32_t slot,
                                      const Instant& instant) {
    LonePose pose{};
    evaluate_pose(instance, emitter, slot, instant, nullptr, pose);
    return read_pose(pose.columns(), 0);
}

ParticlePose pose_ahead(const InstanceState& instance, const Emitter& emitter, uint32_t slot, Flicks clock) {
    const SharedState& state = instance.shared;
    HIBANA_ASSERT(clock >= state.tick_start && clock <= state.tick_start + flicks_per_tick);
    LonePose pose{};
    evaluate_chain(instance, emitter, slot,
                   {state.now, ticks_in(clock - state.tick_start), clock, instance_at(instance, clock)}, pose);
    return read_pose(pose.columns(), 0);
}

void refresh_poses(const InstanceState& instance, const Emitter& emitter, Slice slots, const Instant& instant) {
    const Pool columns = emitter.pool.from_column(emitter.program->layout.pose);
    for_each_timed_slice(
        instance, emitter, slots, instant.clock, LookInputs::parts, [&](Slice slice, const EmitterTime& time) {
            const LookInputs inputs(instance, emitter, instant, time);
            pose_kernels_for(instance.program->target)
                .pose(inputs.particles, slice, inputs.settings, {columns, slice.begin, false, instance.shared.now});
        });
}

void store_trail_point(const InstanceState& instance, const Emitter& emitter, Slice slots, uint32_t point,
                       TrailMoment moment) {
    const SharedState& state = instance.shared;
    const Layout& layout = emitter.program->layout;
    const bool at_birth = moment == TrailMoment::birth, ahead = moment == TrailMoment::coming_tick;
    const Flicks clock = ahead ? state.clock : state.tick_start;
    const Transform placed = instance_at(instance, clock);
    // No particle of this tick has aged two ticks before it.
    const Instant instant{ahead ? state.now + 1 : state.now, at_birth ? -2.0f : 0, clock, placed};
    const Pool positions = emitter.pool.from_column(layout.trail + 3 * point);
    const Pool axes = layout.trail_axis ? emitter.pool.from_column(layout.trail_axis + 3 * point) : Pool{};
    for_each_timed_slice(
        instance, emitter, slots, instant.clock, LookInputs::parts, [&](Slice slice, const EmitterTime& time) {
            LookInputs inputs(instance, emitter, instant, time);
            LookSettings& settings = inputs.settings;
            if (at_birth) settings.parents.source = ParentPoses::Source::stored;
            if (trail_is_local(*emitter.program)) {
                settings.target = settings.to_world->inverse().limited().point(settings.target);
                settings.to_world = nullptr;
                settings.scale = 1;
            }
            pose_kernels_for(instance.program->target)
                .pose(inputs.particles, slice, settings, {positions, slice.begin, true, -FLT_MAX, axes});
        });
}

} // namespace hibana
