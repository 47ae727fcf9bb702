// Asking instances about themselves.
#include "core/api/arguments.hpp"
#include "core/api/handles.hpp"
#include "core/base/abi.hpp"
#include "core/draw/bounds.hpp"
#include "core/sim/snapshot.hpp"

using namespace hibana;

int hibana_instance_finished(const hibana_instance* instance) { return !instance || instance->simulation.finished(); }

hibana_status hibana_instance_stats(const hibana_instance* instance, const char* emitter, hibana_stats* stats,
                                    size_t struct_size) {
    if (!instance || !stats) return HIBANA_ERROR_ARGUMENT;
    const Simulation& simulation = instance->simulation;
    const int named = emitter ? index_of(simulation.program().desc.emitters, emitter) : 0;
    if (named < 0) return HIBANA_ERROR_NOT_FOUND;
    return guarded([&] {
        hibana_stats total{.time = in_seconds(simulation.state().played),
                           .clock = in_seconds(simulation.state().clock),
                           .bytes = emitter ? 0 : simulation.bytes(),
                           .events_dropped = simulation.instance().events.dropped(),
                           .finished = 1};
        const std::bitset<most_emitters> active = simulation.active_emitters();
        for (uint32_t index = 0; index < simulation.emitters().size(); ++index) {
            if (emitter && !simulation.program().stands_for(static_cast<uint32_t>(named), index)) continue;
            const Emitter& one = simulation.emitters()[index];
            const Looks looks(simulation, one);
            total.born += one.state.born - looks.count_unborn();
            total.dropped += one.state.dropped;
            total.alive += looks.count({0, looks.slots()});
            total.capacity += one.program->capacity;
            if (emitter) total.bytes += one.program->pool_bytes();
            if (active[index]) total.finished = 0;
        }
        copy_out(stats, struct_size, total);
        return HIBANA_OK;
    });
}

hibana_status hibana_instance_bounds(const hibana_instance* instance, float min[3], float max[3]) {
    if (!instance || !min || !max) return HIBANA_ERROR_ARGUMENT;
    return guarded([&] {
        const BoundingBox box = bounds_of(*instance->asset, instance->simulation);
        copy_out(min, sizeof box.min, box.min);
        copy_out(max, sizeof box.max, box.max);
        return HIBANA_OK;
    });
}

hibana_status hibana_instance_hash(const hibana_instance* instance, uint64_t* hash) {
    if (!instance || !hash) return HIBANA_ERROR_ARGUMENT;
    return guarded([&] {
        *hash = hash_state(instance->simulation.instance());
        return HIBANA_OK;
    });
}

hibana_status hibana_instance_events(const hibana_instance* instance, hibana_event* events, size_t struct_size,
                                     uint32_t capacity, uint32_t* count) {
    if (!instance || !count) return HIBANA_ERROR_ARGUMENT;
    ArrayOut out{events, struct_size, capacity};
    for (const hibana_event& event : instance->simulation.instance().events.all()) out.offer(event);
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
            const Looks looks(simulation, emitter);
            if (!particles) {
                out.count += looks.count({0, looks.slots()});
                continue;
            }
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
    *size = saved_size(instance->simulation.instance());
    if (buffer && capacity < *size) return HIBANA_ERROR_BUFFER;
    if (buffer) save_state(instance->simulation.instance(), static_cast<std::byte*>(buffer));
    return HIBANA_OK;
}
