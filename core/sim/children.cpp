#include "core/sim/children.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace hibana {
namespace {

// The parent's frame where `takes` says so of a part, and otherwise the other. kernels/birth_frame.hpp does the same.
template <class Takes>
Transform mix_frames(const Transform& parent, const Transform& other, const InheritDesc& inherit, const Takes& takes) {
    const glm::mat3& turned = takes(inherit.rotation) ? parent.axes : other.axes;
    const glm::mat3& scaled = takes(inherit.scale) ? parent.axes : other.axes;
    Transform mixed{turned, takes(inherit.position) ? parent.origin : other.origin};
    if (&turned == &scaled) return mixed;
    for (int i = 0; i < 3; ++i) mixed.axes[i] = unit_vector(turned[i], glm::vec3(0)) * glm::length(scaled[i]);
    return mixed;
}

// The instance and the groups above the whole hierarchy: what a child has where it takes nothing from its parent.
Transform base_at(const InstanceState& instance, const EmitterProgram& child, Flicks clock) {
    const Transform placed = instance_at(instance, clock);
    return child.outer_groups.empty() ? placed : (placed * mounts_at(instance, child, {clock, 0}).outer).limited();
}

// A child that takes everything afresh from its parent needs no pose to be born.
bool needs_pose_at_birth(const EmitterProgram& child) {
    const InheritDesc& inherit = child.options.inherit;
    return inherit.position != Inherit::always || inherit.rotation != Inherit::always ||
           inherit.scale != Inherit::always || inherit.size == Inherit::birth || inherit.color == Inherit::birth ||
           child.layout.trail;
}

ParticlePose in_stored_space(const EmitterProgram& child, const Transform& base, ParticlePose pose) {
    if (!child.local) return pose;
    const Transform to_base = base.inverse().limited();
    pose.transform = (to_base * pose.transform).limited();
    pose.velocity = glm::clamp(to_base.axes * pose.velocity, -speed_limit, speed_limit);
    return pose;
}

// `births` has its times already. `first` and `last` are the moments of the first birth and the last.
void spawn_in_frames(InstanceState& instance, Emitter& child, const EmitterConstants& constants, Births births,
                     uint64_t count, const Parentage& parentage, Flicks first, Flicks last) {
    static constexpr Transform identity{};
    const EmitterProgram& program = *child.program;
    const bool sweeps = last != first;
    const float step = sweeps ? 1 / static_cast<float>(std::max<uint64_t>(count, 2) - 1) : 0;
    births.outer = {&identity, nullptr, 0, step};
    if (program.follow == Follow::frame) return spawn(instance, child, constants, births, count, &parentage);

    Transform frames[] = {parentage.first.transform, parentage.last.transform};
    if (program.follow == Follow::position) frames[0].origin = frames[1].origin = glm::vec3(0);
    births.outer = {&frames[1], sweeps ? &frames[0] : nullptr, 0, step};
    Transform mounts[2];
    if (program.mounted) {
        mounts[0] = mounts_at(instance, program, {first, first - parentage.birth_clock}).inner;
        mounts[1] = mounts_at(instance, program, {last, last - parentage.birth_clock}).inner;
        births.inner = {&mounts[1], sweeps ? &mounts[0] : nullptr, 0, step};
    }
    spawn(instance, child, constants, births, count, &parentage);
}

// One parent particle's copy of a child's schedule. Times are the parent's age.
class ChildSchedule {
public:
    ChildSchedule(InstanceState& instance, const Emitter& parent, uint32_t slot, Emitter& child)
        : instance_(instance), parent_(parent), slot_(slot), child_(child), program_(*child.program),
          birth_clock_(parent.pool.time(parent.program->layout.birth_clock, slot)) {}

