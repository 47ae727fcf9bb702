// Adding newborns to a pool, whatever has caused them.
#pragma once

#include "core/sim/poses.hpp"

namespace hibana {

// Births a second, so that one tick's count fits 31 bits.
inline constexpr double rate_limit = 1e11;

inline constexpr uint32_t spawn_parts = EmitterConstants::birth_part | EmitterConstants::motion_part;

// The particle that a run of children is born of.
struct Parentage {
    uint32_t slot = no_parent;
    uint32_t strand = 0;
    uint32_t number = 0; // how many children of this emitter it has had before
    Flicks birth_clock = 0;
    ParticlePose first, last; // at the first and last birth, in the space of the child's stored frames
};

// `parentage` is null unless the emitter has a parent. Births that do not fit are counted as dropped.
void spawn(InstanceState& instance, Emitter& emitter, const EmitterConstants& constants, const Births& births,
           uint64_t count, const Parentage* parentage = nullptr);

// A burst's count after waves, parameters and thinning.
uint32_t burst_count(const InstanceState& instance, const Emitter& emitter, const Schedule::Burst& burst);

} // namespace hibana
