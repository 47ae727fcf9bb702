#include "core/sim/triggers.hpp"

#include "core/sim/children.hpp"
#include "core/sim/surroundings.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace hibana {
namespace {

constexpr uint32_t bit(Trigger trigger) { return 1u << static_cast<int>(trigger); }

static_assert(bit(Trigger::birth) == HIBANA_EVENT_BIRTH && bit(Trigger::death) == HIBANA_EVENT_DEATH &&
              bit(Trigger::collision) == HIBANA_EVENT_COLLISION);

// Something that befell a particle during the tick, in world space.
struct ParticleEvent {
    uint32_t slot;
    uint32_t id;
    float when; // ticks since the epoch
    glm::vec3 position;
    glm::vec3 velocity;
};

class Reporter {
public:
    Reporter(InstanceState& instance, const Emitter& emitter)
        : instance_(instance), state_(instance.shared), emitter_(emitter), program_(*emitter.program),
          constants_(instance, program_, time_at(state_, program_, state_.clock), LookInputs::parts),
          space_(instance, program_, time_at(state_, program_, state_.clock)) {}

    // `ticks_ago` counts back from `now`, the moment that the pool holds.
    ParticleEvent event(uint32_t slot, float now, float ticks_ago) const {
        const Pool& pool = emitter_.pool;
        glm::vec3 position, velocity;
        if (program_.posed) {
            const ParticlePose pose = pose_under_stored_parent(
                instance_, emitter_, slot, {now, 0, state_.clock, instance_at(instance_, state_.clock)});
            // The pose of a dead particle is the one at its death already.
            velocity = pose.velocity;
            position = pose.transform.origin - velocity * (pool.alive(slot, now) ? ticks_ago * seconds_per_tick : 0);
        } else {
            velocity = pool.vector(column::velocity, slot) +
                       uniform_wind(instance_, program_, *constants_, space_.scale, emitter_.state.wind_factor);
            if (program_.layout.drift) velocity += pool.vector(program_.layout.drift, slot);
            position = pool.vector(column::position, slot) - velocity * (ticks_ago * seconds_per_tick);
            if (space_.to_world) {
                position = space_.to_world->point(position);
                velocity = space_.to_world->axes * velocity;
            }
        }
        return {slot, pool.bits(column::id, slot), state_.now + 1 - ticks_ago, glm::clamp(position, -1e12f, 1e12f),
                glm::clamp(velocity, -speed_limit, speed_limit)};
    }

    void report(Trigger trigger, const ParticleEvent& event) const {
        for (const EmitterProgram::SubEmitter& sub : program_.sub_emitters)
            if (sub.desc->on == trigger && random_unit(emitter_.key, event.id, sub.chance) < sub.desc->chance)
                run_sub_emitter(sub, event);
        if (!(instance_.events.kinds() & bit(trigger))) return;
        const glm::vec3 at = event.position + state_.anchor;
        const glm::vec3 normal = trigger == Trigger::collision ? impact_normal(event.slot) : glm::vec3(0);
        instance_.events.add({played_time(event.when),
                              bit(trigger),
                              static_cast<uint32_t>(&emitter_ - instance_.emitters.data()),
                              event.id,
                              {at.x, at.y, at.z},
                              {event.velocity.x, event.velocity.y, event.velocity.z},
                              {normal.x, normal.y, normal.z}});
    }

private:
    glm::vec3 impact_normal(uint32_t slot) const {
        const glm::vec3 normal = emitter_.pool.vector(program_.layout.impact_normal, slot);
        return space_.to_world ? unit_vector(glm::transpose(space_.to_world->inverse().axes) * normal, normal) : normal;
    }

    // The update under way has added its time to `played` already, and ends at `travel.end`.
    double played_time(float when) const {
        const double before_end = in_seconds(instance_.travel.end - state_.tick_start) -
                                  static_cast<double>(when - state_.now) / ticks_per_second;
        return in_seconds(state_.played) - before_end / instance_.time_scale();
    }

    // The particle's colour at birth, with what it inherited itself.
    uint32_t birth_color(const ParticleEvent& event) const {
        const ColorRange& color = constants_->look.color;
        const uint32_t inherited =
            program_.layout.tint ? emitter_.pool.bits(program_.layout.tint, event.slot) : UINT32_MAX;
        uint32_t packed = 0;
        uint32_t index = 0;
        for (float Color::*channel : {&Color::r, &Color::g, &Color::b}) {
            const float t =
                random_unit(emitter_.key, event.id, Channel::red + (program_.options.color_per_channel ? index : 0));
            const float value = color.from.*channel + (color.to.*channel - color.from.*channel) * t;
            const auto level = static_cast<float>(inherited >> (8 * index) & 255);
            packed |= static_cast<uint32_t>(std::clamp(value, 0.0f, 1.0f) * level + 0.5f) << (8 * index++);
        }
        return packed;
    }

