// Asking instances about themselves.
#include "core/api/handles.hpp"
#include "core/base/abi.hpp"

using namespace hibana;

namespace {

// Fills the caller's array as far as it goes, and counts everything offered.
struct ArrayOut {
    void* items;
    size_t stride;
    uint32_t capacity;
    uint32_t count = 0;

    template <class T>
    void offer(const T& item) {
        if (items && count < capacity) copy_out(static_cast<char*>(items) + count * stride, stride, item);
        ++count;
    }
};

uint32_t living(const Simulation& simulation, const Simulation::Emitter& emitter) {
    return Looks(simulation, emitter).count({0, emitter.state.size});
}

} // namespace

int hibana_instance_finished(const hibana_instance* instance) {
    if (!instance) return 1;
    const Simulation& simulation = instance->simulation;
    const auto emitters = simulation.emitters();
    return std::all_of(emitters.begin(), emitters.end(),
                       [&](const auto& emitter) { return simulation.finished(emitter); });
}

hibana_status hibana_instance_stats(const hibana_instance* instance, const char* emitter, hibana_stats* stats,
                                    size_t struct_size) {
    if (!instance || !stats) return HIBANA_ERROR_ARGUMENT;
    const Simulation& simulation = instance->simulation;
    std::span<const Simulation::Emitter> counted = simulation.emitters();
    if (emitter) {
        const int index = index_of(simulation.program().desc.emitters, emitter);
        if (index < 0) return HIBANA_ERROR_NOT_FOUND;
        counted = counted.subspan(static_cast<size_t>(index), 1);
    }
    return guarded([&] {
        hibana_stats total{.time = in_seconds(simulation.time()),
                           .clock = in_seconds(simulation.state().clock),
                           .bytes = emitter ? counted[0].program->pool_bytes() : simulation.bytes(),
                           .events_dropped = simulation.events_dropped(),
                           .finished = 1};
        for (const Simulation::Emitter& one : counted) {
            total.born += one.state.born;
            total.dropped += one.state.dropped;
            total.alive += living(simulation, one);
            total.capacity += one.program->capacity;
            if (!simulation.finished(one)) total.finished = 0;
        }
        copy_out(stats, struct_size, total);
        return HIBANA_OK;
    });
}

hibana_status hibana_instance_bounds(const hibana_instance* instance, float min[3], float max[3]) {
    if (!instance || !min || !max) return HIBANA_ERROR_ARGUMENT;
    return guarded([&] {
        const BoundingBox box = bounds_of(instance->simulation);
        copy_out(min, sizeof box.min, box.min);
        copy_out(max, sizeof box.max, box.max);
        return HIBANA_OK;
    });
}

hibana_status hibana_instance_hash(const hibana_instance* instance, uint64_t* hash) {
    if (!instance || !hash) return HIBANA_ERROR_ARGUMENT;
    return guarded([&] {
        *hash = instance->simulation.hash();
        return HIBANA_OK;
    });
}

hibana_status hibana_instance_events(const hibana_instance* instance, hibana_event* events, size_t struct_size,
                                     uint32_t capacity, uint32_t* count) {
    if (!instance || !count) return HIBANA_ERROR_ARGUMENT;
    ArrayOut out{events, struct_size, capacity};
    for (const hibana_event& event : instance->simulation.events()) out.offer(event);
    *count = out.count;
    return HIBANA_OK;
}

hibana_status hibana_instance_particles(const hibana_instance* instance, hibana_particle* particles, size_t struct_size,
                                        uint32_t capacity, uint32_t* count) {
    if (!instance || !count) return HIBANA_ERROR_ARGUMENT;
    return guarded([&] {
        const Simulation& simulation = instance->simulation;
        ArrayOut out{particles, struct_size, capacity};
        for (uint32_t index = 0; index < simulation.emitters().size(); ++index) {
            const Simulation::Emitter& emitter = simulation.emitters()[index];
            if (!particles) {
                out.count += living(simulation, emitter);
                continue;
            }
            const Looks looks(simulation, emitter);
            for_each_look(looks, [&](const LookBlock& block, uint32_t i) {
                const uint32_t slot = block.slot[i];
                const auto& color = block.exact_color;
                out.offer(
                    hibana_particle{.emitter = index,
                                    .id = emitter.pool.bits(column::id, slot),
                                    .age = looks.age_in_ticks(slot) / ticks_per_second,
                                    .lifetime = emitter.pool[column::life][slot] / ticks_per_second,
                                    .position = {block.x[i], block.y[i], block.z[i]},
                                    .velocity = {block.velocity[0][i], block.velocity[1][i], block.velocity[2][i]},
                                    .size = block.size[i],
                                    .rotation = block.rotation[i],
                                    .color = {color[0][i], color[1][i], color[2][i], color[3][i]},
                                    .brightness = block.brightness[i]});
            });
        }
        *count = out.count;
        return HIBANA_OK;
    });
}

hibana_status hibana_instance_save(const hibana_instance* instance, void* buffer, size_t capacity, size_t* size) {
    if (!instance || !size) return HIBANA_ERROR_ARGUMENT;
    *size = instance->simulation.saved_size();
    if (buffer && capacity < *size) return HIBANA_ERROR_BUFFER;
    if (buffer) instance->simulation.save(static_cast<std::byte*>(buffer));
    return HIBANA_OK;
}
