#include "core/sim/emission.hpp"

#include "core/sim/children.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace hibana {
namespace {

constexpr Transform unmoved{};

Flicks span_end(const InstanceState& instance, const EmitterState& state) {
    return std::min(instance.shared.tick_start + flicks_per_tick, state.next_change);
}

// An emitter's way through the world from one moment to another, which are the same for a burst.
class EmitterPath {
public:
    EmitterPath(const InstanceState& instance, const EmitterProgram& program, Flicks from, Flicks to)
        : instance_(instance), program_(program), from_(from) {
        if (program.mounted) find_mounts(to);
    }

    glm::vec3 velocity() const {
        const SharedState& state = instance_.shared;
        const glm::vec3& position = program_.mount.position;
        const glm::vec3 at = mounts_ ? (*mounts_)[0].point(position) : position;
        glm::vec3 velocity(0);
        if (const Flicks duration = instance_.travel.duration; duration > 0)
            velocity = (state.transform.point(at) - state.previous_transform.point(at)) /
                       static_cast<float>(in_seconds(duration));
        if (length_ > 0)
            velocity +=
                state.transform.axes * ((*mounts_)[1].point(position) - at) / static_cast<float>(in_seconds(length_));
        return glm::clamp(velocity, -speed_limit, speed_limit);
    }

    // The first comes `wait` flicks after the start, and the others `gap` apart.
    Births births(const EmitterConstants& constants, double wait, double gap) const {
        const SharedState& state = instance_.shared;
        const InstanceState::Travel& travel = instance_.travel;
        Births births{.outer = {program_.local ? &unmoved : &state.transform},
                      .first_birth = state.now + ticks_in(from_ - state.tick_start),
                      .birth_step = static_cast<float>(gap * (1.0 / flicks_per_tick))};
        births.first_birth += static_cast<float>(wait * (1.0 / flicks_per_tick));
        if (program_.local) return births;

        const auto share = [](double time, Flicks of) { return static_cast<float>(time / static_cast<double>(of)); };
        if (travel.duration > 0)
            births.outer = {&state.transform, &state.previous_transform,
                            share(static_cast<double>(from_ - travel.start), travel.duration) +
                                share(wait, travel.duration),
                            share(gap, travel.duration)};
        if (length_ > 0) births.inner = {&(*mounts_)[1], &(*mounts_)[0], share(wait, length_), share(gap, length_)};
        else if (mounts_) births.inner = {&(*mounts_)[0]};
        if (travel.duration > 0 || length_ > 0) births.carried_velocity = velocity() * constants.birth.inherit_velocity;
        if (program_.layout.axes)
            births.axes_scale =
                1 / std::max(mounts_ ? (state.transform * (*mounts_)[0]).scale(program_.flat) : state.scale, 1e-12f);
        return births;
    }

private:
    HIBANA_NOINLINE void find_mounts(Flicks to) {
        const auto mount = [&](Flicks clock) {
            const Mounts mounts = mounts_at(instance_, program_, time_at(instance_.shared, program_, clock));
            return (mounts.outer * mounts.inner).limited();
        };
        const Transform first = mount(from_);
        if (program_.driven & EmitterConstants::mount_part) length_ = std::max(to - from_, flicks_per_tick / 64);
        mounts_ = {first, length_ > 0 ? mount(from_ + length_) : first};
    }

