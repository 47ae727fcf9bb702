#include "core/sim/looks.hpp"

#include "core/platform/assert.hpp"
#include "core/sim/look_writer.hpp"

#include <algorithm>

namespace hibana {

namespace {

EmitterTime time_of_oldest(const SharedState& state, const Emitter& emitter) {
    return emitter.state.size > 0 ? time_of(state, emitter, 0, state.clock) : EmitterTime{state.clock, 0};
}

// Calls visit(array) for each of their pointers, null or not.
template <class Visit>
void for_each_array(BasicLooks& basic, ExtraLooks& extra, const Visit& visit) {
    for (float** array : {&basic.x, &basic.y, &basic.z, &basic.size, &extra.rotation, &extra.brightness, &extra.frame,
                          &extra.erosion, &extra.life_share, &extra.age})
        visit(*array);
    for (uint32_t** array : {&basic.color, &extra.slot, &extra.seed}) visit(*array);
    for (const std::span<float*> arrays : std::initializer_list<std::span<float*>>{
             extra.velocity, extra.exact_color, extra.axes[0], extra.axes[1], extra.axes[2]})
        for (float*& array : arrays) visit(array);
}

} // namespace

Looks::Looks(const Simulation& simulation, const Emitter& emitter, std::span<const PlayingEmitter> others)
    : instance_(simulation.instance()), emitter_(emitter), others_(others),
      inputs_(instance_, emitter, present(instance_.shared), time_of_oldest(instance_.shared, emitter)) {
    inputs_.add_drawing(instance_);
}

uint32_t Looks::write(Slice slots, const LookOutput& output) const {
    if (program().layout.parent_birth) return write_by_parent(slots, output);
    HIBANA_ASSERT(others_.empty() || slots.size() == emitter_.state.size);
    LookWriter writer(instance_.program->target, inputs_, output);
    writer.add(inputs_, slots);
    for (size_t i = 0; i < others_.size(); ++i) {
        // They are small and lie far apart, so most of their time would go on waiting for memory.
        if (i + 2 < others_.size()) others_[i + 2].prefetch_state();
        if (i + 1 < others_.size()) others_[i + 1].prefetch_particles();
        const InstanceState& instance = others_[i].simulation->instance();
        const Emitter& emitter = *others_[i].emitter;
        LookInputs inputs(instance, emitter, present(instance.shared),
                          time_at(instance.shared, program(), instance.shared.clock));
        inputs.add_drawing(instance);
        writer.add(inputs, {0, emitter.state.size});
    }
    return writer.finish() - output.at;
}

uint32_t Looks::write_by_parent(Slice slots, const LookOutput& output) const {
    const Instant instant = present(instance_.shared);
    LookOutput rest = output;
    for_each_timed_slice(instance_, emitter_, slots, instant.clock, LookInputs::parts,
                         [&](Slice slice, const EmitterTime& time) {
                             LookInputs inputs(instance_, emitter_, instant, time);
                             inputs.add_drawing(instance_);
                             LookWriter writer(instance_.program->target, inputs, rest);
                             writer.add(inputs, slice);
                             rest.at = writer.finish();
                         });
    return rest.at - output.at;
}

void Looks::write_exactly(Slice slots, const LookOutput& output, uint32_t count) const {
    LookOutput rest = output;
    while (count >= 2 * max_lanes) {
        const Slice fitting{slots.begin, slots.begin + count - max_lanes};
        const uint32_t written = write(fitting, rest);
        slots.begin = fitting.end;
        rest.at += written;
        count -= written;
    }

    // The last few go through arrays that a vector can overrun.
    constexpr size_t most_arrays = (sizeof(BasicLooks) + sizeof(ExtraLooks)) / sizeof(float*);
    float scratch[most_arrays][3 * max_lanes];
    void* destinations[most_arrays];
    size_t arrays = 0;
    ExtraLooks extra = output.extra ? *output.extra : ExtraLooks();
    for_each_array(rest.basic, extra, [&]<class T>(T*& array) {
        if (!array) return;
        destinations[arrays] = array + rest.at;
        array = reinterpret_cast<T*>(scratch[arrays++]);
    });
    write(slots, {rest.basic, output.extra ? &extra : nullptr, 0});
    for (size_t i = 0; i < arrays; ++i) std::memcpy(destinations[i], scratch[i], count * sizeof(float));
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

TrailMemory Looks::trail_memory() const {
    const int64_t ticks = instance_.shared.tick_start / flicks_per_tick;
    const uint32_t interval = program().trail_interval, slots = program().layout.trail_slots;
    return {static_cast<uint32_t>(ticks / interval % slots),
            slots,
            static_cast<uint32_t>(ticks % interval),
            interval,
            inputs_.settings.since_tick,
            trail_is_local(program()) ? inputs_.settings.to_world : nullptr};
}

void LookBlock::fill(const Looks& looks, uint32_t first) {
    const ExtraLooks extra{.rotation = rotation,
                           .brightness = brightness,
                           .velocity = {velocity[0], velocity[1], velocity[2]},
                           .keeps_heading = false,
                           .exact_color = {exact_color[0], exact_color[1], exact_color[2], exact_color[3]},
                           .slot = slot};
    count = looks.write({first, std::min(first + most, looks.slots())}, {{x, y, z, size, color}, &extra, 0});
}

} // namespace hibana