    void run_tick() {
        const Flicks tick_start = instance_.shared.tick_start - birth_clock_;
        const Flicks end = std::min(tick_start + flicks_per_tick, flicks_in(parent_.pool[column::life][slot_]));
        const uint32_t key = mix32(child_.key + parent_.pool.bits(column::id, slot_) * golden_ratio_bits);
        for (Flicks at = std::max<Flicks>(tick_start, 0); at < end;) {
            const Schedule::Moment moment = program_.schedule.at(at, key);
            const Flicks until = std::min(moment.next_change, end);
            if (moment.emitting) {
                for (const Schedule::Burst& burst : program_.schedule.bursts())
                    if (burst.due(moment.cycle_time, key)) emit_burst(at, burst_count(instance_, child_, burst));
                if (program_.schedule.streams()) emit_stream(at, until);
            }
            at = until;
        }
    }

private:
    EmitterTime time(Flicks age) const { return {birth_clock_ + age, age}; }
    ParticlePose parent_pose(Flicks age) const { return pose_ahead(instance_, parent_, slot_, birth_clock_ + age); }

    void emit_burst(Flicks at, uint32_t count) {
        if (count > 0)
            emit(*ConstantsAt(instance_, program_, time(at), spawn_parts), {.burst_size = count}, count, at, at);
    }

    void emit_stream(Flicks from, Flicks to) {
        const ConstantsAt constants(instance_, program_, time(from + (to - from) / 2), spawn_parts);
        double births = constants->birth.rate * in_seconds(to - from);
        if (program_.emits_by_distance)
            births += static_cast<double>(constants->birth.rate_per_distance) *
                      glm::distance(parent_pose(from).transform.origin, parent_pose(to).transform.origin);
        births = std::min(births * child_.state.rate_factor * instance_.density(program_),
                          rate_limit * in_seconds(to - from));

        float& owed = parent_.pool[program_.schedule_columns][slot_];
        const double before = owed;
        const auto count = static_cast<uint64_t>(before + births);
        owed = std::min(static_cast<float>(before + births - static_cast<double>(count)), 1 - FLT_EPSILON / 2);
        if (count == 0) return;
        const double gap = static_cast<double>(to - from) / births;
        const auto moment = [&](uint64_t n) {
            return std::min(from + static_cast<Flicks>((static_cast<double>(n) - before) * gap), to);
        };
        const double step = count > 1 ? gap / flicks_per_tick : 0;
        emit(*constants, {.birth_step = static_cast<float>(step)}, count, moment(1), moment(count));
    }

    ParticlePose frame_at(Flicks age) const {
        const Transform base = base_at(instance_, program_, birth_clock_ + age);
        ParticlePose pose = parent_pose(age);
        pose.transform = mix_frames(pose.transform, base, program_.options.inherit,
                                    [](Inherit when) { return when != Inherit::never; });
        return in_stored_space(program_, base, pose);
    }

    void emit(const EmitterConstants& constants, Births births, uint64_t count, Flicks first, Flicks last) {
        const SharedState& state = instance_.shared;
        const Pool& pool = parent_.pool;
        Parentage parentage{slot_, pool.bits(column::id, slot_), pool.bits(program_.schedule_columns + 1, slot_),
                            birth_clock_};
        pool.set_bits(program_.schedule_columns + 1, slot_, parentage.number + static_cast<uint32_t>(count));
        if (needs_pose_at_birth(program_) && child_.state.alive < program_.capacity) {
            parentage.first = frame_at(first);
            parentage.last = last == first ? parentage.first : frame_at(last);
        }
        births.first_birth = state.now + ticks_in(birth_clock_ + first - state.tick_start);
        if (program_.follow == Follow::nothing)
            births.carried_velocity = parentage.first.velocity * constants.birth.parent_velocity;
        if (program_.options.inherit.end) births.end = pool[column::birth][slot_] + pool[column::life][slot_];
        if (state.stopped() && program_.stop_fade > 0)
            births.end =
                std::min(births.end, state.now + ticks_in(state.stop_clock - state.tick_start) + program_.stop_fade);
        spawn_in_frames(instance_, child_, constants, births, count, parentage, birth_clock_ + first,
                        birth_clock_ + last);
    }

