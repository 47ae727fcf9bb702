// Particles' poses, as their children and trails read them.
#include "core/sim/kernels/pose.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

// Adds the vector unless none of it is wanted. A dead particle is taken at the moment of its death.
HWY_INLINE void add_to_block(uint32_t slot, uint32_t end, float alive_at, PoseBlock& block) {
    const Particles& particles = block.particles;
    const LookSettings& settings = block.settings;
    const Row row{particles.pool, slot};
    const Floats birth = row.get(column::birth);
    const Floats life = row.get(column::life);
    const Mask wanted = hn::And(before(slot, end), hn::Lt(alive_at - birth, life));
    if (!any(wanted)) return;
    const Floats age = positive_part(particles.now + settings.since_tick - birth);
    const Floats overdue = positive_part(age - positive_part(life));
    block.add({particles, settings, row, random_for(row, particles.key), age - overdue,
               life_share(age - overdue, row.get(particles.program.layout.lifetime)),
               (minimum(age, splat(settings.since_tick > 0 ? settings.since_tick : 0)) - overdue) * seconds_per_tick},
              wanted);
}

HWY_INLINE void store_pose(const Sample& at, Mask wanted, const Pose& pose, const PoseOutput& output, uint32_t slot) {
    const EmitterProgram& program = at.particles.program;
    const Row out{output.columns, slot};
    out.set3_where(wanted, pose_column::position, limit(pose.position, origin_limit));
    if (output.trail_axis.data) {
        const V3 axis = pose.axes * splat(unit_vector(program.desc->trail.lock_axis));
        Row{output.trail_axis, slot}.set3_where(wanted, 0, limit(axis * axes_factor(pose), axis_limit));
    }
    if (output.position_only) return;
    const M3 axes = pose.axes * away_from_zero(pose.own_scale);
    out.set3_where(wanted, pose_column::axes, limit(axes.x, axis_limit));
    out.set3_where(wanted, pose_column::axes + 3, limit(axes.y, axis_limit));
    out.set3_where(wanted, pose_column::axes + 6, limit(axes.z, axis_limit));
    out.set3_where(wanted, pose_column::velocity, limit(pose.velocity, speed_limit));
    out.set_where(wanted, pose_column::size,
                  limit(size_of(at) * pose.parent_size * at.settings.size_factor, axis_limit));
    Rgba color = color_of(at, SharedColor(at.particles, at.settings));
    if (program.layout.parent_color) color = color * parent_color_of(at.particles, at.settings.parents, at.row, wanted);
    out.set_where(wanted, pose_column::color, from_bits(pack(clamped(tinted_and_faded(at, color)))));
}

void write_poses(const Particles& particles, Slice slots, const LookSettings& settings, const PoseOutput& output) {
    PoseBlock block(particles, settings);
    for (uint32_t slot = slots.begin; slot < slots.end; block.count = 0) {
        for (; slot < slots.end && block.count < PoseBlock::most; slot += lanes)
            add_to_block(slot, slots.end, output.alive_at, block);
        find_poses(block, {!output.position_only, !output.position_only || output.trail_axis.data}, false);
        for (uint32_t i = 0; i < block.count; ++i)
            store_pose(block.sample(i), block.wanted[i], block.poses[i], output,
                       output.first_slot + (block.slots[i] - slots.begin));
    }
}

} // namespace

const PoseKernels pose_kernels{write_poses};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
