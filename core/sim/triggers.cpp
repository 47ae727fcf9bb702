// Births, deaths, collisions and flight, as events for the host and as causes for sub-emitters.
#include "core/sim/simulation.hpp"
#include "core/sim/surroundings.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace hibana {

// Something that befell a particle during the tick, in world space.
struct Simulation::Happening {
    uint32_t slot;
    uint32_t id;
    float when; // ticks since the epoch
    glm::vec3 position;
    glm::vec3 velocity;
};

namespace {

constexpr uint32_t bit(Trigger trigger) { return 1u << static_cast<int>(trigger); }

static_assert(bit(Trigger::birth) == HIBANA_EVENT_BIRTH && bit(Trigger::death) == HIBANA_EVENT_DEATH &&
              bit(Trigger::collision) == HIBANA_EVENT_COLLISION);

// The parent's colour at birth, with what it inherited itself.
uint32_t birth_color(const Simulation::Emitter& parent, uint32_t slot, uint32_t id) {
    const EmitterDesc& desc = *parent.program->desc;
    const uint32_t column = parent.program->layout.tint;
    const uint32_t inherited = column ? parent.pool.bits(column, slot) : UINT32_MAX;
    uint32_t packed = 0;
    uint32_t index = 0;
    for (float Color::*channel : {&Color::r, &Color::g, &Color::b}) {
        const float t = random_unit(parent.key, id, Channel::red + (desc.color_per_channel ? index : 0));
        const float value = desc.color.from.*channel + (desc.color.to.*channel - desc.color.from.*channel) * t;
        const auto level = static_cast<float>(inherited >> (8 * index) & 255);
        packed |= static_cast<uint32_t>(std::clamp(value, 0.0f, 1.0f) * level + 0.5f) << (8 * index++);
    }
    return packed;
}

} // namespace

// `ticks_ago` counts back from the moment that the pool holds.
Simulation::Happening Simulation::happening(const Emitter& emitter, uint32_t slot, float ticks_ago) const {
    const EmitterProgram& program = *emitter.program;
    const Pool& pool = emitter.pool;

    glm::vec3 moving = pool.vector(column::velocity, slot) +
                       program.wind * (ParticleSpace(program, state_).scale * emitter.state.wind_factor);
    if (program.layout.drift) moving += pool.vector(program.layout.drift, slot);
    glm::vec3 position = pool.vector(column::position, slot) - moving * (ticks_ago * seconds_per_tick);
    if (program.local) {
        position = state_.transform.point(position);
        moving = state_.transform.axes * moving;
    }
    return {slot, pool.bits(column::id, slot), state_.now + 1 - ticks_ago, glm::clamp(position, -1e12f, 1e12f),
            glm::clamp(moving, -speed_limit, speed_limit)};
}

// Before the step, while newborns are still where they were born.
void Simulation::report_births(const Emitter& emitter) {
    if (!((event_kinds_ | emitter.program->triggers) & bit(Trigger::birth))) return;
    for (uint32_t slot = emitter.state.size - emitter.state.newborn; slot < emitter.state.size; ++slot) {
        if (emitter.pool[column::life][slot] == gone_life) continue;
        Happening birth = happening(emitter, slot, 0);
        birth.when = emitter.pool[column::birth][slot];
        report(emitter, Trigger::birth, birth);
    }
}

void Simulation::report_step(const Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    const Pool& pool = emitter.pool;
    const uint32_t wanted = event_kinds_ | program.triggers;
    if (wanted == bit(Trigger::birth)) return;
    const float* impacts =
        program.layout.impact && (wanted & bit(Trigger::collision)) ? pool[program.layout.impact] : nullptr;
    const bool in_flight = program.triggers & bit(Trigger::flight);

    for (uint32_t slot = 0; slot < emitter.state.size; ++slot) {
        float& life = pool[column::life][slot];
        const float overdue = pool.age(slot, state_.now + 1) - life;
        // The margin is for rounding at an epoch; the mark below keeps a death from being told twice.
        if (overdue > 1.01f) continue;
        if (in_flight) report(emitter, Trigger::flight, happening(emitter, slot, 0));
        if (impacts && impacts[slot] > 0)
            report(emitter, Trigger::collision, happening(emitter, slot, impacts[slot] - 1));
        if (overdue < 0) continue;
        report(emitter, Trigger::death, happening(emitter, slot, std::min(overdue, 1.0f)));
        life = gone_life;
    }
}

void Simulation::report(const Emitter& emitter, Trigger trigger, const Happening& what) {
    for (const EmitterProgram::Child& child : emitter.program->children)
        if (child.desc->on == trigger && random_unit(emitter.key, what.id, child.chance) < child.desc->chance)
            spawn_children(emitter, child, what);

    if (!(event_kinds_ & bit(trigger))) return;
    if (event_count_ == event_memory_.size() / sizeof(hibana_event)) {
        ++events_dropped_;
        return;
    }
    event_memory_.as<hibana_event>()[event_count_++] = {
        in_seconds(state_.tick_start - state_.lead) + static_cast<double>(what.when - state_.now) / ticks_per_second,
        bit(trigger),
        static_cast<uint32_t>(&emitter - emitters_.data()),
        what.id,
        {what.position.x, what.position.y, what.position.z},
        {what.velocity.x, what.velocity.y, what.velocity.z}};
}

void Simulation::spawn_children(const Emitter& parent, const EmitterProgram::Child& child, const Happening& what) {
    Emitter& emitter = emitters_[child.emitter];
    Transform here{state_.transform.axes, what.position};
    glm::vec3 velocity = what.velocity;
    if (emitter.program->local) {
        const Transform to_local = state_.transform.inverse();
        here = {glm::mat3(1), glm::clamp(to_local.point(what.position), -1e12f, 1e12f)};
        velocity = glm::clamp(to_local.axes * velocity, -speed_limit, speed_limit);
    }
    Births births{.to = &here, .first_birth = what.when, .carried_velocity = velocity * child.desc->inherit_velocity};
    if (child.desc->inherit_color) births.tint = birth_color(parent, what.slot, what.id);
    const auto count = static_cast<uint32_t>(child.desc->count);
    if (child.desc->on != Trigger::flight) return spawn_burst(emitter, births, count);

    // In flight, child n is due when the parent is n - 1/2 intervals old, somewhere along its last step.
    const double per_tick = static_cast<double>(count) / ticks_per_second;
    const double age = parent.pool.age(what.slot, state_.now);
    const auto due_by = [&](double ticks) {
        return static_cast<int64_t>(std::clamp<double>(ticks, 0, parent.pool[column::life][what.slot]) * per_tick +
                                    0.5);
    };
    const int64_t done = due_by(age);
    const int64_t due = due_by(parent.pool.age(what.slot, state_.now + 1));
    if (due <= done) return;
    const Transform before{here.axes, here.origin - velocity * seconds_per_tick};
    births.from = &before;
    births.travelled = static_cast<float>(std::clamp((static_cast<double>(done) + 0.5) / per_tick - age, 0.0, 1.0));
    births.first_birth = state_.now + births.travelled;
    births.birth_step = births.travel_step = static_cast<float>(1 / per_tick);
    spawn(emitter, births, static_cast<uint64_t>(due - done));
}

} // namespace hibana