    InstanceState& instance_;
    const Emitter& parent_;
    uint32_t slot_;
    Emitter& child_;
    const EmitterProgram& program_;
    Flicks birth_clock_;
};

void run_schedules(InstanceState& instance, const Emitter& parent, Slice slots) {
    const auto age_at = [pool = parent.pool, column = parent.program->layout.birth_clock,
                         tick_start = instance.shared.tick_start](uint32_t slot) {
        return tick_start - pool.time(column, slot);
    };
    // Parents lie in the order of the ticks that they were born in.
    const Flicks oldest = age_at(slots.begin) + flicks_per_tick, youngest = age_at(slots.end - 1) - flicks_per_tick;
    for (const uint32_t index : parent.program->children) {
        Emitter& child = instance.emitters[index];
        const auto [first, last] = child.program->schedule.birth_window();
        if (oldest + flicks_per_tick <= first || youngest > last) continue;
        for (uint32_t slot = slots.begin; slot < slots.end; ++slot) {
            const Flicks age = age_at(slot);
            if (age + flicks_per_tick > first && age <= last && parent.pool.alive(slot, instance.shared.now))
                ChildSchedule(instance, parent, slot, child).run_tick();
        }
    }
}

void store_frame(const Emitter& child, uint32_t slot, const Transform& frame) {
    const uint32_t column = child.program->layout.frame;
    if (column) child.pool.set_vector(column, slot, frame.origin);
    if (child.program->follow == Follow::frame) child.pool.set_matrix(column + 3, slot, frame.axes);
}

} // namespace

void start_children(InstanceState& instance, Emitter& parent, Slice slots) {
    const SharedState& state = instance.shared;
    for (uint32_t slot = slots.begin; slot < slots.end; ++slot) {
        const Flicks since_tick = flicks_in(parent.pool[column::birth][slot] - state.now);
        parent.pool.set_time(parent.program->layout.birth_clock, slot,
                             state.tick_start + std::clamp<Flicks>(since_tick, 0, flicks_per_tick));
        parent.pool.set_bits(parent.program->layout.new_slot, slot, no_parent); // it is scratch, but is saved
        for (const uint32_t index : parent.program->children) {
            const uint32_t column = instance.emitters[index].program->schedule_columns;
            parent.pool[column][slot] = static_cast<float>(EmitterState{}.span_owed);
            parent.pool.set_bits(column + 1, slot, 0);
        }
    }
    run_schedules(instance, parent, slots);
}

void continue_children(InstanceState& instance, Emitter& parent) {
    const Slice slots{0, parent.state.size - parent.state.newborn};
    if (slots.size() == 0) return;
    for (uint32_t slot = slots.begin; slot < slots.end; ++slot)
        if (!parent.pool.alive(slot, instance.shared.now))
            parent.pool.set_vector(parent.program->layout.pose + pose_column::velocity, slot, glm::vec3(0));
    run_schedules(instance, parent, slots);
}

void spawn_without_parent(InstanceState& instance, Emitter& child, Births births, uint64_t count, const glm::vec3* from,
                          const glm::vec3* to) {
    const EmitterProgram& program = *child.program;
    const Flicks clock = instance.shared.clock;
    const Transform base = base_at(instance, program, clock);
    const auto frame = [&](const glm::vec3* at) {
        return in_stored_space(program, base, {{base.axes, at ? *at : base.origin}, births.carried_velocity});
    };
    const Parentage parentage{no_parent, ~child.state.next_id, 0, clock, frame(from ? from : to), frame(to)};
    births.carried_velocity =
        program.follow == Follow::frame
            ? glm::clamp(base.inverse().limited().axes * births.carried_velocity, -speed_limit, speed_limit)
            : parentage.last.velocity;
    spawn_in_frames(instance, child, *ConstantsAt(instance, program, {clock, 0}, spawn_parts), births, count, parentage,
                    from ? clock - 1 : clock, clock);
}