    const InstanceState& instance_;
    const EmitterProgram& program_;
    Flicks from_;
    Flicks length_ = 0; // 0 while the mount stands still
    std::optional<std::array<Transform, 2>> mounts_;
};

// Keys are read in the middle of a span, which makes the count exact for a rate that changes steadily.
EmitterTime middle_of_span(const InstanceState& instance, const Emitter& emitter) {
    const Flicks start = emitter.state.span_start;
    return time_at(instance.shared, *emitter.program, start + (span_end(instance, emitter.state) - start) / 2);
}

HIBANA_NOINLINE double varying_rate(const InstanceState& instance, const Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    const ConstantsAt constants(instance, program, middle_of_span(instance, emitter), EmitterConstants::birth_part);
    if (!program.emits_by_distance) return constants->birth.rate;
    const EmitterPath path(instance, program, emitter.state.span_start, span_end(instance, emitter.state));
    return constants->birth.rate +
           static_cast<double>(constants->birth.rate_per_distance) * glm::length(path.velocity());
}

// Up to the span's birth number `due`.
HIBANA_NOINLINE void spawn_stream(InstanceState& instance, Emitter& emitter, uint64_t due) {
    EmitterState& state = emitter.state;
    const double gap = 1 / state.span_rate;
    const ConstantsAt constants(instance, *emitter.program, middle_of_span(instance, emitter), spawn_parts);
    const EmitterPath path(instance, *emitter.program, state.span_start, span_end(instance, state));
    Births births = path.births(*constants, (1 - state.span_owed) * gap, std::min<double>(gap, flicks_per_tick));
    births.first_in_run = static_cast<uint32_t>(state.span_births);
    spawn(instance, emitter, *constants, births, due - state.span_births);
    state.span_births = due;
}

HIBANA_INLINE void emit_stream(InstanceState& instance, Emitter& emitter, Flicks until) {
    const EmitterState& state = emitter.state;
    const auto due = static_cast<uint64_t>(
        static_cast<int64_t>(state.span_owed + state.span_rate * static_cast<double>(until - state.span_start)));
    if (due != state.span_births) spawn_stream(instance, emitter, due);
}

// Each burst is a ribbon of its own.
void emit_burst_at(InstanceState& instance, Emitter& emitter, Flicks at, uint32_t count) {
    const ConstantsAt constants(instance, *emitter.program, time_at(instance.shared, *emitter.program, at),
                                spawn_parts);
    const EmitterPath path(instance, *emitter.program, at, at);
    Births births = path.births(*constants, 0, 0);
    births.burst_size = count;
    ++emitter.state.strand;
    spawn(instance, emitter, *constants, births, count);
    ++emitter.state.strand;
}

// Its `next_change` is on the instance's clock.
Schedule::Moment moment_at(const SharedState& state, const Emitter& emitter, Flicks clock) {
    const EmitterProgram& program = *emitter.program;
    if (program.has_parent() || program.schedule.starts_on_stop() != state.stopped()) return {};
    const Flicks local = time_at(state, program, clock).local;
    Schedule::Moment moment = program.schedule.at(local, emitter.key);
    if (moment.next_change != never) moment.next_change += clock - local;
    return moment;
}

HIBANA_NOINLINE void follow_schedule(InstanceState& instance, Emitter& emitter, Flicks at) {
    EmitterState& state = emitter.state;
    const Schedule::Moment moment = moment_at(instance.shared, emitter, at);
    state.emitting = moment.emitting;
    state.next_change = moment.next_change;
    if (moment.cycle_starts) ++state.strand;
    if (moment.period_starts) {
        state.next_id = 0;
        state.span_owed = EmitterState{}.span_owed;
        restart_child_numbers(instance, emitter);
    }
    if (!moment.emitting) return;
    for (const Schedule::Burst& burst : emitter.program->schedule.bursts())
        if (burst.due(moment.cycle_time, emitter.key))
            emit_burst_at(instance, emitter, at, burst_count(instance, emitter, burst));
}

} // namespace

// A change that falls on the next tick waits for that tick, which frees the places of the dead.
void emit_until(InstanceState& instance, Emitter& emitter, Flicks until) {
    const Flicks last = std::min(until, instance.shared.tick_start + flicks_per_tick - 1);
    while (emitter.state.next_change <= last) {
        emit_stream(instance, emitter, emitter.state.next_change);
        begin_span(instance, emitter, emitter.state.next_change);
    }
    emit_stream(instance, emitter, until);
}

void begin_span(InstanceState& instance, Emitter& emitter, Flicks at) {
    EmitterState& state = emitter.state;
    const EmitterProgram& program = *emitter.program;
    state.span_owed = state.span_owed + state.span_rate * static_cast<double>(at - state.span_start) -
                      static_cast<double>(state.span_births);
    state.span_births = 0;
    state.span_start = at;
    state.span_rate = 0;
    if (at == state.next_change) follow_schedule(instance, emitter, at);
    if (!state.emitting) return;

    const bool varies = (program.driven & EmitterConstants::birth_part) || program.emits_by_distance;
    const double rate = varies ? varying_rate(instance, emitter) : program.constants.birth.rate;
    state.span_rate =
        std::min(rate * state.rate_factor * instance.density(program), rate_limit) * (1.0 / flicks_per_second);
}

void resume_schedule(const InstanceState& instance, Emitter& emitter) {
    const Schedule::Moment moment = moment_at(instance.shared, emitter, instance.shared.clock);
    emitter.state.emitting = moment.emitting;
    emitter.state.next_change = moment.next_change;
}

void emit_burst(InstanceState& instance, Emitter& emitter, uint32_t count) {
    const SharedState& state = instance.shared;
    if (!emitter.program->has_parent()) return emit_burst_at(instance, emitter, state.clock, count);
    const Births births{.first_birth = state.now + ticks_in(state.clock - state.tick_start), .burst_size = count};
    spawn_without_parent(instance, emitter, births, count, nullptr, nullptr);
}

bool has_future(const InstanceState& instance, const Emitter& emitter) {
    const SharedState& state = instance.shared;
    const EmitterProgram& program = *emitter.program;
    if (program.has_parent() || program.schedule.starts_on_stop() != state.stopped()) return false;
    return program.schedule.has_future(
        state.started ? time_at(state, program, state.clock).local : -1 - instance.program->lead, emitter.key);
}

} // namespace hibana
