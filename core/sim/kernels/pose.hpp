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

// Takes out of a pose's axes the scale that the size has.
HWY_INLINE Floats axes_factor(const Pose& pose) {
    return hn::CopySign(splat(1), pose.own_scale) / maximum(pose.space_scale, splat(1e-18f));
}

struct PoseNeeds {
    bool velocity, axes;
};

// Poses are found a stage at a time for several vectors. One vector's work is a long chain, and only in short loops can
// the processor overlap it with the next one's.
struct PoseBlock {
    static constexpr uint32_t most = 8; // vectors

    HWY_INLINE PoseBlock(const Particles& of, const LookSettings& with) : particles(of), settings(with) {}

    HWY_INLINE void add(const Sample& at, Mask its_wanted) {
        slots[count] = at.row.slot;
        ages[count] = at.age;
        life_shares[count] = at.life_share;
        aheads[count] = at.ahead;
        wanted[count++] = its_wanted;
    }

    HWY_INLINE Sample sample(uint32_t i) const {
        const Row row{particles.pool, slots[i]};
        return {particles, settings, row, random_for(row, particles.key), ages[i], life_shares[i], aheads[i]};
    }

    const Particles& particles;
    const LookSettings& settings;
    uint32_t count = 0;
    uint32_t slots[most];
    Floats ages[most], life_shares[most], aheads[most];
    Mask wanted[most];
    Pose poses[most];

