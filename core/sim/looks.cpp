#include "core/sim/looks.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cfloat>

namespace hibana {

namespace {

EmitterTime time_of_oldest(const SharedState& state, const Emitter& emitter) {
    return emitter.state.size > 0 ? time_of(state, emitter, 0, state.clock) : EmitterTime{state.clock, 0};
}

} // namespace

Looks::Looks(const Simulation& simulation, const Emitter& emitter)
    : instance_(simulation.instance()), emitter_(emitter),
      inputs_(instance_, emitter, present(instance_.shared), time_of_oldest(instance_.shared, emitter)) {
    inputs_.add_drawing(instance_);
}

uint32_t Looks::write(Slice slots, const LookOutput& output) const {
    const auto look = look_kernels_for(instance_.program->target).look;
    if (!program().layout.parent_birth) return look(inputs_.particles, slots, inputs_.settings, output);

    const Instant instant = present(instance_.shared);
    LookOutput rest = output;
    for_each_timed_slice(instance_, emitter_, slots, instant.clock, LookInputs::parts,
                         [&](Slice slice, const EmitterTime& time) {
                             LookInputs inputs(instance_, emitter_, instant, time);
                             inputs.add_drawing(instance_);
                             rest.at += look(inputs.particles, slice, inputs.settings, rest);
                         });
    return rest.at - output.at;
}

uint32_t Looks::count_unborn() const {
    if (!program().has_parent()) return 0;
    const float time = inputs_.particles.now + inputs_.settings.since_tick;
    uint32_t unborn = 0;
    for (uint32_t slot = slots() - emitter_.state.newborn; slot < slots(); ++slot)
        unborn += pool().age(slot, time) < least_visible_age && pool()[column::life][slot] != gone_life;
    return unborn;
}

float Looks::age_in_ticks(uint32_t slot) const {
    return std::max(pool().age(slot, inputs_.particles.now + inputs_.settings.since_tick), 0.0f);
}

glm::vec3 Looks::remembered(uint32_t slot, uint32_t n) const {
    const Layout& layout = program().layout;
    const int64_t latest = instance_.shared.tick_start / flicks_per_tick / program().trail_interval;
    const auto ring = static_cast<uint32_t>((latest + layout.trail_slots - n) % layout.trail_slots);
    const glm::vec3 position = pool().vector(layout.trail + 3 * ring, slot);
    return (trail_is_local(program()) ? inputs_.settings.to_world->point(position) : position) +
           inputs_.settings.anchor;
}

float Looks::ticks_since_remembered(uint32_t n) const {
    const uint32_t interval = program().trail_interval;
    return static_cast<float>(instance_.shared.tick_start / flicks_per_tick % interval + int64_t{n} * interval) +
           inputs_.settings.since_tick;
}

void LookBlock::fill(const Looks& looks, uint32_t first) {
    const ExtraLooks extra{.rotation = rotation,
                           .brightness = brightness,
                           .velocity = {velocity[0], velocity[1], velocity[2]},
                           .keeps_heading = false,
                           .exact_color = {exact_color[0], exact_color[1], exact_color[2], exact_color[3]},
                           .slot = slot};
    count = looks.write({first, std::min(first + most, looks.slots())}, {{x, y, z, size, color}, &extra, 0, most});
}

BoundingBox bounds_of(const Simulation& simulation) {
    BoundingBox box{glm::vec3(FLT_MAX), glm::vec3(-FLT_MAX)};
    const auto include = [&](const glm::vec3& centre, float reach) {
        box = {glm::min(box.min, centre - reach), glm::max(box.max, centre + reach)};
    };
    for (const Simulation::Emitter& emitter : simulation.emitters()) {
        if (!emitter.visible) continue;
        const EmitterDesc& desc = *emitter.program->desc;
        // A turned square reaches to its corner, and a ribbon's bend no further.
        const float reach = desc.size_unit == SizeUnit::world ? 0.70711f : 0;
        const float stretch = desc.draw == DrawAs::stretched ? desc.stretch / 2 : 0;
        float trail_width = desc.trail.width_along.keys.empty() ? 1 : 0;
        for (const Curve::Key& key : desc.trail.width_along.keys) trail_width = std::max(trail_width, key.value);
        const float trail_reach = reach * trail_width * desc.trail.width;

        const Looks looks(simulation, emitter);
        const uint32_t trail_slots = emitter.program->layout.trail_slots;
        for_each_look(looks, [&](const LookBlock& block, uint32_t i) {
            const glm::vec3 velocity(block.velocity[0][i], block.velocity[1][i], block.velocity[2][i]);
            if (desc.draw != DrawAs::none)
                include(block.position(i), block.size[i] * reach + glm::length(velocity) * stretch);
            if (trail_slots > 0) include(block.position(i), block.size[i] * trail_reach);
            for (uint32_t n = 0; n < trail_slots; ++n)
                include(looks.remembered(block.slot[i], n), block.size[i] * trail_reach);
        });
    }
    const glm::vec3& origin = simulation.state().host_transform.origin;
    return box.min.x <= box.max.x ? box : BoundingBox{origin, origin};
}

} // namespace hibana