    // In flight, birth n is due when the particle is n - 1/2 intervals old, somewhere along its last step.
    // Returns how many fall into that step.
    uint64_t time_flight(int per_second, uint32_t slot, Births& births) const {
        const double per_tick = static_cast<double>(per_second) / ticks_per_second;
        const double age = emitter_.pool.age(slot, state_.now);
        const auto due_by = [&](double ticks) {
            return static_cast<int64_t>(std::clamp<double>(ticks, 0, emitter_.pool[column::life][slot]) * per_tick +
                                        0.5);
        };
        const int64_t done = due_by(age);
        births.outer.start =
            static_cast<float>(std::clamp((static_cast<double>(done) + 0.5) / per_tick - age, 0.0, 1.0));
        births.first_birth = state_.now + births.outer.start;
        births.birth_step = births.outer.step = static_cast<float>(1 / per_tick);
        return static_cast<uint64_t>(std::max<int64_t>(due_by(emitter_.pool.age(slot, state_.now + 1)) - done, 0));
    }

    void run_sub_emitter(const EmitterProgram::SubEmitter& sub, const ParticleEvent& event) const {
        const SubEmitterDesc& desc = *sub.desc;
        Emitter& target = instance_.emitters[sub.emitter];
        const bool in_flight = desc.on == Trigger::flight;
        Births births{.first_birth = event.when};
        uint64_t count = in_flight ? time_flight(desc.count, event.slot, births) : static_cast<uint64_t>(desc.count);
        if (const float density = instance_.density(*target.program); density < 1) {
            const auto tick = static_cast<uint32_t>(state_.tick_start / flicks_per_tick);
            count = static_cast<uint64_t>(static_cast<float>(count) * density +
                                          random_unit(emitter_.key + tick, event.id, sub.chance));
        }
        if (count == 0) return;
        if (!in_flight) births.burst_size = static_cast<uint32_t>(count);
        if (desc.inherit_color) births.tint = birth_color(event);

        // Each burst is a ribbon of its own.
        target.state.strand += !in_flight;
        if (target.program->has_parent()) {
            const glm::vec3 first = event.position - event.velocity * ((1 - births.outer.start) * seconds_per_tick);
            births.carried_velocity = event.velocity * desc.inherit_velocity;
            spawn_without_parent(instance_, target, births, count, in_flight ? &first : nullptr, &event.position);
        } else {
            spawn_at(target, births, count, event, desc);
        }
        target.state.strand += !in_flight;
    }

    void spawn_at(Emitter& target, Births births, uint64_t count, const ParticleEvent& event,
                  const SubEmitterDesc& desc) const {
        const EmitterProgram& program = *target.program;
        const EmitterTime time = time_at(state_, program, state_.clock);
        const ParticleSpace space(instance_, program, time);
        Transform here{.origin = event.position}, mount;
        glm::vec3 velocity = event.velocity;
        if (space.to_world) {
            const Transform to_local = space.to_world->inverse();
            here.origin = glm::clamp(to_local.point(event.position), -1e12f, 1e12f);
            velocity = glm::clamp(to_local.axes * velocity, -speed_limit, speed_limit);
        } else {
            here.axes = space.from_effect->axes;
            births.axes_scale = 1 / std::max(space.size_scale, 1e-12f);
            if (program.mounted) births.inner.to = &(mount = mounts_at(instance_, program, time).inner);
        }
        const Transform before{here.axes, here.origin - velocity * seconds_per_tick};
        births.outer.to = &here;
        if (desc.on == Trigger::flight) births.outer.from = &before;
        births.carried_velocity = velocity * desc.inherit_velocity;
        spawn(instance_, target, *ConstantsAt(instance_, program, time, spawn_parts), births, count);
    }

    InstanceState& instance_;
    const SharedState& state_;
    const Emitter& emitter_;
    const EmitterProgram& program_;
    ConstantsAt constants_;
    ParticleSpace space_;
};

} // namespace

void report_births(InstanceState& instance, const Emitter& emitter) {
    if (!((instance.events.kinds() | emitter.program->triggers) & bit(Trigger::birth))) return;
    const Reporter reporter(instance, emitter);
    for (uint32_t slot = emitter.state.size - emitter.state.newborn; slot < emitter.state.size; ++slot) {
        if (emitter.pool[column::life][slot] == gone_life) continue;
        ParticleEvent birth = reporter.event(slot, instance.shared.now, 0);
        birth.when = emitter.pool[column::birth][slot];
        reporter.report(Trigger::birth, birth);
    }
}

void report_step(InstanceState& instance, const Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    const Pool& pool = emitter.pool;
    const uint32_t wanted = instance.events.kinds() | program.triggers;
    if (wanted == bit(Trigger::birth)) return;
    const float* impacts =
        program.layout.impact && (wanted & bit(Trigger::collision)) ? pool[program.layout.impact] : nullptr;
    const bool in_flight = program.triggers & bit(Trigger::flight);
    const float now = instance.shared.now + 1;

    const Reporter reporter(instance, emitter);
    for (uint32_t slot = 0; slot < emitter.state.size; ++slot) {
        float& life = pool[column::life][slot];
        const float overdue = pool.age(slot, now) - life;
        // The margin is for rounding at an epoch; the mark below keeps a death from being told twice.
        if (overdue > 1.01f) continue;
        if (in_flight) reporter.report(Trigger::flight, reporter.event(slot, now, 0));
        if (impacts && impacts[slot] > 0)
            reporter.report(Trigger::collision, reporter.event(slot, now, impacts[slot] - 1));
        if (overdue < 0) continue;
        reporter.report(Trigger::death, reporter.event(slot, now, std::min(overdue, 1.0f)));
        life = gone_life;
    }
}

} // namespace hibana
