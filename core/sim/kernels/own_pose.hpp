// What a particle adds to the frame that it was born into: authored motion, orientation and scale. All of it works on
// a LookBuffer, a stage at a time. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/look_buffer.hpp"
#include "core/sim/kernels/tween_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

// What is not asked for may be left unfinished.
struct PoseNeeds {
    bool velocity, axes;
};

HWY_INLINE void set_axes(const Row& row, const M3& axes) {
    row.set3(buffer_column::axes, axes.x);
    row.set3(buffer_column::axes + 3, axes.y);
    row.set3(buffer_column::axes + 6, axes.z);
}

// Fills one column. `moment` is the first of two that hold an age and its share of the life.
HWY_NOINLINE inline void evaluate(const Tween& tween, const TweenValues& values, Channel first, LookBuffer& buffer,
                                  uint32_t column = buffer_column::amount, uint32_t moment = buffer_column::age) {
    for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        row.set(column, evaluate(tween, values, random_of(row), first, row.get(moment + 1),
                                 row.get(moment) * seconds_per_tick));
    });
}

// Fills three columns with the offset and the path.
HWY_NOINLINE inline void find_offsets(const Particles& particles, uint32_t moment, uint32_t column,
                                      LookBuffer& buffer) {
    const EmitterProgram& program = particles.program;
    const uint32_t dimensions = program.flat ? 2 : 3;
    for (uint32_t k = 0; k < 3; ++k) {
        if (k < dimensions && program.offset[k].used)
            evaluate(program.offset[k], particles.constants.pose.offset[k], Channel::offset + k * channels_per_tween,
                     buffer, column + k, moment);
        else for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA { row.set(column + k, splat(0)); });
    }
    if (!program.path.used) return;
    for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        const Floats covered = evaluate(program.path.ease, row.get(moment + 1));
        for (uint32_t k = 0; k < dimensions; ++k)
            row.set(column + k, evaluate(program.path.axes[k], covered) + row.get(column + k));
    });
}

// Speeds are measured over a quarter of a tick: backwards, unless that is before the birth.
HWY_INLINE Floats measuring_step(const Row& row) {
    return select(hn::Lt(row.get(buffer_column::age), splat(0.25f)), splat(0.25f), splat(-0.25f));
}
HWY_INLINE Floats steps_per_second(const Row& row) { return measuring_step(row) * (16.0f * ticks_per_second); }

HWY_INLINE void fly_to_target(const CurveRamp& ease, const glm::vec3& target, bool needs_velocity, const Row& row) {
    const Floats share = evaluate(ease, row.get(buffer_column::life_share));
    const V3 position = row.get3(buffer_column::position), way = splat(target) - position;
    row.set3(buffer_column::position, position + way * share);
    if (!needs_velocity) return;
    const Floats pace = (evaluate(ease, row.get(buffer_column::other_moment + 1)) - share) * steps_per_second(row);
    row.set3(buffer_column::velocity, row.get3(buffer_column::velocity) * (1.0f - share) + way * pace);
}

// Flies to the target, and then adds the offset and the path.
HWY_INLINE void add_authored_motion(const Particles& particles, const glm::vec3& target, bool needs_velocity,
                                    LookBuffer& buffer) {
    const EmitterProgram& program = particles.program;
    if (needs_velocity)
        for_each_row(buffer, [](const Row& row) HIBANA_VECTOR_LAMBDA {
            const Floats age = row.get(buffer_column::age) + measuring_step(row);
            row.set(buffer_column::other_moment, age);
            row.set(buffer_column::other_moment + 1, life_share(age, row.get(buffer_column::lifetime)));
        });
    if (program.target >= 0)
        for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
            fly_to_target(program.target_ease, target, needs_velocity, row);
        });
    if (!program.has_offset()) return;

    find_offsets(particles, buffer_column::age, buffer_column::offset, buffer);
    if (needs_velocity) find_offsets(particles, buffer_column::other_moment, buffer_column::other_offset, buffer);
    for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        const M3 axes = row.get9(buffer_column::axes);
        const V3 offset = row.get3(buffer_column::offset);
        row.set3(buffer_column::position, row.get3(buffer_column::position) + axes * offset);
        if (!needs_velocity) return;
        const V3 velocity = (row.get3(buffer_column::other_offset) - offset) * steps_per_second(row);
        row.set3(buffer_column::velocity, row.get3(buffer_column::velocity) + axes * velocity);
    });
}

// Of the amounts. Within 6e-6, from polynomials that were fitted over the whole turn and take half the time of
// angle_of().
HWY_NOINLINE inline void find_angles(LookBuffer& buffer, float turns_each) {
    for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        const Floats turns = row.get(buffer_column::amount) * turns_each;
        const Floats t = turns - hn::Round(turns), t2 = t * t, t4 = t2 * t2;
        row.set(buffer_column::sine,
                t * ((t2 * -41.331214f + 6.2830558f) + t4 * ((t2 * -74.478001f + 81.366815f) + t4 * 32.781394f)));
        row.set(buffer_column::cosine, (t2 * -19.73905f + 1.0f) + t4 * ((t2 * -85.286851f + 64.930279f) +
                                                                        t4 * (t2 * -21.162591f + 58.852542f)));
    });
}

