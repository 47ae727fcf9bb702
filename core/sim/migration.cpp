#include "core/sim/migration.hpp"

#include "core/sim/anchor.hpp"
#include "core/sim/children.hpp"
#include "core/sim/emission.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace hibana {
namespace {

// By name; failing that by place, when the emitter that stood there has lost its name.
const Emitter* predecessor(const InstanceState& old, const EffectDesc& effect, size_t index) {
    const std::vector<EmitterDesc>& before = old.program->desc.emitters;
    if (const int named = index_of(before, effect.emitters[index].name); named >= 0)
        return &old.emitters[static_cast<size_t>(named)];
    const bool renamed = index < before.size() && index_of(effect.emitters, before[index].name) < 0;
    return renamed ? &old.emitters[index] : nullptr;
}

bool has_same_trail(const EmitterProgram& a, const EmitterProgram& b) {
    return a.layout.trail_slots == b.layout.trail_slots && a.trail_interval == b.trail_interval &&
           !a.layout.trail_axis == !b.layout.trail_axis;
}

class Migration {
public:
    Migration(const InstanceState& old, InstanceState& instance)
        : old_(old), instance_(instance), kept_(instance.emitters.size()) {
        for (size_t i = 0; i < instance.emitters.size(); ++i)
            sources_.push_back(predecessor(old, instance.program->desc, i));
    }

    void carry_over(uint32_t index) {
        Emitter& to = instance_.emitters[index];
        if (!sources_[index]) return;
        const Emitter& from = *sources_[index];
        to.state = from.state;
        to.visible = from.visible;
        if (can_keep_particles(from, to)) choose_particles(from, to.program->capacity, kept_[index]);
        to.state.size = to.state.alive = static_cast<uint32_t>(kept_[index].size());
        to.state.lingering = 0;
        to.state.newborn = std::min(from.state.newborn, to.state.size);
        if (to.state.size == 0) return;

        copy_columns(from, to, kept_[index]);
        if (from.program->local != to.program->local) change_space(from, to);
        if (to.program->has_parent()) relink(from, to);
    }

    const Emitter* source(size_t index) const { return sources_[index]; }

private:
    // A child's stored positions mean nothing under another parent, or when it follows in another way.
    bool can_keep_particles(const Emitter& from, const Emitter& to) const {
        if (!from.program->has_parent() || !to.program->has_parent())
            return from.program->has_parent() == to.program->has_parent();
        return sources_[static_cast<size_t>(to.program->parent)] == &old_.parent_of(from) &&
               from.program->follow == to.program->follow;
    }

    // The living, and of those the youngest if not all fit.
    void choose_particles(const Emitter& from, uint32_t capacity, std::vector<uint32_t>& slots) const {
        const uint32_t settled = from.state.size - from.state.newborn;
        for (uint32_t slot = from.state.size; slot-- > 0 && slots.size() < capacity;)
            if (slot >= settled || from.pool.alive(slot, old_.shared.now)) slots.push_back(slot);
        std::reverse(slots.begin(), slots.end());
    }

    ParticleSpace space_of(const InstanceState& instance, const Emitter& emitter) const {
        return {instance, *emitter.program, time_at(instance.shared, *emitter.program, instance.shared.clock)};
    }