void attach_to_parent(const Emitter& child, Slice slots, const Parentage& parentage, float step) {
    const Layout& layout = child.program->layout;
    const Transform& first = parentage.first.transform;
    const Transform& last = parentage.last.transform;
    for (uint32_t slot = slots.begin; slot < slots.end; ++slot) {
        const float share = static_cast<float>(slot - slots.begin) * step;
        child.pool.set_bits(layout.parent, slot, parentage.slot);
        if (layout.frame)
            store_frame(child, slot,
                        {blend_axes(first.axes, last.axes, share), glm::mix(first.origin, last.origin, share)});
        if (layout.parent_size)
            child.pool[layout.parent_size][slot] = glm::mix(parentage.first.size, parentage.last.size, share);
        if (layout.parent_color) child.pool.set_bits(layout.parent_color, slot, parentage.first.color);
        if (layout.parent_birth) child.pool.set_time(layout.parent_birth, slot, parentage.birth_clock);
    }
}

void restart_child_numbers(const InstanceState& instance, const Emitter& parent) {
    for (const uint32_t index : parent.program->children) {
        instance.emitters[index].state.next_id = 0;
        restart_child_numbers(instance, instance.emitters[index]);
    }
}

void end_with_parents(const InstanceState& instance, const Emitter& child) {
    const Pool& parents = instance.parent_of(child).pool;
    const float next = instance.shared.now + 1;
    for (uint32_t slot = 0; slot < child.state.size; ++slot) {
        const uint32_t parent = child.pool.bits(child.program->layout.parent, slot);
        if (parent != no_parent && child.pool.alive(slot, next) && !parents.alive(parent, next))
            child.pool[column::life][slot] = child.pool.age(slot, next);
    }
}

void detach_from_parent(const InstanceState& instance, const Emitter& child, uint32_t slot,
                        const ParticlePose& parent) {
    const EmitterProgram& program = *child.program;
    const Layout& layout = program.layout;
    const InheritDesc& inherit = program.options.inherit;
    child.pool.set_bits(layout.parent, slot, no_parent);
    if (inherit.size == Inherit::always) child.pool[layout.parent_size][slot] = parent.size;
    if (inherit.color == Inherit::always) child.pool.set_bits(layout.parent_color, slot, parent.color);
    if (!layout.frame) return;

    Transform stored{.origin = child.pool.vector(layout.frame, slot)};
    if (program.follow == Follow::frame) stored.axes = child.pool.matrix(layout.frame + 3, slot);
    const Transform last =
        program.local ? in_stored_space(program, base_at(instance, program, instance.shared.clock), parent).transform
                      : parent.transform;
    store_frame(child, slot, mix_frames(last, stored, inherit, [](Inherit when) { return when == Inherit::always; }));
}

void renumber_parents(const InstanceState& instance, const Emitter& parent) {
    const float now = instance.shared.now;
    const uint32_t new_slot = parent.program->layout.new_slot;
    for (uint32_t slot = 0, kept = 0; slot < parent.state.size; ++slot) {
        const bool alive = parent.pool.alive(slot, now);
        parent.pool.set_bits(new_slot, slot, alive ? kept : no_parent);
        kept += alive || parent.pool.lingers(parent.program->layout, slot, now);
    }

    for (const uint32_t index : parent.program->children) {
        const Emitter& child = instance.emitters[index];
        const uint32_t column = child.program->layout.parent;
        for (uint32_t slot = 0; slot < child.state.size; ++slot) {
            const uint32_t old = child.pool.bits(column, slot);
            if (old == no_parent) continue;
            const uint32_t renumbered = parent.pool.bits(new_slot, old);
            child.pool.set_bits(column, slot, renumbered);
            if (renumbered == no_parent &&
                (child.pool.alive(slot, now) || child.pool.lingers(child.program->layout, slot, now)))
                detach_from_parent(instance, child, slot, stored_pose(parent, old));
        }
    }
}

} // namespace hibana