    // What one stage leaves for the next.
    Floats amounts[most];
    Angle angles[most];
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
        if (needs_velocity)
            pose.velocity = pose.velocity * (1.0f - share) +
                            way * ((evaluate(program.target_ease, other_share) - share) * per_second);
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

// Sets the amounts.
HWY_NOINLINE inline void evaluate(const Tween& tween, const TweenValues& given, Channel first, PoseBlock& block) {
    // Copies, which the stores below cannot alias.
    const TweenValues values = given;
    const Pool pool = block.particles.pool;
    const uint32_t key = block.particles.key, count = block.count;
    for (uint32_t i = 0; i < count; ++i)
        block.amounts[i] = evaluate_inline(tween, values, random_for(Row{pool, block.slots[i]}, key), first,
                                           block.life_shares[i], block.ages[i] * seconds_per_tick);
}

// Within 6e-6, from polynomials that were fitted over the whole turn. They take half the time of angle_of().
HWY_NOINLINE inline void find_angles(PoseBlock& block, float turns_each) {
    for (uint32_t i = 0, count = block.count; i < count; ++i) {
        const Floats turns = block.amounts[i] * turns_each;
        const Floats t = turns - hn::Round(turns), t2 = t * t, t4 = t2 * t2;
        block.angles[i] = {
            t * ((t2 * -41.331214f + 6.2830558f) + t4 * ((t2 * -74.478001f + 81.366815f) + t4 * 32.781394f)),
            (t2 * -19.73905f + 1.0f) + t4 * ((t2 * -85.286851f + 64.930279f) + t4 * (t2 * -21.162591f + 58.852542f))};
    }
}

// Turns the axes by the amounts, about their own x, y or z.
HWY_NOINLINE inline void turn_about(PoseBlock& block, uint32_t axis, float turns_each) {
    find_angles(block, turns_each);
    for (uint32_t i = 0; i < block.count; ++i) {
        M3& axes = block.poses[i].axes;
        V3& u = axis == 0 ? axes.y : axis == 1 ? axes.z : axes.x;
        V3& v = axis == 0 ? axes.z : axis == 1 ? axes.x : axes.y;
        const V3 turned = u * block.angles[i].cos + v * block.angles[i].sin;
        v = v * block.angles[i].cos - u * block.angles[i].sin;
        u = turned;
    }
}

HWY_INLINE void turn_about_free_axis(PoseBlock& block, bool has_axes) {
    const EmitterConstants::Pose& values = block.particles.constants.pose;
    const uint32_t count = block.count;
    const V3 middle = splat(values.axis);
    V3 pivots[PoseBlock::most];
    if (values.axis_spread > 0) {
        const Pool pool = block.particles.pool;
        const uint32_t key = block.particles.key;
        const float least_cosine = values.axis_spread_cosine;
        Floats cosines[PoseBlock::most];
        for (uint32_t i = 0; i < count; ++i) {
            const Random random = random_for(Row{pool, block.slots[i]}, key);
            block.amounts[i] = random.uniform(Channel::axis_turn);
            cosines[i] = lerp(1, least_cosine, random.uniform(Channel::axis_tilt));
        }
        find_angles(block, 1);
        for (uint32_t i = 0; i < count; ++i) pivots[i] = within_cone(middle, cosines[i], block.angles[i]);
    } else {
        for (uint32_t i = 0; i < count; ++i) pivots[i] = middle;
    }
    evaluate(block.particles.program.axis_angle, values.axis_angle, Channel::axis_angle, block);
    find_angles(block, 1.0f / 360);
    for (uint32_t i = 0; i < count; ++i) {
        M3 apart;
        M3& axes = block.poses[i].axes;
        M3& turn = has_axes ? apart : axes;
        turn = rotation_about(pivots[i], block.angles[i]);
        if (has_axes) axes = axes * turn;
    }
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

// Applies the particle's own orientation, roll and scale to the axes of its space, or to x, y and z if it has none.
HWY_NOINLINE inline void orient(PoseBlock& block, bool has_axes) {
    constexpr uint8_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const EmitterProgram& program = block.particles.program;
    const EmitterConstants::Pose& values = block.particles.constants.pose;

    for (uint32_t i = 0; program.options.align == Align::velocity && i < block.count; ++i) {
        Pose& pose = block.poses[i];
        const V3 up = unit_or_up(pose.velocity, length(pose.velocity));
        pose.axes = (program.flat ? flat_axes_along(up) : least_turn_to(up)) * pose.space_scale;
    }
    if (program.axis_angle.used) turn_about_free_axis(block, has_axes);
    else if (!has_axes)
        for (uint32_t i = 0; i < block.count; ++i) block.poses[i].axes = splat(glm::mat3(1));
    // Turning about one's own axes in the opposite order is the same as turning about fixed ones.
    for (int k = 2; k >= 0; --k) {
        const uint32_t axis = orders[static_cast<size_t>(program.options.rotation_order)][k];
        if (!program.angles[axis].used) continue;
        evaluate(program.angles[axis], values.angles[axis], Channel::angles + axis * channels_per_tween, block);
        turn_about(block, axis, 1.0f / 360);
    }
    if (program.uses_rotation) {
        for (uint32_t i = 0; i < block.count; ++i) block.amounts[i] = roll_of(block.sample(i));
        turn_about(block, program.options.lies_flat ? 1 : 2, static_cast<float>(0.5 / pi));
    }
    for (uint32_t k = 0; k < 3; ++k) {
        if (!program.scale[k].used) continue;
        evaluate(program.scale[k], values.scale[k], Channel::scale + k * channels_per_tween, block);
        for (uint32_t i = 0; i < block.count; ++i) {
            M3& axes = block.poses[i].axes;
            V3& axis = k == 0 ? axes.x : k == 1 ? axes.y : axes.z;
            axis = axis * away_from_zero(block.amounts[i]);
        }
    }
}

HWY_INLINE V3 with_length_of(const V3& direction, const V3& other) { return unit(direction) * length(other); }

// Turns the parents' axes into those that a child follows. children.cpp mixes them in the same way for one particle.
HWY_NOINLINE inline void mix_with_stored_axes(const PoseBlock& block, uint32_t i, Mask follows, M3& axes) {
    const Sample at = block.sample(i);
    const InheritDesc& inherit = at.particles.program.options.inherit;
    HIBANA_UNROLL(1)
    for (uint32_t k = 0; k < 3; ++k) {
        V3& live = k == 0 ? axes.x : k == 1 ? axes.y : axes.z;
        V3 stored = at.row.get3(at.particles.program.layout.frame + 3 + 3 * k);
        if (at.settings.frame_to_world) stored = at.settings.frame_to_world->axes * stored;
        if (inherit.rotation != inherit.scale)
            live = inherit.rotation == Inherit::always ? with_length_of(live, stored) : with_length_of(stored, live);
        live = select(follows, live, stored);
    }
}

// As they are, having none of its own before it is oriented.
HWY_INLINE bool takes_parent_axes(const Sample& at) {
    const EmitterProgram& program = at.particles.program;
    return program.follow == Follow::frame && !program.layout.axes && !at.settings.to_world;
}

HWY_INLINE void follow_parent(PoseBlock& block, uint32_t i, const ParentLanes& parents, bool needs_velocity) {
    const Sample at = block.sample(i);
    Pose& pose = block.poses[i];
    const Layout& layout = at.particles.program.layout;
    const InheritDesc& inherit = at.particles.program.options.inherit;
    const Follow follow = at.particles.program.follow;
    if (layout.parent_size)
        pose.parent_size = parents.inherited(at.row, inherit.size, pose_column::size, layout.parent_size);
    if (follow == Follow::nothing) return;

    if (follow == Follow::frame) {
        M3 apart;
        M3& frame = takes_parent_axes(at) ? pose.axes : apart;
        parents.get3(pose_column::axes, frame.x);
        parents.get3(pose_column::axes + 3, frame.y);
        parents.get3(pose_column::axes + 6, frame.z);
        if (inherit.rotation != inherit.scale || !parents.all_have_parents())
            mix_with_stored_axes(block, i, parents.has_parent(), frame);
        pose.position = frame * pose.position;
        if (needs_velocity) pose.velocity = frame * pose.velocity;
        if (&frame == &apart) pose.axes = frame * pose.axes;
    }
    const bool moves_along = inherit.position == Inherit::always;
    V3 origin = splat(glm::vec3(0));
    if (moves_along) parents.get3(pose_column::position, origin);
    if (!moves_along || !parents.all_have_parents()) {
        V3 stored = at.row.get3(layout.frame);
        if (at.settings.frame_to_world) stored = place(*at.settings.frame_to_world, stored);
        origin = moves_along ? select(parents.has_parent(), origin, stored) : stored;
    }
    pose.position = pose.position + origin;
    if (!needs_velocity || !moves_along) return;
    V3 carried;
    parents.get3(pose_column::velocity, carried);
    pose.velocity = select(parents.has_parent(), pose.velocity + carried, pose.velocity);
}

// For an emitter with Layout::parent_color.
HWY_NOINLINE inline Rgba parent_color_of(const Particles& particles, const ParentPoses& poses, Row row, Mask wanted) {
    const EmitterProgram& program = particles.program;
    ParentLanes parents;
    parents.find(poses, row, program.layout.parent, wanted);
    return unpack(bits_of(
        parents.inherited(row, program.options.inherit.color, pose_column::color, program.layout.parent_color)));
}

HWY_INLINE void find_own_motion(const Sample& at, bool keeps_heading, Pose& pose) {
    const Kinematics own = extrapolate(at, pose.position);
    pose.position = own.position;
    pose.velocity = keeps_heading ? keep_heading(at, own.velocity) : own.velocity;
}

// In the space that the particle was born into, or the world if it has no parent.
HWY_INLINE void start_pose(const Sample& at, bool needs_velocity, bool keeps_heading, Pose& pose) {
    const LookSettings& settings = at.settings;
    const uint32_t born_with = at.particles.program.layout.axes;
    pose.position = position_ahead(at);
    if (needs_velocity || HWY_UNLIKELY(!settings.colliders.empty())) find_own_motion(at, keeps_heading, pose);
    if (!takes_parent_axes(at)) pose.axes = born_with ? at.row.get9(born_with) : splat(glm::mat3(1));
    pose.space_scale = splat(settings.scale);
    pose.own_scale = pose.parent_size = splat(1);
    if (settings.to_world) {
        pose.position = place(*settings.to_world, pose.position);
        if (needs_velocity) pose.velocity = settings.to_world->axes * pose.velocity;
        pose.axes = born_with ? settings.to_world->axes * pose.axes : splat(settings.to_world->axes);
    } else if (settings.scale != 1 && !takes_parent_axes(at)) {
        pose.axes = pose.axes * pose.space_scale;
    }
}

HWY_INLINE void follow_parents(PoseBlock& block, bool needs_velocity) {
    const EmitterProgram& program = block.particles.program;
    ParentLanes parents[PoseBlock::most];
    for (uint32_t i = 0; i < block.count; ++i)
        parents[i].find(block.settings.parents, block.sample(i).row, program.layout.parent, block.wanted[i]);
    for (uint32_t i = 0; i < block.count; ++i) follow_parent(block, i, parents[i], needs_velocity);
    for (uint32_t i = 0; i < block.count; ++i) {
        const M3& axes = block.poses[i].axes;
        const Floats in_plane = dot(axes.x, axes.x) + dot(axes.y, axes.y);
        block.poses[i].space_scale =
            hn::Sqrt(program.flat ? in_plane * 0.5f : (in_plane + dot(axes.z, axes.z)) * (1.0f / 3));
    }
}

// Members that `needs` does not ask for may be left unfinished.
HWY_NOINLINE inline void find_poses(PoseBlock& block, PoseNeeds needs, bool keeps_heading) {
    const EmitterProgram& program = block.particles.program;
    const bool aligns = needs.axes && program.options.align == Align::velocity;
    needs.velocity |= aligns;

    for (uint32_t i = 0; i < block.count; ++i)
        start_pose(block.sample(i), needs.velocity, keeps_heading || aligns, block.poses[i]);
    if (program.has_parent()) follow_parents(block, needs.velocity);
    for (uint32_t i = 0; (program.target >= 0 || program.has_offset()) && i < block.count; ++i)
        add_authored_motion(block.sample(i), needs.velocity, block.poses[i]);
    if (program.uniform_scale.used) {
        evaluate(program.uniform_scale, block.particles.constants.pose.uniform_scale, Channel::uniform_scale, block);
        for (uint32_t i = 0; i < block.count; ++i) block.poses[i].own_scale = block.amounts[i];
    }
    if (needs.axes) orient(block, true);
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