    // New columns get the values that they have at birth.
    void copy_columns(const Emitter& from, const Emitter& to, const std::vector<uint32_t>& slots) const {
        const Layout& old = from.program->layout;
        const Layout& layout = to.program->layout;
        const auto copy = [&](uint32_t to_column, uint32_t from_column, size_t columns) {
            for (uint32_t i = 0; i < columns; ++i)
                for (uint32_t n = 0; n < slots.size(); ++n)
                    to.pool.set_bits(to_column + i, n, from.pool.bits(from_column + i, slots[n]));
        };
        const auto copy_or_fill = [&](uint32_t column, uint32_t source, std::initializer_list<float> values) {
            if (!column) return;
            if (source) return copy(column, source, values.size());
            for (const float value : values) std::fill_n(to.pool[column++], slots.size(), value);
        };

        copy(0, 0, column::always);
        const glm::vec3 origin = space_of(old_, from).point(to.program->mount.position);
        copy_or_fill(layout.drift, old.drift, {0, 0, 0});
        copy_or_fill(layout.origin, old.origin, {origin.x, origin.y, origin.z});
        copy_or_fill(layout.launch, old.launch, {0, 0, 0});
        copy_or_fill(layout.tint, old.tint, {std::bit_cast<float>(0x00ffffffu)});
        copy_or_fill(layout.strand, old.strand, {std::bit_cast<float>(from.state.strand)});
        copy_or_fill(layout.heading, old.heading, {0});
        copy_or_fill(layout.impact, old.impact, {0});
        copy_or_fill(layout.impact_normal, 0, {0, 0, 0});
        copy_or_fill(layout.new_slot, 0, {0});
        copy_or_fill(layout.axes, old.axes, {1, 0, 0, 0, 1, 0, 0, 0, 1});
        copy_or_fill(layout.parent_size, old.parent_size, {1});
        copy_or_fill(layout.parent_color, old.parent_color, {std::bit_cast<float>(UINT32_MAX)});
        if (layout.lifetime != column::life) copy(layout.lifetime, old.lifetime, 1);
        if (layout.last_velocity)
            copy(layout.last_velocity, old.last_velocity ? old.last_velocity : column::velocity, 3);
        if (layout.frame) copy(layout.frame, old.frame, to.program->follow == Follow::frame ? 12 : 3);
        if (layout.parent) copy(layout.parent, old.parent, 1);
        if (layout.parent_birth && old.parent_birth) copy(layout.parent_birth, old.parent_birth, 2);

        const bool same_trail = has_same_trail(*from.program, *to.program);
        for (uint32_t i = 0; i < layout.trail_points(); ++i) {
            const bool kept = same_trail && i < old.trail_slots;
            copy(layout.trail + 3 * i, kept ? old.trail + 3 * i : column::position, 3);
            if (layout.trail_axis)
                copy_or_fill(layout.trail_axis + 3 * i, kept ? old.trail_axis + 3 * i : 0, {0, 0, 0});
        }
        copy_or_fill(layout.linger, 0, {not_ended});

        for (const uint32_t index : to.program->children) {
            const Emitter* child = sources_[index];
            const bool same = child && child->program->has_parent() && &old_.parent_of(*child) == &from;
            copy_or_fill(instance_.emitters[index].program->schedule_columns,
                         same ? child->program->schedule_columns : 0, {0.5f, 0});
        }
        if (layout.birth_clock && old.birth_clock) copy(layout.birth_clock, old.birth_clock, 2);
        for (uint32_t slot = 0; slot < slots.size(); ++slot) {
            const Flicks birth = old_.shared.tick_start - flicks_in(to.pool.age(slot, old_.shared.now));
            if (layout.birth_clock && !old.birth_clock) to.pool.set_time(layout.birth_clock, slot, birth);
            if (layout.parent_birth && !old.parent_birth) to.pool.set_time(layout.parent_birth, slot, birth);
        }
    }

    // Between world and local, so that the particles stay where they are.
    void change_space(const Emitter& from, const Emitter& to) const {
        const Layout& layout = to.program->layout;
        const bool child = to.program->has_parent();
        const ParticleSpace local = to.program->local ? space_of(instance_, to) : space_of(old_, from);
        const Transform& to_world = child ? *local.frame_to_world : *local.to_world;
        const Transform change = to.program->local ? to_world.inverse().limited() : to_world;
        const auto convert = [&](uint32_t column, const Transform& by) {
            for (uint32_t slot = 0; slot < to.state.size; ++slot)
                to.pool.set_vector(column, slot, glm::clamp(by.point(to.pool.vector(column, slot)), -1e12f, 1e12f));
        };
        const auto convert_axes = [&](uint32_t first, float factor) {
            for (uint32_t column = first; first && column < first + 9; column += 3)
                convert(column, {change.axes * factor});
        };

        if (layout.frame) convert(layout.frame, change);
        if (to.program->follow == Follow::frame) return convert_axes(layout.frame + 3, 1);
        const Transform points = to.program->follow == Follow::position ? Transform{change.axes} : change;
        convert(column::position, points);
        if (layout.origin) convert(layout.origin, points);
        for (const uint32_t column : {column::velocity, layout.drift, layout.launch, layout.last_velocity})
            if (column) convert(column, {change.axes});
        convert_axes(layout.axes, child ? 1 : 1 / std::max(change.scale(to.program->flat), 1e-12f));
        for (uint32_t i = 0; i < layout.trail_slots && !child; ++i) {
            convert(layout.trail + 3 * i, change);
            if (layout.trail_axis)
                convert(layout.trail_axis + 3 * i, {change.axes / std::max(change.scale(to.program->flat), 1e-12f)});
        }
    }

