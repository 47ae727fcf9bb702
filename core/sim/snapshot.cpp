// Saving, restoring and hashing an instance's state.
//
// A saved state is: a fingerprint of the program, State, each Parameter, each EmitterState, the used
// part of each column, and a checksum of all that.
#include "core/sim/simulation.hpp"

#include <cstring>

namespace hibana {
namespace {

constexpr uint32_t snapshot_version = 1;

uint64_t fingerprint(const Program& program) {
    Hasher hasher;
    hasher.number(snapshot_version).number(program.desc.parameters.size());
    for (const EmitterProgram& emitter : program.emitters)
        hasher.number(emitter.key).number(emitter.capacity).bytes(&emitter.layout, sizeof emitter.layout);
    return hasher.value();
}

template <class T>
T read_as(const std::byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

size_t column_bytes(const Simulation::EmitterState& state) { return size_t{state.size} * sizeof(float); }

bool fits(const Simulation::EmitterState& state, const EmitterProgram& program) {
    return state.alive <= program.capacity && state.alive <= state.size && state.newborn <= state.size &&
           state.size - state.alive <= program.capacity / 8;
}

} // namespace

uint64_t Simulation::hash() const {
    Hasher hasher;
    hasher.number(state_.clock);
    for (const Emitter& emitter : emitters_) {
        hasher.number(emitter.state.next_id);
        const Layout& layout = emitter.program->layout;
        for (uint32_t slot = 0; slot < emitter.state.size; ++slot) {
            if (!emitter.pool.alive(slot, state_.now)) continue;
            for (uint32_t column = 0; column < layout.columns; ++column)
                if (column != layout.strand || column == 0) hasher.number(emitter.pool.bits(column, slot));
        }
    }
    return hasher.value();
}

size_t Simulation::saved_size() const {
    size_t size = 2 * sizeof(uint64_t) + sizeof(State) + parameters_.size_bytes();
    for (const Emitter& emitter : emitters_)
        size += sizeof(EmitterState) + column_bytes(emitter.state) * emitter.program->layout.columns;
    return size;
}

void Simulation::save(std::byte* buffer) const {
    std::byte* next = buffer;
    const auto put = [&](const void* bytes, size_t size) {
        if (size > 0) std::memcpy(next, bytes, size);
        next += size;
    };
    const uint64_t print = fingerprint(*program_);
    put(&print, sizeof print);
    put(&state_, sizeof state_);
    put(parameters_.data(), parameters_.size_bytes());
    for (const Emitter& emitter : emitters_) put(&emitter.state, sizeof emitter.state);
    for (const Emitter& emitter : emitters_)
        for (uint32_t column = 0; column < emitter.program->layout.columns; ++column)
            put(emitter.pool[column], column_bytes(emitter.state));
    const uint64_t checksum = Hasher().bytes(buffer, static_cast<size_t>(next - buffer)).value();
    put(&checksum, sizeof checksum);
}

bool Simulation::restore(std::span<const std::byte> saved) {
    const size_t states_at = sizeof(uint64_t) + sizeof(State) + parameters_.size_bytes();
    size_t expected = states_at + emitters_.size() * sizeof(EmitterState);
    if (saved.size() < expected + sizeof(uint64_t) || read_as<uint64_t>(saved.data()) != fingerprint(*program_))
        return false;
    for (size_t i = 0; i < emitters_.size(); ++i) {
        const auto state = read_as<EmitterState>(saved.data() + states_at + i * sizeof(EmitterState));
        if (!fits(state, *emitters_[i].program)) return false;
        expected += column_bytes(state) * emitters_[i].program->layout.columns;
    }
    if (saved.size() != expected + sizeof(uint64_t) ||
        read_as<uint64_t>(saved.data() + expected) != Hasher().bytes(saved.data(), expected).value())
        return false;

    const std::byte* next = saved.data() + sizeof(uint64_t);
    const auto take = [&](void* into, size_t size) {
        if (size > 0) std::memcpy(into, next, size);
        next += size;
    };
    take(&state_, sizeof state_);
    take(parameters_.data(), parameters_.size_bytes());
    for (Emitter& emitter : emitters_) {
        take(&emitter.state, sizeof emitter.state);
        rekey(emitter);
    }
    for (const Emitter& emitter : emitters_)
        for (uint32_t column = 0; column < emitter.program->layout.columns; ++column)
            take(emitter.pool[column], column_bytes(emitter.state));
    clear_events();
    return true;
}

} // namespace hibana