HWY_INLINE Angle angle_in(const Row& row) { return {row.get(buffer_column::sine), row.get(buffer_column::cosine)}; }

// Turns the axes by the amounts, about their own x, y or z.
HWY_NOINLINE inline void turn_about(LookBuffer& buffer, uint32_t axis, float turns_each) {
    find_angles(buffer, turns_each);
    const uint32_t first = buffer_column::axes + 3 * ((axis + 1) % 3);
    const uint32_t second = buffer_column::axes + 3 * ((axis + 2) % 3);
    for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        const V3 u = row.get3(first), v = row.get3(second);
        const Angle angle = angle_in(row);
        row.set3(first, u * angle.cos + v * angle.sin);
        row.set3(second, v * angle.cos - u * angle.sin);
    });
}

HWY_INLINE void turn_about_free_axis(const Particles& particles, bool has_axes, LookBuffer& buffer) {
    const EmitterConstants::Pose& values = particles.constants.pose;
    const V3 middle = splat(values.axis);
    const bool spreads = values.axis_spread > 0;
    if (spreads) {
        const float least_cosine = values.axis_spread_cosine;
        for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
            row.set(buffer_column::amount, random_of(row).uniform(Channel::axis_turn));
            row.set(buffer_column::pivot, lerp(1, least_cosine, random_of(row).uniform(Channel::axis_tilt)));
        });
        find_angles(buffer, 1);
        for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
            row.set3(buffer_column::pivot, within_cone(middle, row.get(buffer_column::pivot), angle_in(row)));
        });
    }
    evaluate(particles.program.axis_angle, values.axis_angle, Channel::axis_angle, buffer);
    find_angles(buffer, 1.0f / 360);
    for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        const M3 turn = rotation_about(spreads ? row.get3(buffer_column::pivot) : middle, angle_in(row));
        if (has_axes) set_axes(row, row.get9(buffer_column::axes) * turn);
        else set_axes(row, turn);
    });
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

// Applies the particle's own orientation, roll and scale to its axes, or to x, y and z if it has none.
HWY_NOINLINE inline void orient(const Particles& particles, bool has_axes, LookBuffer& buffer) {
    constexpr uint8_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const EmitterProgram& program = particles.program;
    const EmitterConstants::Pose& values = particles.constants.pose;

    if (program.options.align == Align::velocity)
        for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
            const V3 velocity = row.get3(buffer_column::velocity);
            const V3 up = unit_or_up(velocity, length(velocity));
            set_axes(row,
                     (program.flat ? flat_axes_along(up) : least_turn_to(up)) * row.get(buffer_column::space_scale));
        });
    if (program.axis_angle.used) turn_about_free_axis(particles, has_axes, buffer);
    else if (!has_axes)
        for_each_row(buffer, [](const Row& row) HIBANA_VECTOR_LAMBDA { set_axes(row, splat(glm::mat3(1))); });
    // Turning about one's own axes in the opposite order is the same as turning about fixed ones.
    for (int k = 2; k >= 0; --k) {
        const uint32_t axis = orders[static_cast<size_t>(program.options.rotation_order)][k];
        if (!program.angles[axis].used) continue;
        evaluate(program.angles[axis], values.angles[axis], Channel::angles + axis * channels_per_tween, buffer);
        turn_about(buffer, axis, 1.0f / 360);
    }
    if (program.uses_rotation) {
        for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
            row.set(buffer_column::amount, buffered_roll(particles, row));
        });
        turn_about(buffer, program.options.lies_flat ? 1 : 2, static_cast<float>(0.5 / pi));
    }
    for (uint32_t k = 0; k < 3; ++k) {
        if (!program.scale[k].used) continue;
        evaluate(program.scale[k], values.scale[k], Channel::scale + k * channels_per_tween, buffer);
        const uint32_t axis = buffer_column::axes + 3 * k;
        for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
            row.set3(axis, row.get3(axis) * away_from_zero(row.get(buffer_column::amount)));
        });
    }
}

HWY_NOINLINE inline void add_own_poses(const Particles& particles, const LookSettings& settings, const PoseNeeds& needs,
                                       LookBuffer& buffer) {
    const EmitterProgram& program = particles.program;
    if (program.target >= 0 || program.has_offset())
        add_authored_motion(particles, settings.target, needs.velocity, buffer);
    if (program.uniform_scale.used)
        evaluate(program.uniform_scale, particles.constants.pose.uniform_scale, Channel::uniform_scale, buffer,
                 buffer_column::own_scale);
    if (needs.axes) orient(particles, true, buffer);
}

HWY_INLINE Floats own_scale_of(const EmitterProgram& program, const Row& row) {
    return program.uniform_scale.used ? row.get(buffer_column::own_scale) : splat(1);
}

// Takes out of a pose's axes the scale that the size has.
HWY_INLINE Floats axes_factor(const EmitterProgram& program, const Row& row) {
    return hn::CopySign(splat(1), own_scale_of(program, row)) /
           maximum(row.get(buffer_column::space_scale), splat(1e-18f));
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