    void relink(const Emitter& from, const Emitter& to) const {
        const std::vector<uint32_t>& parents = kept_[static_cast<size_t>(to.program->parent)];
        const Emitter& old_parent = old_.parent_of(from);
        const Layout& layout = to.program->layout;
        for (uint32_t slot = 0; slot < to.state.size; ++slot) {
            const uint32_t before = to.pool.bits(layout.parent, slot);
            if (before == no_parent) continue;
            if (layout.parent_birth)
                to.pool.set_time(layout.parent_birth, slot,
                                 old_parent.pool.time(old_parent.program->layout.birth_clock, before));
            const auto found = std::lower_bound(parents.begin(), parents.end(), before);
            if (found != parents.end() && *found == before)
                to.pool.set_bits(layout.parent, slot, static_cast<uint32_t>(found - parents.begin()));
            else detach_from_parent(instance_, to, slot, stored_pose(old_parent, before));
        }
    }

    const InstanceState& old_;
    InstanceState& instance_;
    std::vector<const Emitter*> sources_;
    std::vector<std::vector<uint32_t>> kept_; // for each emitter, the old slots of its particles
};

void carry_parameters(const InstanceState& old, const InstanceState& instance) {
    const std::vector<ParameterDesc>& old_parameters = old.program->desc.parameters;
    for (size_t i = 0; i < instance.parameters.size(); ++i) {
        const ParameterDesc& desc = instance.program->desc.parameters[i];
        const int found = index_of(old_parameters, desc.name);
        if (found < 0 || old_parameters[static_cast<size_t>(found)].type != desc.type) continue;
        if (const ParameterState& before = old.parameters[static_cast<size_t>(found)]; before.set_by_host)
            instance.parameters[i] = before;
    }
}

} // namespace

void migrate(const InstanceState& old, InstanceState& instance) {
    SharedState& state = instance.shared;
    state = old.shared;
    update_transform(instance);
    // A change of the effect's scale is not a movement.
    if (!old.shared.moved) state.previous_transform = state.transform;
    state.moved = old.shared.moved;
    carry_parameters(old, instance);

    Migration migration(old, instance);
    for (const uint32_t index : instance.program->step_order) migration.carry_over(index);
    if (!state.started) return;

    for (const uint32_t index : instance.program->step_order) {
        Emitter& emitter = instance.emitters[index];
        const EmitterProgram& program = *emitter.program;
        const Emitter* before = migration.source(index);
        const Slice all{0, emitter.state.size};
        emitter.state.may_move = program.at_rest && all.size() > 0 && before && !before->at_rest();
        if (!program.children.empty()) refresh_poses(instance, emitter, all, present(state));
        if (before && program.posed && program.layout.trail && !has_same_trail(*before->program, program))
            for (uint32_t i = 0; i < program.layout.trail_slots; ++i)
                store_trail_point(instance, emitter, all, i, TrailMoment::last_tick);

        resume_schedule(instance, emitter);
        if (program.controls.empty())
            emitter.state.rate_factor = emitter.state.speed_factor = emitter.state.wind_factor =
                emitter.state.turbulence_factor = 1;
        // An unchanged rate keeps its span, so that reloading the same preset changes no bit.
        if (!before || before->program->desc->rate != program.desc->rate ||
            before->state.emitting != emitter.state.emitting)
            begin_span(instance, emitter, state.clock);
    }
}

} // namespace hibana
