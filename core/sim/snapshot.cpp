// A saved state is: the program's fingerprint, SharedState, each ParameterState, each EmitterState, the used
// part of each column, and a checksum of all that.
#include "core/sim/snapshot.hpp"

#include <cstring>

namespace hibana {
namespace {

template <class T>
T read_as(const std::byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

size_t column_bytes(const EmitterState& state) { return size_t{state.size} * sizeof(float); }

bool fits(const EmitterState& state, const EmitterProgram& program) {
    return state.alive <= program.capacity && state.alive <= state.size && state.newborn <= state.size &&
           state.lingering <= program.most_lingering() &&
           state.size - state.alive <= program.capacity / 8 + state.lingering;
}

} // namespace

uint64_t hash_state(const InstanceState& instance) {
    Hasher hasher;
    hasher.number(instance.shared.clock);
    if (const glm::vec3& anchor = instance.shared.anchor; anchor != glm::vec3(0)) hasher.bytes(&anchor, sizeof anchor);
    for (const Emitter& emitter : instance.emitters) {
        hasher.number(emitter.state.next_id);
        const Layout& layout = emitter.program->layout;
        for (uint32_t slot = 0; slot < emitter.state.size; ++slot) {
            if (!emitter.pool.alive(slot, instance.shared.now)) continue;
            for (uint32_t column = 0; column < layout.hashed_columns; ++column)
                if (column != layout.strand || column == 0) hasher.number(emitter.pool.bits(column, slot));
        }
    }
    return hasher.value();
}

size_t saved_size(const InstanceState& instance) {
    size_t size = 2 * sizeof(uint64_t) + sizeof(SharedState) + instance.parameters.size_bytes();
    for (const Emitter& emitter : instance.emitters)
        size += sizeof(EmitterState) + column_bytes(emitter.state) * emitter.program->layout.columns;
    return size;
}

void save_state(const InstanceState& instance, std::byte* buffer) {
    std::byte* next = buffer;
    const auto put = [&](const void* bytes, size_t size) {
        if (size > 0) std::memcpy(next, bytes, size);
        next += size;
    };
    const uint64_t print = instance.program->fingerprint();
    put(&print, sizeof print);
    put(&instance.shared, sizeof instance.shared);
    put(instance.parameters.data(), instance.parameters.size_bytes());
    for (const Emitter& emitter : instance.emitters) put(&emitter.state, sizeof emitter.state);
    for (const Emitter& emitter : instance.emitters)
        for (uint32_t column = 0; column < emitter.program->layout.columns; ++column)
            put(emitter.pool[column], column_bytes(emitter.state));
    const uint64_t checksum = Hasher().bytes(buffer, static_cast<size_t>(next - buffer)).value();
    put(&checksum, sizeof checksum);
}

bool restore_state(InstanceState& instance, std::span<const std::byte> saved) {
    const size_t states_at = sizeof(uint64_t) + sizeof(SharedState) + instance.parameters.size_bytes();
    size_t expected = states_at + instance.emitters.size() * sizeof(EmitterState);
    if (saved.size() < expected + sizeof(uint64_t) ||
        read_as<uint64_t>(saved.data()) != instance.program->fingerprint())
        return false;
    for (size_t i = 0; i < instance.emitters.size(); ++i) {
        const auto state = read_as<EmitterState>(saved.data() + states_at + i * sizeof(EmitterState));
        if (!fits(state, *instance.emitters[i].program)) return false;
        expected += column_bytes(state) * instance.emitters[i].program->layout.columns;
    }
    if (saved.size() != expected + sizeof(uint64_t) ||
        read_as<uint64_t>(saved.data() + expected) != Hasher().bytes(saved.data(), expected).value())
        return false;

    const std::byte* next = saved.data() + sizeof(uint64_t);
    const auto take = [&](void* into, size_t size) {
        if (size > 0) std::memcpy(into, next, size);
        next += size;
    };
    take(&instance.shared, sizeof instance.shared);
    take(instance.parameters.data(), instance.parameters.size_bytes());
    for (Emitter& emitter : instance.emitters) take(&emitter.state, sizeof emitter.state);
    instance.set_keys();
    for (const Emitter& emitter : instance.emitters)
        for (uint32_t column = 0; column < emitter.program->layout.columns; ++column)
            take(emitter.pool[column], column_bytes(emitter.state));
    instance.events.clear();
    return true;
}

} // namespace hibana
